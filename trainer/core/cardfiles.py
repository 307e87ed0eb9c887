"""Stacks and lists of hands, from files that people write."""

from pathlib import Path

from trainer.core.cards import Card, distinct_cards
from trainer.core.tokens import parse_cards


def read_stack(path: Path) -> tuple[Card, ...]:
    return distinct_cards(parse_cards(path.read_text(encoding="utf-8-sig")), 52)


def read_hands(path: Path, size: int = 5) -> list[tuple[Card, ...]]:
    lines = path.read_text(encoding="utf-8-sig").splitlines()
    return [distinct_cards(parse_cards(line), size) for line in lines if line.strip()]
