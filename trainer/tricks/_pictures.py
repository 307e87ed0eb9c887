"""What a lesson can show. These say which cards lie where, and a screen or a page draws them."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

from trainer.core.cards import Card

Cell = Card | str | None
"""A card, a few letters, or None for a face-down card."""


@dataclass(frozen=True)
class Row:
    """A few cards, drawn whole."""

    cards: Sequence[Card | None]
    captions: Sequence[str] = ()
    marked: Collection[Card] = ()


@dataclass(frozen=True)
class Spread:
    """Named packets, drawn small, with the top card on the left."""

    packets: Mapping[str, Sequence[Cell]]
    marked: Collection[Card] = ()


@dataclass(frozen=True)
class Grid:
    """Small cards and words in rows and columns. Keep it within 40 characters: it is never folded."""

    rows: Sequence[Sequence[Cell]]
    marked: Collection[Cell] = ()


Picture = Row | Spread | Grid
