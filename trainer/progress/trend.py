"""Time and accuracy, period by period."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import date
from itertools import groupby
from math import ceil
from operator import attrgetter
from typing import NamedTuple

from trainer.log.reader import Score
from trainer.progress.tally import SCORED, median, right_times
from trainer.progress.wording import day_name

FEWEST_DAYS = 3  # with fewer, the trend goes by hands
SMALLEST_GROUP = 5


class Point(NamedTuple):
    place: int  # from 0; periods without practice are missing
    label: str
    attempts: int
    right: int
    median_ms: float | None

    @property
    def accuracy(self) -> float:
        return 100 * self.right / self.attempts


class Trend(NamedTuple):
    period: str  # follows "by": "day", "week", "5 hands"
    points: list[Point]
    ends: tuple[str, str]  # for the axis


def trend(scores: Sequence[Score], most: int) -> Trend:
    """The finest periods that need no more than `most` places."""
    scored = [score for score in scores if score.outcome in SCORED]
    days: dict[int, list[Score]] = defaultdict(list)
    for day, that_day in groupby(scored, attrgetter("day")):
        days[day] += that_day
    return _by_days(days, most) if len(days) >= FEWEST_DAYS else _by_hands(scored, most)


def _by_days(days: dict[int, list[Score]], most: int) -> Trend:
    first, last = min(days), max(days)
    length, period = 1, "day"
    if last - first >= min(most, 35):
        first -= date.fromordinal(first).weekday()
        weeks = ceil(((last - first) // 7 + 1) / most)
        length, period = 7 * weeks, "week" if weeks == 1 else f"{weeks} weeks"
    periods: dict[int, list[Score]] = defaultdict(list)
    for day in sorted(days):
        periods[(day - first) // length] += days[day]
    starts = {place: day_name(date.fromordinal(first + place * length)) for place in periods}
    points = [_point(place, starts[place], scores) for place, scores in periods.items()]
    return Trend(period, points, (day_name(date.fromordinal(min(days))), day_name(date.fromordinal(last))))


def _by_hands(scores: list[Score], most: int) -> Trend:
    size = max(ceil(len(scores) / most), SMALLEST_GROUP if len(scores) >= 4 * SMALLEST_GROUP else 1)
    points = [
        _point(place, f"hand {first + 1:,}", scores[first : first + size])
        for place, first in enumerate(range(0, len(scores), size))
    ]
    return Trend("hand" if size == 1 else f"{size:,} hands", points, ("hand 1", f"hand {len(scores):,}"))


def _point(place: int, label: str, scores: list[Score]) -> Point:
    times = right_times(scores)
    return Point(place, label, len(scores), len(times), median(times))
