"""Figures and names in plain words."""

from collections.abc import Mapping, Sequence
from datetime import date, datetime

from trainer.core.cards import DECK, FACE_DOWN, JOKERS

ALL_SIMULATED = "Simulated: a program made these logs, not a person."
_LABELS: dict[str, str] = {card: card.label for card in (*DECK, *JOKERS, FACE_DOWN)}


def seconds(ms: float | None, places: int = 1) -> str:
    return "–" if ms is None else f"{ms / 1000:.{places}f} s"


def brief_seconds(ms: float) -> str:
    """`5 s` or `5.2 s`."""
    return seconds(ms).replace(".0 ", " ")


def spoken_seconds(ms: float) -> str:
    number = f"{ms / 1000:.1f}".removesuffix(".0")
    return f"{number} second{'' if number == '1' else 's'}"


def percent(part: int, whole: int) -> str:
    """Rounded, but never up to 100%."""
    if not whole:
        return "–"
    return f"{min(round(100 * part / whole), 100 if part == whole else 99)}%"


def times(count: int) -> str:
    return {1: "once", 2: "twice"}.get(count, f"{count:,} times")


def plain_name(name: str, names: Mapping[str, str]) -> str:
    """The words for a skill or slip, even one that this version does not know."""
    return names.get(name, name.replace("-", " "))


def day_name(day: date) -> str:
    return f"{day.day} {day:%b %Y}"


def span_of(first: date, last: date) -> str:
    return f"on {day_name(first)}" if first == last else f"from {day_name(first)} to {day_name(last)}"


def moment_name(moment: datetime) -> str:
    return f"{day_name(moment)} {moment:%H:%M}"


def as_labels(items: Sequence[str]) -> str:
    """Cards with their symbols, and anything else as it is."""
    return " ".join([_LABELS.get(item, item) for item in items])
