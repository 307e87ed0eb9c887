from datetime import datetime
from pathlib import Path
from typing import Annotated

import typer

from trainer.cli.logs import Force, OnlyDrill, Since, Until, narrow, read_learner, read_logs, select
from trainer.cli.options import Json, Sessions, Who, with_convention
from trainer.cli.terminal.output import print_json, print_lines
from trainer.core.convention import Convention
from trainer.files.people import find_person


@with_convention
def command(
    convention: Convention,
    convention_flags: dict[str, str],
    file: Annotated[Path, typer.Argument(help="The page to write.")] = Path("progress.html"),
    since: Since = None,
    until: Until = None,
    drill: OnlyDrill = None,
    force: Force = False,
    who: Who = None,
    sessions: Sessions = None,
    json: Json = False,
) -> None:
    """Write your progress as one web page, which works offline.

    Example: trainer report progress.html
    """
    from trainer.files.saving import saving
    from trainer.progress.overview import Overview
    from trainer.progress.report import SIGNATURE, render_report

    person = find_person(who, sessions)
    selection = select(since, until, drill, convention, convention_flags)
    logged = read_logs(person)
    learner = read_learner(person, convention, logged)
    overview = Overview(learner, narrow(logged, selection), datetime.now().astimezone())
    with saving(file, (".html", ".htm"), SIGNATURE, force) as page:
        page.write(render_report(overview, selection.describe()))
    if json:
        print_json({"file": str(file), "attempts": overview.tally.attempts})
    else:
        print_lines(f"Wrote {file}. Open it in a web browser.")
