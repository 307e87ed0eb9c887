import shutil
from datetime import datetime
from typing import Annotated

import typer

from trainer.cli.logs import OnlyDrill, Since, Until, narrow, nothing_found, read_learner, read_logs, select
from trainer.cli.options import Json, Sessions, Who, with_convention
from trainer.cli.terminal.output import print_json, print_lines
from trainer.core.convention import Convention
from trainer.files.people import find_person

COUNTS = (
    *("attempts", "right", "wrong", "timeout", "skipped", "unheard", "voided"),
    *("sessions", "simulated", "days", "streak", "longest_streak"),
)
# Spelt out so that, with no logs, none of the machinery for reading them is loaded.
NO_PRACTICE: dict[str, object] = {
    **dict.fromkeys(COUNTS, 0),
    "kinds": [],
    "slips": {},
    "weaknesses": {},
    "main": None,
    "goal": None,
}


@with_convention
def command(
    convention: Convention,
    convention_flags: dict[str, str],
    since: Since = None,
    until: Until = None,
    drill: OnlyDrill = None,
    everything: Annotated[bool, typer.Option("--all", help="Show every kind of practice in full.")] = False,
    who: Who = None,
    sessions: Sessions = None,
    json: Json = False,
) -> None:
    """Show your goal, accuracy, times, records, slips and place on the ladder.

    Example: trainer stats --since 30d
    """
    person = find_person(who, sessions)
    selection = select(since, until, drill, convention, convention_flags)
    logged = read_logs(person)
    chosen = narrow(logged, selection)
    if not chosen and (not person.goal or (selection.describe() and not json)):
        if json:
            print_json({**NO_PRACTICE, "who": person.name})
        else:
            print_lines(*nothing_found(person, selection))
        return
    from trainer.cli.views.stats import stats_json, stats_lines
    from trainer.progress.overview import Overview

    overview = Overview(read_learner(person, convention, logged), chosen, datetime.now().astimezone())
    if json:
        print_json(stats_json(overview))
        return
    if selection.describe():
        print_lines(f"Only: {selection.describe()}")
    print_lines(*stats_lines(overview, shutil.get_terminal_size().columns, everything))
