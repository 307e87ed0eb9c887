"""Figures and names in plain words."""

from collections.abc import Mapping
from math import inf


def seconds(ms: float | None, places: int = 1) -> str:
    if ms is None:
        return "–"
    return "did not finish" if ms == inf else f"{ms / 1000:.{places}f} s"


def spoken_seconds(ms: float) -> str:
    number = f"{ms / 1000:.1f}".removesuffix(".0")
    return f"{number} second{'' if number == '1' else 's'}"


def percent(part: int, whole: int) -> str:
    """Only a clean sheet is 100%."""
    if not whole:
        return "–"
    return f"{min(round(100 * part / whole), 100 if part == whole else 99)}%"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def times(count: int) -> str:
    return {1: "once", 2: "twice"}.get(count, f"{count:,} times")


def plain_name(name: str, names: Mapping[str, str]) -> str:
    """For a skill or slip, even one that this version does not know."""
    return names.get(name, name.replace("-", " "))
