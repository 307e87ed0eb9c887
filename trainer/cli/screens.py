"""A drill's screen when nobody is watching it change: plain lines, or JSON."""

import os
import sys
from collections.abc import Callable, Sequence
from typing import NamedTuple

from trainer.cli.output import print_json, print_lines, warn
from trainer.core.cards import labels
from trainer.core.draft import Draft
from trainer.core.question import Drill, Hand, Question
from trainer.drills.advice import Deal
from trainer.drills.feedback import seconds
from trainer.drills.loop import Loop
from trainer.drills.records import Attempt, Session


class Heading(NamedTuple):
    """What a screen says about the drill as a whole."""

    loop: Loop
    drill: Drill
    hint: Callable[[], str]  # it changes if the microphone is lost

    @property
    def session(self) -> Session:
        return self.loop.session

    @property
    def convention(self) -> str:
        return self.session.convention.restore().describe() if self.drill.uses_convention else self.drill.name

    @property
    def score(self) -> str:
        right = sum(attempt.outcome == "right" for attempt in self.loop.book.attempts)
        return ", ".join([f"{right} right"] * bool(right) + ["sudden death"] * self.session.sudden_death)

    def hand_number(self, number: int) -> str:
        count = self.session.count
        return f"Hand {min(number, count)} of {count}" if count else f"Hand {number}"

    def clock(self, now_ms: int) -> str:
        limit_ms, left_ms = self.session.limit_ms, self.loop.sprint_left_ms
        limit = f" of {limit_ms / 1000:g}" if limit_ms else ""
        left = f", {max(0, left_ms - now_ms) / 1000:.0f} s left" if left_ms else ""
        return f"{seconds(now_ms)} s{limit}{left}"

    def focus(self, deal: Deal) -> str:
        return f"Working on: {self.drill.skill_names.get(deal.focus, deal.focus)}" if deal.focus else ""


class PlainScreen:
    live = False

    def __init__(self) -> None:
        self._waiting_for = self._echoed = ""

    def begin(self, heading: Heading) -> None:
        self._heading = heading
        self.report(heading.convention, *heading.hint().splitlines())

    def report(self, *lines: str) -> None:
        """What the user reads before and after the hands."""
        print_lines(*lines)

    def question(self, number: int, deal: Deal, question: Question) -> None:
        title = f"{self._heading.hand_number(number)}. {question.prompt}"
        print_lines("", *filter(None, (title, self._heading.focus(deal), labels(question.cards))))

    def clock_started(self) -> None:
        self._waiting_for = ""

    def answering(self, draft: Draft, typed: str, now_ms: int) -> None:
        """Lines cannot change, so an answer shows only with its verdict."""
        self._echo(typed)

    def verdict(self, attempt: Attempt, lines: Sequence[str], amended: bool) -> None:
        print_lines("Corrected. " * amended + lines[0], *(f"  {line}" for line in lines[1:]))

    def voided(self, attempt: Attempt) -> None:
        """The loop's message says it all."""

    def waiting(self, reason: str, typed: str) -> None:
        if reason and reason != self._waiting_for:
            self.message(reason)
        self._waiting_for = reason
        self._echo(typed)

    def message(self, text: str) -> None:
        self._echo("")
        print_lines(*text.splitlines(), error=True)

    def _echo(self, typed: str) -> None:
        """Keys are read one by one, so the terminal does not show them by itself."""
        if typed != self._echoed and sys.stderr.isatty():
            kept = min(len(typed), len(self._echoed))
            kept *= typed[:kept] == self._echoed[:kept]
            print("\b \b" * (len(self._echoed) - kept) + typed[kept:], end="", file=sys.stderr, flush=True)
            self._echoed = typed


class JsonScreen(PlainScreen):
    _hand: Hand = ()

    def report(self, *lines: str) -> None:
        for line in filter(None, lines):
            warn(line)

    def question(self, number: int, deal: Deal, question: Question) -> None:
        self._hand, self._prompt = deal.hand, question.prompt

    def clock_started(self) -> None:
        super().clock_started()
        print_json({"event": "listening", "hand": self._hand, "prompt": self._prompt})

    def verdict(self, attempt: Attempt, lines: Sequence[str], amended: bool) -> None:
        fields = ("id", "hand", "outcome", "answer", "slip", "start_ms", "end_ms", "decided_ms", "choose_ms")
        event = {"event": "amended" if amended else "verdict"}
        print_json(event | {name: getattr(attempt, name) for name in fields} | {"feedback": lines})

    def voided(self, attempt: Attempt) -> None:
        print_json({"event": "voided", "id": attempt.id, "hand": attempt.hand})


def can_draw() -> bool:
    return sys.stdout.isatty() and os.environ.get("TERM") not in ("dumb", "unknown")


def best_screen(plain: PlainScreen, attended: bool) -> PlainScreen:
    """The live screen, if someone is there to answer and their terminal can draw it."""
    if isinstance(plain, JsonScreen) or not (attended and can_draw()):
        return plain
    from trainer.cli.live_screen import LiveScreen

    return LiveScreen()
