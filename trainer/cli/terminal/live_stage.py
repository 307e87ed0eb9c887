"""A performance's screen in a terminal. Spectators see it, so it shows nothing of the method."""

from collections.abc import Callable, Iterator, Sequence

from rich.align import Align
from rich.console import RenderableType
from rich.segment import Segment
from rich.text import Text

from trainer.answers.draft import Draft
from trainer.cli.terminal.canvas import Canvas
from trainer.cli.terminal.pictures import LARGE_WIDTH, SMALL_WIDTH, CardRow, big_card
from trainer.cli.terminal.stages import PlainStage, as_heard
from trainer.core.cards import Card
from trainer.partner.performance import SHOWN

ROWS_FOR_LARGE_CARDS = 18
MOST_PICTURED = 6


class LiveStage(PlainStage):
    live = True

    def __init__(self, can_hear: Callable[[], bool], notice: str) -> None:
        super().__init__()
        self._canvas, self._can_hear = Canvas(), can_hear
        self._hidden: Card | None = None
        self._typed, self._notice = "", notice
        self._drawn: object = None

    def close(self) -> None:
        self._canvas.close()

    def listening(self) -> None:
        self._draw()

    def table(self, cards: Draft, typed: str) -> None:
        if (heard := as_heard(cards)) != self._heard and heard:
            self._notice = ""
        self._heard, self._typed, self._hidden = heard, typed, None
        self._draw()

    def reveal(self, hidden: Card, shown: Sequence[Card]) -> None:
        self._hidden, self._notice = hidden, ""
        self._draw()

    def message(self, text: str) -> None:
        self._notice = text
        self._draw()

    def _draw(self) -> None:
        canvas = self._canvas
        state = self._heard, self._hidden, self._typed, self._notice
        if not canvas.is_stale() and state == self._drawn:
            return
        self._drawn = state
        width, height = canvas.size
        rows = []
        for part in self._parts(width, height):
            lines = canvas.render(part)
            margin = (width - max(map(Segment.get_line_length, lines))) // 2
            rows += [[Segment(" " * margin), *line] for line in lines]
        canvas.show([[]] * ((height - len(rows)) // 2) + rows)

    def _parts(self, width: int, height: int) -> Iterator[RenderableType]:
        if self._hidden:
            yield big_card(self._hidden, width, height - 2) or CardRow([self._hidden])
            yield Text(f"\nThe {self._hidden.name}".title().replace("Of", "of"), "bold")
            return
        heard = self._heard[-MOST_PICTURED:]
        cards = [card for card, _ in heard] + [None] * (SHOWN - len(heard))
        captions = ["" if sure else "?" for _, sure in heard] + [""] * SHOWN
        yield CardRow(cards, captions, largest=LARGE_WIDTH if height >= ROWS_FOR_LARGE_CARDS else SMALL_WIDTH)
        yield Align.center(Text(self._notice or self._prompt(), "bold", justify="center"))
        keys = self._typed or not self._can_hear()
        yield Text.assemble("\n> ", self._typed[3 - width :], (" ", "reverse")) if keys else Text("\n")

    def _prompt(self) -> str:
        if len(self._heard) < SHOWN:
            return "Name four cards." if self._can_hear() else "Type four cards, and press Enter."
        return 'Say "Computer, please reveal".' if self._can_hear() else "Press Enter."
