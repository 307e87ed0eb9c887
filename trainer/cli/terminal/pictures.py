"""Cards drawn in text. Black cards use the terminal's own colour, so they suit dark and light alike."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass

from rich.console import Console, ConsoleOptions
from rich.text import Text

from trainer.core.cards import RED_CARD, SUIT_NAMES, SUIT_SYMBOLS, Card

LARGE_WIDTH, SMALL_WIDTH, TINY_WIDTH = 11, 7, 5
PIPS = {  # five rows of three, as on a real card
    "A": "... ... .*. ... ...",
    "2": ".*. ... ... ... .*.",
    "3": ".*. ... .*. ... .*.",
    "4": "*.* ... ... ... *.*",
    "5": "*.* ... .*. ... *.*",
    "6": "*.* ... *.* ... *.*",
    "7": "*.* .*. *.* ... *.*",
    "8": "*.* .*. *.* .*. *.*",
    "9": "*.* *.* .*. *.* *.*",
    "T": "*.* *** ... *** *.*",
}
GLYPHS = {  # rows of dots, top first
    "A": ".###. #...# #...# ##### #...# #...# #...#",
    "2": ".###. #...# ....# ...#. ..#.. .#... #####",
    "3": "####. ....# ....# .###. ....# ....# ####.",
    "4": "...#. ..##. .#.#. #..#. ##### ...#. ...#.",
    "5": "##### #.... ####. ....# ....# #...# .###.",
    "6": ".###. #.... #.... ####. #...# #...# .###.",
    "7": "##### ....# ...#. ..#.. .#... .#... .#...",
    "8": ".###. #...# #...# .###. #...# #...# .###.",
    "9": ".###. #...# #...# .#### ....# ....# .###.",
    "T": ".#..##. ##.#..# .#.#..# .#.#..# .#.#..# .#.#..# .#..##.",
    "J": "..### ...#. ...#. ...#. ...#. #..#. .##..",
    "Q": ".###. #...# #...# #...# #.#.# #..#. .##.#",
    "K": "#...# #..#. #.#.. ##... #.#.. #..#. #...#",
    "C": "..###.. .#####. .#####. .##..#..##. ########### ####.#.#### .##..#..##. ..###..",
    "H": ".###.###. ######### ######### ######### .#######. ..#####.. ...###... ....#....",
    "S": "....#.... ...###... ..#####.. .#######. ######### ######### .##.#.##. ...###...",
    "D": "....#.... ...###... ..#####.. .#######. ..#####.. ...###... ....#....",
}
INSIDE_DOTS = 13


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


def big_card(card: Card, width: int, height: int) -> Text | None:
    """One card, large enough to read across a room, or None if the window is too small."""
    rows = ["", *GLYPHS[card[0]].split(), "", *GLYPHS[card.suit].split(), ""]
    scale = min((width - 2) // (2 * INSIDE_DOTS), (height - 2) // len(rows))
    if scale < 1:
        return None
    edge, picture = "━" * 2 * scale * INSIDE_DOTS, Text(no_wrap=True)
    picture.append(f"┏{edge}┓\n")
    for row in rows:
        face = "".join(("█" if dot == "#" else " ") * 2 * scale for dot in row.center(INSIDE_DOTS))
        for _ in range(scale):
            picture.append_text(Text.assemble("┃", (face, "red" if card.is_red else ""), "┃\n"))
    return picture.append(f"┗{edge}┛")


def _picture(card: Card | None, width: int, marked: bool) -> list[Text]:
    inner = width - 2
    label, symbol, suit = (card.label, SUIT_SYMBOLS[card.suit], SUIT_NAMES[card.suit]) if card else ("",) * 3
    face = {
        # The suit is spelt out because a club and a spade look alike in many fonts.
        LARGE_WIDTH: [label, *(row.center(inner) for row in _middle(card, symbol)), suit.center(inner)],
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


def _middle(card: Card | None, symbol: str) -> list[str]:
    if card and card[0] in PIPS:
        return [" ".join(row).replace(".", " ").replace("*", symbol) for row in PIPS[card[0]].split()]
    return [f"{symbol}    ", "", card.rank_name.upper() if card else "", "", f"    {symbol}"]
