"""A stack is an order of the whole deck. The well-known ones are built in."""

import os
import re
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


def built_in_stack(name: str) -> Stack | None:
    """Case, spaces and hyphens make no difference: "Si Stebbins" is si-stebbins."""
    return next((stack for stack in built_in_stacks().values() if _bare(stack.name) == _bare(name)), None)


def load_stack(name_or_file: str | Path) -> Stack:
    """A built-in stack by its name, or the 52 cards in a file. A `Path` always means a file."""
    if isinstance(name_or_file, str) and (known := built_in_stack(name_or_file)):
        return known
    path = stack_path(name_or_file)
    if isinstance(name_or_file, str) and path.name == name_or_file and not os.path.lexists(path):
        cure = nearest_or_all(name_or_file, built_in_stacks())
        raise BadInput(f"{name_or_file} is neither a built-in stack nor a file in this folder. {cure}")
    from trainer.core.cardfiles import read_stack

    name = "".join(letter if letter.isprintable() else "?" for letter in path.stem)
    return Stack(name, read_stack(path))


def stack_path(file: str | Path) -> Path:
    return Path(os.path.expanduser(file))  # noqa: PTH111 (Path.expanduser raises for "~nobody")


def _bare(name: str) -> str:
    return re.sub(r"[\s_-]", "", name.lower())
