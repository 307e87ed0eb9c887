"""Errors meant for the user: each message names the cause and the cure."""

from collections.abc import Iterable


class BadInput(ValueError):
    """Something the user typed or saved cannot be used."""


class Fault(RuntimeError):
    """A device, a download or the disk failed."""


def nearest_or_all(name: str, known: Iterable[str]) -> str:
    """For a misspelt name, a sentence that suggests the nearest known one, or else lists them all."""
    from difflib import get_close_matches

    names = list(known)
    close = get_close_matches(name.lower(), names, n=1)
    return f"Did you mean {close[0]}?" if close else f"Choose from: {', '.join(names)}."
