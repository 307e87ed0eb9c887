"""Averages as cubers count them: drop the best and the worst, and take the mean of the rest."""

from collections.abc import Iterable, Sequence
from math import inf

from trainer.progress.digest import Row

DID_NOT_FINISH = inf
RECORD_SIZES = (1, 5, 12)


def results(rows: Iterable[Row]) -> list[float]:
    """The times that count towards records: a person's own answers to fresh random deals."""
    return [
        row.end_ms if row.outcome == "right" else DID_NOT_FINISH
        for row in rows
        if row.deal == "random"
        and row.input in ("voice", "keys")
        and row.outcome not in ("unheard", "voided")
    ]


def latest_average(times: Sequence[float], size: int) -> float | None:
    """None if there are too few. One unfinished hand is dropped as the worst; two spoil the average."""
    if len(times) < size:
        return None
    return times[-1] if size == 1 else sum(sorted(times[-size:])[1:-1]) / (size - 2)


def best_average(times: Sequence[float], size: int) -> float | None:
    """None if no average was ever finished."""
    if size == 1:
        best = min(times, default=DID_NOT_FINISH)
    else:
        windows = map(sorted, zip(*(times[first:] for first in range(size)), strict=False))
        best = min((sum(window[1:-1]) for window in windows), default=DID_NOT_FINISH) / (size - 2)
    return None if best == DID_NOT_FINISH else best
