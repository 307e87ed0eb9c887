"""Sort each line of a card file into cards, numbers and other words."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from trainer.core.cards import Card
from trainer.core.errors import BadInput
from trainer.core.textfiles import at_line, read_text
from trainer.core.tokens import not_a_card, parse_cards, typed_words
from trainer.core.vocabulary import lexicon

MOST_LINES = 100_000
LONGEST_LINE = 10_000

_COMMENT = re.compile(r"#(?!\d+[\s.,;:)\"]).*|//.*")  # "#12 QD" is numbering
_CELL_ERROR = re.compile(r"#(?:N/A|[A-Z/0]+[!?]|(?<!##)#{2,}+(?=[,;\t]))")  # not a comment
_DATE = re.compile(r"\b\d{1,4}([-/.])\d\d?\1\d{2,4}\b(?![♣♥♠♦])([ T]\d\d?:[\d:]+)?")
_CELL_EDGE = re.compile(r"[,;\t|]+")
_TYPO = re.compile(r"\d{1,2}[^\W\d]|[ajqkt][^\W\daeiouy]|\d+[chsd♣♥♠♦]\w*|\w*(\d[chsd♣♥♠♦]).+|.*[♣♥♠♦].*")
_NUMBERED_COLUMNS = re.compile(r"\b([a-z]*) ?1\W+\1 ?2\W+\1 ?3\b(?![♣♥♠♦])", re.IGNORECASE)
_SUIT_COLUMN_FIRST = re.compile(r"\W*((?!rank|value)\w+\W+)*suit\W+(\d\W+)?(rank|value)", re.IGNORECASE)
_JOINING_WORDS = ("the", "and", "then")


class Piece(NamedTuple):
    kind: str  # cards, rank, suit, of, number, typo (nearly a card) or word
    text: str
    cards: tuple[Card, ...] = ()


@dataclass
class Line:
    path: Path
    number: int
    text: str
    after_gap: bool  # an empty line or a comment comes before it
    items: list[Card | int] = field(default_factory=list)  # as written, but without any in a note
    strays: list[Piece] = field(default_factory=list)  # the rest, up to where each note begins
    reads_as_cards: bool = True  # even if mistyped; otherwise it is a title, a header or a remark

    @property
    def cards(self) -> list[Card]:
        return [item for item in self.items if isinstance(item, Card)]

    @property
    def numbers(self) -> list[int]:
        return [item for item in self.items if isinstance(item, int)]

    @property
    def typos(self) -> list[Piece]:
        return [piece for piece in self.strays if piece.kind == "typo"]

    def error(self, problem: str) -> BadInput:
        return BadInput(at_line(self.path, self.number, problem))

    def blame(self) -> str:
        """Why some of this line is not cards, or "" if nothing stands out."""
        if re.search(r"\w\?", self.text) and not self.cards:
            return 'The suit symbols have turned into question marks. Save the file again as "CSV UTF-8".'
        suspects = self.typos or [piece for piece in self.strays if piece.kind == "word"] or self.strays
        if self.cards and not self.typos:
            suspects = suspects[-1:]  # any earlier word is likelier a label, such as "Hand"
        return not_a_card(suspects[0].text) if suspects else ""


def read_lines(path: Path, most_bytes: int) -> Iterator[Line]:
    """Every line that holds more than a comment or a row of empty cells."""
    suit_first = False
    previous = 0
    for number, text in _written_lines(path, most_bytes):
        line = Line(path, number, text, after_gap=number > previous + 1)
        previous = number
        cells = [_joined(pieces, suit_first) for pieces in _cells(text, suit_first)]
        _sort_out(line, cells)
        if not line.reads_as_cards and _SUIT_COLUMN_FIRST.match(text[:100]):
            suit_first = True
        yield line


def _written_lines(path: Path, most_bytes: int) -> list[tuple[int, str]]:
    lines = []
    for number, whole in enumerate(read_text(path, most_bytes).splitlines(), 1):
        if not whole.strip(',;" \t'):
            continue
        if len(whole) > LONGEST_LINE:
            problem = f"It is over the limit of {LONGEST_LINE:,} characters. Is this the right file?"
            raise BadInput(at_line(path, number, problem))
        text = _COMMENT.sub("", _CELL_ERROR.sub("error", whole))
        if re.search(r"[^\W_]|[♣♥♠♦]", text):
            lines.append((number, text))
        if len(lines) > MOST_LINES + 100:  # with room for a title and a header
            raise BadInput(f"{path} is over the limit of {MOST_LINES:,} lines. Split it into smaller files.")
    return lines


def _cells(text: str, suit_first: bool) -> Iterator[list[Piece]]:
    """A cell that holds only a rank or a suit runs on into the next, where the rest of its card is."""
    text = re.sub(r"(?<=\d)\.0+\b", "", _DATE.sub("", text)).replace("\N{RIGHT SINGLE QUOTATION MARK}", "'")
    pieces: list[Piece] = []
    for cell in _CELL_EDGE.split(text):
        pieces += [piece for chunk in cell.split() for piece in _pieces(chunk)]
        if not pieces or pieces[-1].kind not in ("rank", "of", "suit" if suit_first else "rank"):
            yield pieces
            pieces = []
    yield pieces


@lru_cache(maxsize=4096)
def _pieces(chunk: str) -> tuple[Piece, ...]:
    words = (word.text.strip("'") for word in typed_words(chunk, cards=False))
    return tuple(_piece(word) for word in words if word and word not in _JOINING_WORDS)


def _piece(word: str) -> Piece:
    known = lexicon("cards", "notation")
    if word in known:
        return Piece(known[word].kind, word)
    if word.isdecimal() and len(word) < 10:
        return Piece("number", word)
    is_plural = len(word) > 3 and word.endswith("s") and word[:-1] in known  # "Kings" is not the K♠
    if not is_plural and (cards := _cards(word)):
        return Piece("cards", word, cards)
    return Piece("typo" if _TYPO.fullmatch(word[:40]) else "word", word)


@lru_cache(maxsize=4096)
def _cards(text: str) -> tuple[Card, ...]:
    try:
        return tuple(parse_cards(text))
    except BadInput:
        return ()


def _joined(pieces: list[Piece], suit_first: bool) -> list[Piece]:
    """Make a card of each rank and its suit. Any other figure is then a number."""
    joined: list[Piece] = []
    for piece in pieces:
        before = joined[-1] if joined else Piece("", "")
        if (before.kind, piece.kind) == ("rank", "of"):
            continue
        if (before.kind, piece.kind) == (("suit", "rank") if suit_first else ("rank", "suit")):
            rank, suit = (piece, before) if suit_first else (before, piece)
            joined[-1] = Piece("cards", "", _cards(f"{rank.text} {suit.text}"))
        else:
            joined.append(piece)
    return joined


def _sort_out(line: Line, cells: list[list[Piece]]) -> None:
    """Words before a line's first card are a label. A word after it begins a note, which fills its cell."""
    seen_card = False
    for cell in cells:
        for piece in cell:
            if piece.cards:
                line.items += piece.cards
                seen_card = True
            elif piece.text.isdecimal() and piece.kind != "word":
                line.items.append(int(piece.text))
            else:
                line.strays.append(piece)
                if seen_card and piece.kind == "word":
                    break
    if line.strays or not seen_card:
        line.reads_as_cards = _reads_as_cards(line.text, [piece for cell in cells for piece in cell])


def _reads_as_cards(text: str, pieces: list[Piece]) -> bool:
    """Whether a line is more like cards than like a title, so that a typo is never passed over."""
    cards = sum(len(piece.cards) for piece in pieces)
    nearly = sum(piece.kind in ("rank", "suit", "typo") for piece in pieces)
    words = sum(piece.kind == "word" for piece in pieces)
    if _NUMBERED_COLUMNS.search(text[:200]) and not re.search(r"\d[chsd]\b", text, re.IGNORECASE):
        return False
    return cards >= 3 or cards + nearly > words or (cards > 0 and cards + nearly == words)
