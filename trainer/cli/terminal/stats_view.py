"""The statistics, for the terminal and as JSON. Plots are drawn here: a library would double the wait."""

import re
from collections.abc import Callable, Iterator
from itertools import chain
from math import ceil, inf

from trainer.coaching.retry import known_drill
from trainer.progress.overview import Overview, Practice
from trainer.progress.trend import Point, Trend
from trainer.progress.wording import counted, seconds, span_of

WIDEST = 80
MOST_SLIPS = 5
MOST_OTHERS = 8
FEWEST_POINTS = 3
EIGHTHS = " ▁▂▃▄▅▆▇█"
AXIS_WIDTH = 9
HEIGHT = 5
WIDEST_COLUMN = 4


def stats_lines(overview: Overview, width: int, everything: bool) -> Iterator[str]:
    for line in _every_part(overview, width, everything):
        # Where a line will wrap, a number must keep its unit.
        yield re.sub(r"(?<=\d) s\b", "\N{NO-BREAK SPACE}s", line) if len(line) > width else line


def _every_part(overview: Overview, width: int, everything: bool) -> Iterator[str]:
    """The most practised kind in full, and the others in brief."""
    yield from _totals(overview)
    in_full = overview.practices if everything else overview.practices[:1]
    for practice in in_full:
        yield from ("", *_practice(practice), *_plots(overview, practice, width))
    for drill in dict.fromkeys(practice.category.drill for practice in in_full):
        yield from _advice(overview, drill, width)
    if others := overview.practices[len(in_full) :]:
        yield from ("", "Other practice (in full with --all)")
        for practice in others[:MOST_OTHERS]:
            differs = practice.convention not in (None, in_full[0].convention)
            yield f"  {practice.category.describe()}" + (f", {practice.convention}" if differs else "")
            yield f"    {_in_brief(practice)}" + (
                f", best {seconds(best, 2)}" if (best := practice.best_ms) else ""
            )
        if len(others) > MOST_OTHERS:
            yield f"  and {len(others) - MOST_OTHERS} more"


def _totals(overview: Overview) -> Iterator[str]:
    if overview.simulated_notice:
        yield from (overview.simulated_notice, "")
    yield f"{overview.tally.score()} in {counted(len(overview.sessions), 'session')}."
    if overview.tally.asides():
        yield f"{overview.tally.asides()}."
    hands, streak, longest = overview.days
    if hands:
        days = f"on {counted(len(hands), 'day')} " if len(hands) > 1 else ""
        yield f"Practised {days}{span_of(min(hands), max(hands))}."
        yield f"Streak: {counted(streak, 'day')}. Longest: {counted(longest, 'day')}."


def _in_brief(practice: Practice) -> str:
    median = "" if practice.median_ms is None else f", median {seconds(practice.median_ms)}"
    return practice.tally.score() + median


def _practice(practice: Practice) -> Iterator[str]:
    yield practice.category.describe()
    if practice.convention:
        yield f"  {practice.convention}"
    yield f"  {_in_brief(practice)}"
    if len(practice.lately.scores) < len(practice.scores):
        yield f"  Lately: {_in_brief(practice.lately)}"
    yield from (f"  {line}" for line in practice.split.lines(practice.category.typed))
    if not practice.averages:
        yield "  No records: they need fresh random deals, spoken or typed at the keyboard."
        return
    yield from ("", f"  {'':13}{'Latest':>12}{'Best':>10}")
    for average in practice.averages:
        yield f"  {average.name:13}{seconds(average.latest_ms, 2):>12}{seconds(average.best_ms, 2):>10}"


