"""The statistics, for the terminal and as JSON. Plots are drawn here: a library would double the wait."""

import re
import sys
from collections.abc import Callable, Iterator
from itertools import chain
from math import ceil, floor, inf

from trainer.cli.views.goal import goal_lines
from trainer.coaching.retry import known_drill
from trainer.coaching.standing import standings
from trainer.core.wording import counted
from trainer.progress.goal import goal_json
from trainer.progress.overview import Hands, Kind, Overview, Practice
from trainer.progress.trend import Point, Trend
from trainer.progress.wording import brief_seconds, seconds, span_of

WIDEST = 80
MOST_SLIPS = 5
MOST_OTHERS = 8
FEWEST_POINTS = 3
EIGHTHS = " ▁▂▃▄▅▆▇█"
AXIS_WIDTH = 9
HEIGHT = 5
WIDEST_COLUMN = 4


def stats_lines(overview: Overview, width: int, everything: bool) -> Iterator[str]:
    isatty = sys.stdout.isatty()
    for line in _every_part(overview, width, everything):
        # Where a line will wrap, a number must keep its unit.
        yield re.sub(r"(?<=\d) s\b", "\N{NO-BREAK SPACE}s", line) if len(line) > width and isatty else line


def _every_part(overview: Overview, width: int, everything: bool) -> Iterator[str]:
    """The goal, the main trick in full, the ladder, and the rest in brief."""
    person = overview.person
    parts = [[overview.simulated_notice] if overview.simulated_notice else []]
    if overview.readiness:
        parts.append(list(goal_lines(person, overview.readiness)))
    elif person.name:
        parts.append([f"{person.name}'s practice"])
    in_full = overview.practices if everything else overview.main
    parts += [[*_practice(each), *_plots(overview, each, width)] for each in in_full]
    for drill in dict.fromkeys(practice.drill for practice in in_full):
        parts += [list(_slips(overview, drill, width)), list(_weak_skills(overview, drill))]
    if not overview.learner.is_new:
        parts += [standing.lines() for standing in standings(overview.learner)]
    parts.append(
        list(_others([each for each in overview.practices if not any(each is shown for shown in in_full)]))
    )
    parts.append(list(_totals(overview)))
    for place, part in enumerate(filter(None, parts)):
        yield from [""] * bool(place) + part


def _others(practices: list[Practice]) -> Iterator[str]:
    yield from ["Other practice (in full with --all)"] * bool(practices)
    for practice in practices[:MOST_OTHERS]:
        best_ms = practice.kinds[0].best_ms if len(practice.record_holders) == 1 else None
        yield f"  {practice.describe()}"
        yield f"    {_in_brief(practice)}" + (f", best {seconds(best_ms, 2)}" if best_ms else "")
    if len(practices) > MOST_OTHERS:
        yield f"  and {len(practices) - MOST_OTHERS} more"


def _totals(overview: Overview) -> Iterator[str]:
    if overview.sessions:
        yield f"In all, {counted(len(overview.sessions), 'session')}. {overview.tally.in_full()}"
    hands, streak, longest = overview.days
    if hands:
        days = f"on {counted(len(hands), 'day')} " if len(hands) > 1 else ""
        yield f"Practised {days}{span_of(min(hands), max(hands))}."
        yield f"Streak: {counted(streak, 'day')}. Longest: {counted(longest, 'day')}."


def _in_brief(hands: Hands) -> str:
    median = "" if hands.median_ms is None else f", median {seconds(hands.median_ms)}"
    return hands.tally.score() + median


def _practice(practice: Practice) -> Iterator[str]:
    yield practice.describe()
    yield from (f"  {convention}" for convention in practice.conventions)
    yield f"  {_in_brief(practice)}"
    if len(practice.lately.scores) < len(practice.scores):
        yield f"  Lately: {_in_brief(practice.lately)}"
    yield from (f"  {line}" for line in practice.split.lines(practice.verb))
    if not practice.record_holders:
        yield "  No records: they need fresh random deals, spoken or typed, with no hint."
    for kind in practice.record_holders:
        yield from ("", f"  Records: {practice.name_of(kind)}", f"  {'':13}{'Latest':>12}{'Best':>10}")
        for average in kind.averages:
            yield f"  {average.name:13}{average.latest:>12}{seconds(average.best_ms, 2):>10}"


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
        top, goal = ceil(slowest / 1000) * 1000.0, overview.goal_ms(practice)
        if goal:  # The scale is stretched to put the goal in the middle of a row, where its line is drawn.
            row = min(HEIGHT - 1, floor(goal / top * HEIGHT - 0.5))
            top = goal * HEIGHT / (row + 0.5) if row >= 0 else top
        drawn = columns(periods, lambda point: point.median_ms, top, brief_seconds, room, goal)
        plots.append(["", f"  {'Time' if period == 'hand' else 'Median time'} by {period}", *drawn])
    if period != "hand":
        drawn = columns(periods, lambda point: point.accuracy, 100, "{}%".format, room)
        plots.append(["", f"  Accuracy by {period}", *drawn])
    if width < WIDEST:
        yield from chain(*plots)
    else:
        for halves in zip(*plots, strict=True):
            yield "".join(half.ljust(each_width + 1) for half in halves).rstrip()


