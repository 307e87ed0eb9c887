"""Lay out the report's charts. Positions are percentages, so that they fit any width."""

from calendar import Calendar
from collections.abc import Callable, Mapping
from datetime import date
from math import ceil
from typing import NamedTuple

from trainer.progress.trend import Point, Trend
from trainer.progress.wording import seconds

TICK_STEPS_S = (1, 2, 5, 10, 20, 30, 60)
MOST_TICKS = 5
MONTHS_SHOWN = 12
SHADES = 4


class Dot(NamedTuple):
    x: float
    y: float  # from the top
    title: str


class Chart(NamedTuple):
    title: str
    dots: list[Dot]
    ticks: list[tuple[float, str]]
    ends: list[str]


class Day(NamedTuple):
    date: date
    hands: int
    shade: int  # 0 to SHADES


class Month(NamedTuple):
    name: str
    days: list[Day | None]  # from Monday; None pads the weeks


def time_chart(trend: Trend) -> Chart | None:
    timed = [(point, point.median_ms) for point in trend.points if point.median_ms is not None]
    if not timed:
        return None
    slowest = max(1, *(ms / 1000 for _, ms in timed))
    step = next((s for s in TICK_STEPS_S if slowest <= s * MOST_TICKS), ceil(slowest / MOST_TICKS))
    ticks = range(0, (ceil(slowest / step) * step + 1) * 1000, step * 1000)
    title = "Time" if trend.period == "hand" else "Median time"
    return _chart(
        title, trend, timed, ticks, lambda ms: seconds(ms, 0), lambda point: seconds(point.median_ms)
    )


def accuracy_chart(trend: Trend) -> Chart | None:
    if not trend.points:
        return None
    values = [(point, point.accuracy) for point in trend.points]
    ticks = range(50, 101, 10) if all(value >= 50 for _, value in values) else range(0, 101, 25)
    return _chart(
        "Accuracy",
        trend,
        values,
        ticks,
        "{}%".format,
        lambda point: f"{point.right} of {point.attempts} right",
    )


def _chart(
    title: str,
    trend: Trend,
    values: list[tuple[Point, float]],
    ticks: range,
    label: Callable[[int], str],
    detail: Callable[[Point], str],
) -> Chart:
    def down(value: float) -> float:
        return round(100 * (ticks[-1] - value) / (ticks[-1] - ticks[0]), 1)

    last = trend.points[-1]
    dots = [
        Dot(
            round(100 * p.place / last.place, 1) if last.place else 50, down(value), f"{p.label}: {detail(p)}"
        )
        for p, value in values
    ]
    marks = [(down(tick), label(tick)) for tick in ticks]
    return Chart(f"{title} by {trend.period}", dots, marks, list(dict.fromkeys(trend.ends)))


def calendar(hands: Mapping[date, int]) -> list[Month]:
    """Up to a year, ending with the last month of practice."""
    if not hands:
        return []
    first, last = (day.year * 12 + day.month - 1 for day in (min(hands), max(hands)))
    # Shading against the very busiest day would let one marathon wash out all the rest.
    busy = sorted(hands.values())[len(hands) * 9 // 10]

    def cell(day: date) -> Day:
        count = hands.get(day, 0)
        return Day(day, count, min(SHADES, ceil(SHADES * count / busy)))

    months = []
    for serial in range(max(first, last - MONTHS_SHOWN + 1), last + 1):
        year, month = serial // 12, serial % 12 + 1
        days = [cell(day) if day.month == month else None for day in Calendar().itermonthdates(year, month)]
        months.append(Month(f"{date(year, month, 1):%b %Y}", days))
    return months
