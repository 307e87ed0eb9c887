"""What the commands that read the logs share: choosing some, and saying what was passed over."""

import gc
import os
from collections.abc import Mapping
from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from trainer.cli.terminal.output import warn
from trainer.core.convention import Convention
from trainer.core.errors import BadInput
from trainer.files.folders import cache_folder, sessions_folder
from trainer.progress.selection import Selection, parse_day

if TYPE_CHECKING:
    from trainer.log.reader import LoggedSession

Since = Annotated[
    str | None, typer.Option(metavar="DAY", help="From this day: 2026-03-14, today, yesterday, 30d or 4w.")
]
Until = Annotated[str | None, typer.Option(metavar="DAY", help="Up to and including this day.")]
OnlyDrill = Annotated[str | None, typer.Option("--drill", metavar="NAME", help="Only this drill.")]
Force = Annotated[bool, typer.Option("--force", help="Replace the file, whatever it holds.")]

MOST_PROBLEMS_NAMED = 100


def select(
    since: str | None, until: str | None, drill: str | None, convention: Convention, flags: Mapping[str, str]
) -> Selection:
    """The filters that these options ask for. The convention is one only if a convention flag was given."""
    first, last = (None if day is None else parse_day(day, date.today()) for day in (since, until))
    name = drill and drill.strip().lower().replace("_", "-")
    return Selection(first, last, name or None, convention if flags else None)


def read_logs(sessions: Path | None, selection: Selection) -> "list[LoggedSession]":
    """Oldest first. Whatever had to be passed over is named on standard error."""
    folder = sessions_folder(sessions)
    if folder.is_file():
        raise BadInput(f"{folder} is a file. Give --sessions the folder that holds the logs.")
    logged: list[LoggedSession] = []
    problems: list[str] = []
    if os.path.lexists(folder):  # a newcomer is spared the import
        from trainer.log.index import load_logs

        gc.disable()  # scores hold no cycles, and looking for some takes a third of the loading time
        logged, problems = load_logs(folder, cache_folder())
    for problem in problems[:MOST_PROBLEMS_NAMED]:
        warn(problem)
    if len(problems) > MOST_PROBLEMS_NAMED:
        warn(f"And {len(problems) - MOST_PROBLEMS_NAMED:,} more. Is {folder} the right folder?")
    if selection.drill and not any(each.drill == selection.drill for each in logged):
        from trainer.drills.catalog import find_drill

        find_drill(selection.drill)  # raises if the name is misspelt
    return selection.apply(logged)


def nothing_found(sessions: Path | None, selection: Selection) -> list[str]:
    if selection.describe():
        return [f"No practice matches: {selection.describe()}.", "To see all there is: trainer history"]
    return [f"No practice is logged yet in {sessions_folder(sessions)}", "To start: trainer drill"]
