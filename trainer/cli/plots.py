"""Plots in block characters, in the terminal's own colour. A plotting library would double the wait."""

from collections.abc import Callable

from trainer.progress.trend import Point, Trend

EIGHTHS = " ▁▂▃▄▅▆▇█"
AXIS_WIDTH = 9
HEIGHT = 5
WIDEST_COLUMN = 4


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
