"""A stack is an order of the whole deck. The well-known ones are built in."""

import re
import tomllib
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from trainer.core.cards import DECK, Card, distinct_cards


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


def built_in_stack(name: str) -> Stack | None:
    """Case, spaces and hyphens make no difference: "Si Stebbins" is si-stebbins."""
    return next((stack for stack in built_in_stacks().values() if _bare(stack.name) == _bare(name)), None)


def _bare(name: str) -> str:
    return re.sub(r"[\s_-]", "", name.lower())