def _plots(overview: Overview, practice: Practice, width: int) -> Iterator[str]:
    """Side by side if there is room."""
    each_width = WIDEST // 2 - 1 if width >= WIDEST else width
    room = max(10, each_width - AXIS_WIDTH)
    periods = overview.trend(practice, room)
    period, points = periods.period, periods.points
    if len(points) < FEWEST_POINTS:
        return
    plots = []
    if slowest := max(point.median_ms or 0 for point in points):
        top = ceil(slowest / 1000) * 1000
        drawn = columns(periods, lambda point: point.median_ms, top, lambda ms: seconds(ms, 0), room)
        plots.append(["", f"  {'Time' if period == 'hand' else 'Median time'} by {period}", *drawn])
    if period != "hand":
        drawn = columns(periods, lambda point: point.accuracy, 100, "{}%".format, room)
        plots.append(["", f"  Accuracy by {period}", *drawn])
    if width < WIDEST:
        yield from chain(*plots)
    else:
        for halves in zip(*plots, strict=True):
            yield "".join(half.ljust(each_width + 1) for half in halves).rstrip()


def _advice(overview: Overview, drill: str, width: int) -> Iterator[str]:
    if slips := overview.slips(drill)[:MOST_SLIPS]:
        yield from ("", f"Commonest slips in {drill}")
        digits = len(f"{slips[0].times:,}")
        for slip in slips:
            drawn = bar(slip.times, slips[0].times, min(width, WIDEST) // 10)
            yield f"  {slip.times:>{digits},} {drawn} {slip.name}"
    known = known_drill(drill)
    if known and known.skill_names:
        yield from ("", f"Weakest skills in {drill}")
        sentences = [weakness.sentence for weakness in overview.weak_skills(drill)]
        yield from (f"  {sentence}" for sentence in sentences or ["None stands out."])
        if sentences:
            yield f"  To work on that: trainer drill {drill} --adaptive"


def stats_json(overview: Overview) -> dict[str, object]:
    drills = dict.fromkeys(practice.category.drill for practice in overview.practices)
    return {
        **overview.tally.as_json(),
        "sessions": len(overview.sessions),
        "simulated": overview.simulated,
        "days": len(overview.days.hands),
        "streak": overview.days.streak,
        "longest_streak": overview.days.longest_streak,
        "kinds": [_practice_json(practice) for practice in overview.practices],
        "slips": {drill: {each.slip: each.times for each in overview.slips(drill)} for drill in drills},
        "weaknesses": {drill: [each._asdict() for each in overview.weak_skills(drill)] for drill in drills},
    }


def _practice_json(practice: Practice) -> dict[str, object]:
    averages = {
        "single" if size == 1 else f"average_of_{size}": {
            "latest_ms": "dnf" if latest == inf else latest,
            "best_ms": best,
        }
        for size, latest, best in practice.averages
    }
    return {
        **practice.category._asdict(),
        "convention": practice.convention,
        **practice.tally.as_json(),
        "median_ms": practice.median_ms,
        **practice.split._asdict(),
        "records": averages,
    }


def columns(
    trend: Trend, value: Callable[[Point], float | None], top: float, label: Callable[[float], str], room: int
) -> list[str]:
    """A column for each point, rising from zero, in `room` characters beside the axis."""
    points = trend.points
    places = points[-1].place + 1
    width = max(1, min(WIDEST_COLUMN, room // places))
    levels = [0] * places
    for point in points:
        if (amount := value(point)) is not None:
            levels[point.place] = max(1, round(amount / top * HEIGHT * 8))
    lines: list[str] = []
    for floor in range((HEIGHT - 1) * 8, -1, -8):
        blocks = (EIGHTHS[min(8, max(0, level - floor))] for level in levels)
        drawn = "".join((block * max(1, width - 1)).ljust(width) for block in blocks)
        axis = f"{label(top)} ┤" if not lines else "│"
        lines.append(f"{axis:>{AXIS_WIDTH}}{drawn}".rstrip())
    first, last = trend.ends
    across = max(places * width, len(first) + len(last) + 2)
    foot = "0 └".rjust(AXIS_WIDTH) + "─" * (places * width)
    return [*lines, foot, " " * AXIS_WIDTH + first + last.rjust(across - len(first))]


def bar(amount: int, most: int, width: int) -> str:
    return ("█" * max(1, round(width * amount / most))).ljust(width)
