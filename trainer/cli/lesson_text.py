"""A lesson's steps as lines of text that fit a given width."""

import re
import textwrap
from collections.abc import Collection, Iterator, Sequence

from rich.console import Console
from rich.text import Text

from trainer.cli.pictures import SMALL_WIDTH, CardRow, card_text
from trainer.core.cards import Card
from trainer.tricks._lessons import Block, Bullets, Lesson, Verbatim
from trainer.tricks._pictures import Cell, Grid, Row, Spread

WIDEST = 78
CELL_WIDTH = len("[10♥]")
MOST_ACROSS = 13
_OPERATOR = re.compile(r" ([-+×÷=]) ")
_GLUE = "\N{NO-BREAK SPACE}"


def text_console() -> Console:
    """Piped text has a fixed width, whatever the window that it was run in."""
    console = Console(highlight=False)
    console.width = min(console.width, WIDEST) if console.is_terminal else WIDEST
    return console


def print_whole(lesson: Lesson, console: Console, compact: bool = False) -> None:
    """`compact` leaves out the rules under headings and the gaps within steps, to fit one page."""
    print_all([*heading(lesson.title, console), *draw(lesson.summary, console)], console)
    for step in lesson.steps:
        title = heading(step.title.upper(), console)[:-1] if compact else heading(step.title, console)
        print_all([Text(), *title], console)
        for place, block in enumerate(step.blocks):
            print_all([Text()] * (place > 0 and not compact) + draw(block, console), console)


def print_all(lines: Sequence[Text], console: Console) -> None:
    for line in lines:
        line.rstrip()
        console.print(line, soft_wrap=True)


def heading(title: str, console: Console) -> list[Text]:
    lines = textwrap.wrap(title, console.width)
    return [*(card_text(line, "bold") for line in lines), Text("─" * max(map(len, lines)))]


def draw(block: Block, console: Console) -> list[Text]:
    width = console.width
    match block:
        case str():
            lines = _wrap(block, width)
        case Bullets(items):
            lines = [line for item in items for line in _wrap(item, width, "• ", "  ")]
        case Verbatim(items):
            lines = [line for item in items for line in _wrap(item, width, "  ", "    ")]
        case Grid(rows, marked):
            lines = _grid(rows, marked)
        case Spread():
            lines = list(_spread(block, width))
        case Row(cards, captions, marked):
            row = CardRow(cards, captions, marked, largest=SMALL_WIDTH)
            return list(row.__rich_console__(console, console.options))
    drawn = [card_text(line) for line in lines]
    for line in drawn:
        line.highlight_regex(r"\[\w+\W?\]", "bold")
    return drawn


def cell_label(cell: Cell) -> str:
    return "░░" if cell is None else cell.label if isinstance(cell, Card) else cell


def _wrap(text: str, width: int, first: str = "", later: str = "") -> list[str]:
    """Keeps each sum on one line."""
    glued = _OPERATOR.sub(rf"{_GLUE}\1{_GLUE}", text)
    lines = textwrap.wrap(glued, width, initial_indent=first, subsequent_indent=later, break_on_hyphens=False)
    return [line.replace(_GLUE, " ") for line in lines]


def _cell(cell: Cell, marked: Collection[Cell], width: int = CELL_WIDTH) -> str:
    return (f"[{cell_label(cell)}]" if cell in marked else f"{cell_label(cell)} ").rjust(width)


def _grid(rows: Sequence[Sequence[Cell]], marked: Collection[Cell]) -> list[str]:
    widths: dict[int, int] = {}
    for row in rows:
        for column, cell in enumerate(row):
            widths[column] = max(widths.get(column, CELL_WIDTH), len(cell_label(cell)) + 2)
    return ["".join(_cell(cell, marked, widths[column]) for column, cell in enumerate(row)) for row in rows]


def _spread(spread: Spread, width: int) -> Iterator[str]:
    """Names go beside their packets where that costs no cards, and above them otherwise."""
    name_width = max(map(len, spread.packets)) + 1
    across = max(1, min(MOST_ACROSS, width // CELL_WIDTH, max(map(len, spread.packets.values()))))
    beside = name_width + across * CELL_WIDTH <= width
    for name, cards in spread.packets.items():
        if not beside:
            yield name
        for first in range(0, len(cards), across):
            margin = ("" if first else name).ljust(name_width) if beside else ""
            yield margin + "".join(_cell(card, spread.marked) for card in cards[first : first + across])
