"""Typed answers, from a terminal or a pipe."""

import codecs
import os
import queue
import re
import sys
import threading
import time
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from trainer.core.errors import BadInput
from trainer.drills.ports import Keyboard, Typing

LONGEST_LINE = 2000
ESCAPE_SEQUENCE = re.compile(r"\x1b(\[[0-9;]*[A-Za-z~]|O.)?")
BACKSPACES, ERASE_LINE, END_OF_INPUT = "\x7f\b", "\x15", "\x04"


@contextmanager
def open_keyboard() -> Iterator[Keyboard]:
    if not sys.stdin.isatty():
        yield PipedLines()
        return
    with _single_keys() as read_keys:
        yield Terminal(read_keys)


class PipedLines:
    live = False

    def __init__(self) -> None:
        self._lines: queue.Queue[str] = queue.Queue(maxsize=1)
        threading.Thread(target=self._read, daemon=True).start()

    def _read(self) -> None:
        # A handle of its own, because Python cannot exit while a thread is blocked on `sys.stdin`.
        with open(os.dup(sys.stdin.fileno()), encoding="utf-8-sig", errors="replace") as pipe:
            while True:
                self._lines.put(pipe.readline(LONGEST_LINE + 2))

    def look(self, wait_s: float) -> Typing:
        try:
            line = self._lines.get(timeout=wait_s)
        except queue.Empty:
            return Typing()
        if len(line.rstrip("\n")) > LONGEST_LINE:
            raise BadInput(f"A typed line is over {LONGEST_LINE:,} characters. Give one answer on each line.")
        return Typing(line, (time.monotonic(),), entered=bool(line), ended=not line)

    def touched(self) -> bool:
        return False

    def clear(self) -> None:
        """Lines in a pipe are meant for later questions, so they stay."""


class Terminal:
    """Reads key by key, so that the clock can run on the screen and each card can be timed."""

    live = True

    def __init__(self, read_keys: Callable[[float], str]) -> None:
        self._read_keys = read_keys
        self._waiting: deque[tuple[str, float]] = deque()
        self._line: list[tuple[str, float]] = []

    def touched(self, wait_s: float = 0) -> bool:
        keys = self._read_keys(0 if self._waiting else wait_s)
        self._waiting.extend((key, time.monotonic()) for key in ESCAPE_SEQUENCE.sub("", keys))
        return bool(keys or self._waiting)

    def look(self, wait_s: float) -> Typing:
        self.touched(wait_s)
        while self._waiting:
            key, moment = self._waiting.popleft()
            if key in "\r\n":
                entered, self._line = self._typing()._replace(entered=True), []
                return entered
            if key == END_OF_INPUT:
                return Typing(ended=True)
            if key in BACKSPACES + ERASE_LINE:
                self._line = self._line[:-1] if key in BACKSPACES else []
            elif (key.isprintable() or key == "\t") and len(self._line) < LONGEST_LINE:
                self._line.append((key.replace("\t", " "), moment))
        return self._typing()

    def clear(self) -> None:
        """Keys not yet looked at stay: they may be the start of the answer."""
        self._line = []

    def _typing(self) -> Typing:
        return Typing("".join(key for key, _ in self._line), tuple(moment for _, moment in self._line))


if sys.platform == "win32":

    @contextmanager
    def _single_keys() -> Iterator[Callable[[float], str]]:
        import msvcrt

        def read_keys(wait_s: float) -> str:
            if not msvcrt.kbhit():
                time.sleep(wait_s / 5)
                return ""
            key = msvcrt.getwch()
            return "\x1b" * len(msvcrt.getwch()) if key in "\x00\xe0" else key

        yield read_keys

else:

    @contextmanager
    def _single_keys() -> Iterator[Callable[[float], str]]:
        import select
        import termios
        import tty

        terminal, decode = sys.stdin.fileno(), codecs.getincrementaldecoder("utf-8")("replace").decode

        def read_keys(wait_s: float) -> str:
            ready, _, _ = select.select([terminal], [], [], wait_s)
            return decode(os.read(terminal, 4096) or END_OF_INPUT.encode()) if ready else ""

        before = termios.tcgetattr(terminal)
        tty.setcbreak(terminal)
        try:
            yield read_keys
        finally:
            termios.tcsetattr(terminal, termios.TCSAFLUSH, before)
