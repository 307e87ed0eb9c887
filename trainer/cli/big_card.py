"""One card, drawn large enough to read across a room."""

from rich.text import Text

from trainer.core.cards import Card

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


def big_card(card: Card, width: int, height: int) -> Text | None:
    """None if the window is too small for it."""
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
