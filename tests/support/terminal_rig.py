"""Run the installed command in a pseudo-terminal, and read what a user would see there."""

import json
import os
import re
import time
from contextlib import suppress
from pathlib import Path

import pyte
from conftest import TRAINER
from linux import pexpect, termios

from trainer.answers.tokens import parse_cards

HAND = "3H 8H 2C QD 9S"
RIGHT, WRONG = "3h qd 2c 9s", "3h qd 9s 2c"
PATIENCE_S = 60
OTHER_PAGE = 1049


class Display(pyte.Screen):
    """pyte has no second page, so this one is wiped on the way to and from it."""

    def set_mode(self, *modes, **options):
        self._turn_page(modes)
        super().set_mode(*modes, **options)

    def reset_mode(self, *modes, **options):
        self._turn_page(modes)
        super().reset_mode(*modes, **options)

    def _turn_page(self, modes):
        if OTHER_PAGE in modes:
            self.erase_in_display(2)
            self.cursor_position()


class Window:
    def __init__(self, *arguments, columns=80, rows=24, program=TRAINER, **variables):
        self.display, self.raw = Display(columns, rows), ""
        self._stream = pyte.Stream(self.display)
        environment = {name: value for name, value in os.environ.items() if name not in ("COLUMNS", "LINES")}
        self.child = pexpect.spawn(
            str(program),
            list(map(str, arguments)),
            env=environment | {"TERM": "xterm-256color"} | variables,
            dimensions=(rows, columns),
            encoding="utf-8",
        )
        self.child.delaybeforesend = None

    @property
    def text(self):
        return "\n".join(line.rstrip() for line in self.display.display)

    @property
    def restored(self):
        modes = termios.tcgetattr(self.child.child_fd)[3]
        on_first_page = OTHER_PAGE << 5 not in self.display.mode
        return bool(modes & termios.ECHO and modes & termios.ICANON and on_first_page) and (
            not self.display.cursor.hidden
        )

    def until(self, condition):
        deadline = time.monotonic() + PATIENCE_S
        while not (found := condition()):
            assert time.monotonic() < deadline, self.text
            assert self._read() or condition(), self.text
        return found

    def see(self, pattern):
        return self.until(lambda: re.search(pattern, self.text, re.MULTILINE))

    def hand(self, number):
        """Wait for this hand's clock to run, and give the cards that are pictured."""
        self.see(rf"\AHand {number}\b(.|\n)*^\d+\.\d s")
        corners = re.search(r"^[╭┏].*\n(.*)", self.text, re.MULTILINE)
        return parse_cards(corners[1]) if corners else []

    def type(self, keys):
        self.child.send(keys)

    def enter(self, line=""):
        self.type(line + "\r")

    def resize(self, columns, rows):
        self.display.resize(rows, columns)
        self.child.setwinsize(rows, columns)

    def finish(self):
        """Wait for the end, and give the exit status."""
        deadline = time.monotonic() + PATIENCE_S
        while self._read():
            assert time.monotonic() < deadline, self.text
        assert "Traceback" not in self.raw, self.raw
        return self.child.wait()

    def _read(self):
        try:
            with suppress(pexpect.TIMEOUT):
                self.raw += (output := self.child.read_nonblocking(1 << 16, 0.05))
                self._stream.feed(output)
        except pexpect.EOF:
            return False
        return True


def hands_file(folder, hands):
    """`hands` is a list, or how many times to deal the usual hand."""
    path = folder / "hands.txt"
    path.write_text("\n".join([HAND] * hands if isinstance(hands, int) else hands))
    return path


def logged(folder, kind="attempt"):
    logs = sorted(Path(folder).rglob("*.jsonl"))
    lines = (json.loads(line) for log in logs for line in log.read_bytes().splitlines())
    return [line for line in lines if line["type"] == kind]


def verdicts(result):
    return [event for event in result.json if event["event"] == "verdict"]


def outcomes(result):
    return [event["outcome"] for event in verdicts(result)]