def _slips(overview: Overview, drill: str, width: int) -> Iterator[str]:
    if slips := overview.slips(drill)[:MOST_SLIPS]:
        yield f"Commonest slips in {drill}"
        digits = len(f"{slips[0].times:,}")
        for slip in slips:
            drawn = bar(slip.times, slips[0].times, min(width, WIDEST) // 10)
            yield f"  {slip.times:>{digits},} {drawn} {slip.name}"


def _weak_skills(overview: Overview, drill: str) -> Iterator[str]:
    known = known_drill(drill)
    if known and known.skill_names:
        yield f"Weakest skills in {drill}"
        sentences = [weakness.sentence for weakness in overview.weak_skills(drill)]
        yield from (f"  {sentence}" for sentence in sentences or ["None stands out."])
        if sentences:
            yield f"  To work on that: {overview.person.command(f'drill {drill} --adaptive')}"


def stats_json(overview: Overview) -> dict[str, object]:
    drills = dict.fromkeys(practice.drill for practice in overview.practices)
    return {
        **overview.tally.as_json(),
        "who": overview.person.name,
        "main": next(map(_main_json, overview.main), None),
        "goal": overview.learner.goal and goal_json(overview.learner.goal, overview.readiness),
        "sessions": len(overview.sessions),
        "simulated": overview.simulated,
        "days": len(overview.days.hands),
        "streak": overview.days.streak,
        "longest_streak": overview.days.longest_streak,
        "kinds": [_kind_json(kind) for practice in overview.practices for kind in practice.kinds],
        "slips": {drill: {each.slip: each.times for each in overview.slips(drill)} for drill in drills},
        "weaknesses": {drill: [each._asdict() for each in overview.weak_skills(drill)] for drill in drills},
    }


def _main_json(practice: Practice) -> dict[str, object]:
    about = {"drill": practice.drill, "timing": practice.timing}
    return {**about, **practice.tally.as_json(), "median_ms": practice.median_ms}


def _kind_json(kind: Kind) -> dict[str, object]:
    averages = {
        "single" if size == 1 else f"average_of_{size}": {
            "latest_ms": "dnf" if latest == inf else latest,
            "best_ms": best,
        }
        for size, latest, best, _ in kind.averages
    }
    return {
        **kind.category._asdict(),
        "convention": kind.convention,
        **kind.tally.as_json(),
        "median_ms": kind.median_ms,
        **kind.split._asdict(),
        "records": averages,
    }


def columns(
    trend: Trend,
    value: Callable[[Point], float | None],
    top: float,
    label: Callable[[float], str],
    room: int,
    goal: float | None = None,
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
    for bottom in range((HEIGHT - 1) * 8, -1, -8):
        blocks = (EIGHTHS[min(8, max(0, level - bottom))] for level in levels)
        drawn = "".join((block * max(1, width - 1)).ljust(width) for block in blocks)
        axis = f"{label(top)} ┤" if not lines else "│"
        if goal and bottom <= goal / top * HEIGHT * 8 < bottom + 8:
            axis, drawn = f"{label(goal)} ┤", drawn.replace(" ", "┄").ljust(room - len(" goal"), "┄")
            drawn += " goal" * (len(drawn) + len(" goal") <= room)
        lines.append(f"{axis:>{AXIS_WIDTH}}{drawn}".rstrip())
    first, last = trend.ends
    across = max(places * width, len(first) + len(last) + 2)
    foot = "0 └".rjust(AXIS_WIDTH) + "─" * (places * width)
    return [*lines, foot, " " * AXIS_WIDTH + first + last.rjust(across - len(first))]


def bar(amount: int, most: int, width: int) -> str:
    return ("█" * max(1, round(width * amount / most))).ljust(width)
