"""A drill's screen when nobody is watching it change: plain lines, or JSON."""

import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from trainer.cli.output import print_json, print_lines, warn
from trainer.core.cards import labels
from trainer.core.draft import Draft
from trainer.core.question import Drill, Hand, Question
from trainer.drills.advice import Deal
from trainer.drills.records import Attempt, Session


class Heading(NamedTuple):
    session: Session
    drill: Drill
    hint: str

    @property
    def convention(self) -> str:
        return self.session.convention.restore().describe() if self.drill.uses_convention else self.drill.name

    def hand_number(self, number: int) -> str:
        return f"Hand {number}" + (f" of {self.session.count}" if self.session.count else "")

    def focus(self, deal: Deal) -> str:
        return f"Working on: {self.drill.skill_names.get(deal.focus, deal.focus)}" if deal.focus else ""


class PlainScreen:
    live = False

    def __init__(self) -> None:
        self._waiting_for = ""

    def begin(self, heading: Heading) -> None:
        self._heading = heading
        self.report(heading.convention, heading.hint)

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

    def verdict(self, attempt: Attempt, lines: Sequence[str], amended: bool) -> None:
        print_lines("Corrected. " * amended + lines[0], *(f"  {line}" for line in lines[1:]))

    def voided(self, attempt: Attempt) -> None:
        """The loop's message says it all."""

    def waiting(self, reason: str, typed: str) -> None:
        if reason and reason != self._waiting_for:
            self.message(reason)
        self._waiting_for = reason

    def message(self, text: str) -> None:
        print_lines(*text.splitlines(), error=True)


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


@contextmanager
def open_screen(json: bool) -> Iterator[PlainScreen]:
    if json or not sys.stdout.isatty():
        yield JsonScreen() if json else PlainScreen()
        return
    from trainer.cli.live_screen import LiveScreen

    with LiveScreen() as screen:
        yield screen
