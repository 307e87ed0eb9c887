"""The shapes that an answer can take. A form says what could be said, and never what is right."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from trainer.core.cards import DECK, RANK_NAMES, RANKS, Card

ItemKind = Literal["cards", "ranks", "number", "choice"]
Hiding = Literal["never", "optional", "first"]


@dataclass(frozen=True)
class Form:
    kind: ItemKind
    candidates: tuple[str, ...]
    length: int | None = 1  # None: as many as the user likes, then "done" or Enter
    # "optional": "hide" and a card may come before the others. "first": the first card is the hidden
    # one, with or without "hide". Either way, `length` counts only the others.
    hiding: Hiding = "never"
    on_stage: bool = False  # among patter, where only a card's full name counts

    @property
    def grammars(self) -> tuple[str, ...]:
        """The files in `grammars/` that hold this form's words."""
        around = "performance" if self.on_stage else "drill"
        return around, {"number": "numbers", "choice": "choices"}.get(self.kind, "cards")

    def matches(self, named: str) -> tuple[str, ...]:
        """The candidates that a card, a rank alone, a number or a choice could mean."""
        if self.kind == "cards":
            return tuple(card for card in self.candidates if card.startswith(named))
        item = named[0] if self.kind == "ranks" else named
        return (item,) if item in self.candidates else ()

    def label(self, item: str) -> str:
        if self.kind in ("cards", "ranks"):
            return Card(item).label if len(item) == 2 else item.replace("T", "10")
        return item

    def name(self, item: str) -> str:
        if self.kind in ("cards", "ranks"):
            return Card(item).name if len(item) == 2 else RANK_NAMES[RANKS.index(item)]
        return item


class Reply(NamedTuple):
    """A complete answer. Every item is one of the form's candidates."""

    items: tuple[str, ...]
    hidden: str | None = None

    @property
    def cards(self) -> tuple[Card, ...]:
        return tuple(map(Card, self.items))

    @property
    def number(self) -> int:
        return int(self.items[0])


def some_of(cards: tuple[Card, ...], length: int, hiding: Hiding = "never") -> Form:
    return Form("cards", cards, length, hiding)


def any_card() -> Form:
    return Form("cards", DECK)


def any_ranks(ranks: str) -> Form:
    """As many of these ranks (such as "A248") as the user likes."""
    return Form("ranks", tuple(ranks), None)


def a_number(lowest: int, highest: int) -> Form:
    """Leave room for wrong answers: a number outside the range is asked about, not scored. At most 99."""
    return Form("number", tuple(map(str, range(lowest, highest + 1))))


def one_of(*choices: str) -> Form:
    """Keys of `grammars/choices.toml`."""
    return Form("choice", choices)
