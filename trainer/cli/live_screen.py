"""A drill's screen in a terminal: the hand in play below, and earlier verdicts scrolling away above."""

from collections.abc import Iterator, Sequence
from typing import Self

from rich.console import Console, Group, RenderableType
from rich.live import Live
from rich.padding import Padding
from rich.segment import Segments
from rich.text import Text

from trainer.cli.pictures import LARGE_WIDTH, SMALL_WIDTH, CardRow, card_text
from trainer.cli.screens import Heading, PlainScreen
from trainer.core.draft import Draft
from trainer.core.question import Question
from trainer.drills.advice import Deal
from trainer.drills.records import Attempt

MARKS = {"right": ("✓", "bold green"), "wrong": ("✗", "bold red")}
PLACES = ("1st", "2nd", "3rd", "4th", "5th")
TICK_MS = 200
ROOMY_LINES = 22


class LiveScreen(PlainScreen):
    live = True

    def __init__(self) -> None:
        self._console = Console(highlight=False)
        self._live = Live(console=self._console, auto_refresh=False, transient=True, redirect_stdout=False)
        self._question: Question | None = None
        self._outcome: list[RenderableType] = []  # stays under its hand until the next is dealt
        self._notice = ""
        self._now_ms: int | None = None
        self._drawn: object = None
        self._table: tuple[object, Segments] | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._put_away()
        self._live.stop()

    def begin(self, heading: Heading) -> None:
        self._heading, self._convention = heading, heading.convention

    def report(self, *lines: str) -> None:
        self._put_away()
        self._live.stop()
        super().report(*lines)

    def question(self, number: int, deal: Deal, question: Question) -> None:
        self._put_away()
        self._title, self._focus = self._heading.hand_number(number), self._heading.focus(deal)
        self._question, self._draft, self._now_ms = question, Draft(question.form), None
        self._draw("")

    def answering(self, draft: Draft, typed: str, now_ms: int) -> None:
        self._draft, self._now_ms, self._outcome = draft, now_ms // TICK_MS * TICK_MS, []
        self._draw(typed)

    def verdict(self, attempt: Attempt, lines: Sequence[str], amended: bool) -> None:
        mark, style = MARKS.get(attempt.outcome, ("·", "bold"))
        headline = card_text(f"{mark} {lines[0]}")
        headline.highlight_regex(r"^[^:]*", style)
        self._outcome = [headline, *map(_indented, lines[1:])]
        self._said = [said.item for said in attempt.said], attempt.form != "plain"
        self._notice, self._drawn = "", None
        self._draw("")

    def waiting(self, reason: str, typed: str) -> None:
        if reason:
            self._put_away()
        self._notice = reason
        self._draw(typed)

    def message(self, text: str) -> None:
        if self._outcome:
            self._outcome.append(_indented(text))
        elif self._question:
            self._notice = text
        else:
            self._console.print(card_text(text))
        self._draw("")

    def _put_away(self) -> None:
        """Leave the finished hand's verdict in the scrollback."""
        outcome, self._outcome, self._notice = self._outcome, [], ""
        if self._question:
            self._question, self._drawn = None, None
            self._live.update("", refresh=True)
        if outcome:
            self._console.print(Group(*outcome, ""))

    def _draw(self, typed: str) -> None:
        playing = (self._draft, self._now_ms) if self._question else None
        state = (playing, len(self._outcome), self._notice, typed)
        if state != self._drawn:
            self._drawn = state
            self._live.update(Group(*self._parts(typed)))
            self._live.start()
            self._live.refresh()

    def _parts(self, typed: str) -> Iterator[RenderableType]:
        if self._question:
            yield self._hand(self._question)
            yield from self._outcome or [self._status()]
        if self._notice:
            yield card_text(self._notice, "bold")
        answering = self._question and not self._outcome
        if answering or typed:
            yield Text(f"> {typed[-3 * self._console.width :]}▏")
        if answering or (self._notice and not self._question):
            yield Text(self._heading.hint, "dim")

    def _hand(self, question: Question) -> Segments:
        """Drawn only when it changes, since the clock below it ticks several times a second."""
        items, hides = self._said if self._outcome else (self._draft.items, self._draft.hides)
        places = dict(zip(items, ("hide", *PLACES) if hides else PLACES, strict=False))
        key = (question, places, self._console.size)
        if self._table is None or self._table[0] != key:
            marked = [card for card in question.cards if card in places]
            largest = LARGE_WIDTH if self._console.height >= ROOMY_LINES else SMALL_WIDTH
            cards = CardRow(
                question.cards, [places.get(card, "") for card in question.cards], marked, largest
            )
            title = Text.assemble((self._title, "bold"), "  ", card_text(self._convention, "dim"))
            parts: list[RenderableType] = [
                title,
                *([Text(self._focus, "italic")] if self._focus else []),
                card_text(question.prompt),
                cards,
            ]
            self._table = key, Segments(list(self._console.render(Group(*parts))))
        return self._table[1]

    def _status(self) -> Text:
        if self._now_ms is None:
            return Text("")
        draft, limit_ms = self._draft, self._heading.session.limit_ms
        heard = [
            draft.form.label(item or slot.value) + ("" if item and slot.sure else "?")
            for item, slot in zip(draft.items, draft.slots, strict=True)
        ]
        hide = "hide " if draft.hides and (heard or draft.start_ms) else ""
        clock = f"{self._now_ms / 1000:4.1f} s" + (f" of {limit_ms / 1000:g}" if limit_ms else "")
        return Text.assemble((clock, "bold"), "   ", card_text(hide + " ".join(heard)))


def _indented(text: str) -> Padding:
    return Padding(card_text(text), (0, 0, 0, 2), expand=False)
