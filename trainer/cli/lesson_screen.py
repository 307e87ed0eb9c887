"""A lesson in a terminal, a step at a time. Earlier steps stay in the scrollback."""

from collections.abc import Iterator
from typing import NamedTuple

import typer
from rich.console import Console
from rich.control import Control
from rich.segment import ControlType
from rich.text import Text

from trainer.cli.lesson_text import draw, heading, print_all
from trainer.tricks._lessons import Lesson, Step

BACK_KEYS = ("b", "\x7f", "\x08", "\x1b[D", "\x1b[A")  # also Backspace and the left and up arrows
QUIT_KEYS = ("q", "\x1b")
WHY_KEYS = ("w", "y")
MARGIN_LINES = 3  # a gap above the page, and a gap and the prompt below it


class Page(NamedTuple):
    lines: list[Text]
    on_request: bool


def teach(lesson: Lesson, console: Console) -> None:
    pages = list(paginate(lesson, console))
    path = [0]
    while True:
        place = path[-1]
        print_all([Text(), *pages[place].lines], console)
        if place == len(pages) - 1:
            return
        offer_why = pages[place + 1].on_request and not pages[place].on_request
        key = _ask(console, offer_why, can_go_back=place > 0)
        if key in QUIT_KEYS:
            return
        if key in BACK_KEYS:
            path = path[:-1] or path
        elif offer_why and key not in WHY_KEYS:
            path.append(next(each for each in range(place + 1, len(pages)) if not pages[each].on_request))
        else:
            path.append(place + 1)


def paginate(lesson: Lesson, console: Console) -> Iterator[Page]:
    """A step that is too tall for the window is split between its paragraphs and pictures."""
    for step in lesson.steps:
        opening = step is lesson.steps[0]
        lines = heading(f"{lesson.title}: {step.title.lower()}" if opening else step.title, console)
        yield from _pages_of(step, lines, console)


def _pages_of(step: Step, lines: list[Text], console: Console) -> Iterator[Page]:
    for place, block in enumerate(step.blocks):
        drawn = draw(block, console)
        if place and len(lines) + 1 + len(drawn) > console.height - MARGIN_LINES:
            yield Page(lines, step.on_request)
            lines = drawn
        else:
            lines = [*lines, *[Text()] * bool(place), *drawn]
    yield Page(lines, step.on_request)


def _ask(console: Console, offer_why: bool, can_go_back: bool) -> str:
    if offer_why:
        prompt = "W why it works · Enter skip · B back"
    else:
        prompt = f"Enter next · {'B back · ' if can_go_back else ''}Q quit"
    console.print(Text(f"\n{prompt}", "cyan"), end="", no_wrap=True)
    try:
        key = typer.getchar()
    except (KeyboardInterrupt, EOFError):
        key = ""
    console.control(
        Control(ControlType.CARRIAGE_RETURN, (ControlType.ERASE_IN_LINE, 2), (ControlType.CURSOR_UP, 1))
    )
    return (key.lower() if len(key) == 1 else key) or QUIT_KEYS[0]
