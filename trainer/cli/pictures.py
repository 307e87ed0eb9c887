"""Cards drawn in text. Black cards use the terminal's own colour, so they suit dark and light alike."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass

from rich.console import Console, ConsoleOptions
from rich.text import Text

from trainer.cli.output import RED_CARD
from trainer.core.cards import SUIT_NAMES, SUIT_SYMBOLS, Card

LARGE_WIDTH, SMALL_WIDTH, TINY_WIDTH = 12, 7, 5


def card_text(line: str, style: str = "") -> Text:
    """Plain text, never read as markup, with red cards in red."""
    text = Text(line, style)
    text.highlight_regex(RED_CARD, "red")
    return text


@dataclass(frozen=True)
class CardRow:
    """The largest cards that fit the width, on more rows if even the smallest don't. None is face down."""

    cards: Sequence[Card | None]
    captions: Sequence[str] = ()
    marked: Collection[Card] = ()  # drawn with a heavy border
    largest: int = LARGE_WIDTH

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> Iterator[Text]:
        room = options.max_width + 1
        widths = (width for width in (LARGE_WIDTH, SMALL_WIDTH) if width <= self.largest)
        width = next((width for width in widths if (width + 1) * len(self.cards) <= room), TINY_WIDTH)
        pictures = [_picture(card, width, card in self.marked) for card in self.cards]
        for picture, caption in zip(pictures, self.captions, strict=False):
            picture.append(Text(caption[:width].center(width)))
        across = max(1, room // (width + 1))
        for first in range(0, len(pictures), across):
            for pieces in zip(*pictures[first : first + across], strict=False):
                yield Text(" ").join(pieces)


def _picture(card: Card | None, width: int, marked: bool) -> list[Text]:
    inner = width - 2
    label, symbol, suit = (card.label, SUIT_SYMBOLS[card.suit], SUIT_NAMES[card.suit]) if card else ("",) * 3
    face = {
        LARGE_WIDTH: [
            f" {label}",
            "",
            card.rank_name.center(inner) if card else "",
            suit.center(inner),
            "",
            f"{label} ".rjust(inner),
        ],
        SMALL_WIDTH: [label, symbol.center(inner), label.rjust(inner)],
        TINY_WIDTH: [label.rjust(inner)],
    }[width]
    if card is None:
        face = ["░" * inner] * len(face)
    top_left, across, top_right, side, bottom_left, bottom_right = "┏━┓┃┗┛" if marked else "╭─╮│╰╯"
    ink = "bold red" if card and card.is_red else "bold"
    return [
        Text(top_left + across * inner + top_right),
        *(Text.assemble(side, (line.ljust(inner), ink), side) for line in face),
        Text(bottom_left + across * inner + bottom_right),
    ]
