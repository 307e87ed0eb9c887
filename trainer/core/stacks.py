"""Orders of the whole deck: the well-known ones, and a user's own."""

import tomllib
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from trainer.core.cards import DECK, Card, distinct_cards
from trainer.core.errors import BadInput, nearest_or_all


@dataclass(frozen=True)
class Stack:
    name: str
    cards: tuple[Card, ...]  # top card first

    def __post_init__(self) -> None:
        object.__setattr__(self, "cards", distinct_cards(self.cards, len(DECK)))


@cache
def built_in_stacks() -> dict[str, Stack]:
    orders = tomllib.loads(Path(__file__).with_name("stacks.toml").read_text(encoding="utf-8"))
    return {name: Stack(name, tuple(map(Card, order.split()))) for name, order in orders.items()}


def load_stack(name_or_file: str | Path) -> Stack:
    """A built-in stack by its name, or the 52 cards in a file."""
    from trainer.core.cardfiles import read_stack

    name = "-".join(str(name_or_file).lower().replace("_", " ").split())
    if name in built_in_stacks():
        return built_in_stacks()[name]
    path = Path(name_or_file).expanduser()
    if not path.exists():
        cure = nearest_or_all(name, built_in_stacks())
        raise BadInput(f"{name_or_file} is neither a built-in stack nor a file. {cure}")
    return Stack(path.stem, read_stack(path))
