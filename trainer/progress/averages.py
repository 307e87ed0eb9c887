"""Averages as cubers count them: drop the best and the worst, and take the mean of the rest."""

from collections.abc import Iterable, Sequence
from itertools import accumulate
from math import inf
from operator import sub

from trainer.progress.digest import Row

DID_NOT_FINISH = inf
RECORD_SIZES = (1, 5, 12)
SAMPLE_EVERY = 64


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
    return times[-1] if size == 1 else _trimmed_mean(times[-size:])


def best_average(times: Sequence[float], size: int) -> float | None:
    """None if no average was ever finished."""
    if size == 1:
        best = min(times, default=DID_NOT_FINISH)
    else:
        starts = range(len(times) - size + 1)
        best = _best_from(starts[::-SAMPLE_EVERY], times, size)
        if best < DID_NOT_FINISH:
            best = min(best, _best_from(_contenders(times, size, best), times, size))
        else:
            best = _best_from(starts, times, size)
    return None if best == DID_NOT_FINISH else best


def _best_from(starts: Iterable[int], times: Sequence[float], size: int) -> float:
    return min((_trimmed_mean(times[start : start + size]) for start in starts), default=DID_NOT_FINISH)


def _contenders(times: Sequence[float], size: int, to_beat: float) -> list[int]:
    """Where a better average could start. Sorting every stretch of 100,000 times would be slow.

    With times capped, a better stretch adds up to less than the cap (for its worst time) plus `to_beat`
    for each of the others, and running totals show that without any sorting.
    """
    cap = 2 * to_beat
    totals = [0, *accumulate([time if time < cap else cap for time in times])]
    limit = cap + (size - 1) * to_beat
    return [start for start, total in enumerate(map(sub, totals[size:], totals)) if total < limit]


def _trimmed_mean(times: Sequence[float]) -> float:
    return sum(sorted(times)[1:-1]) / (len(times) - 2)
