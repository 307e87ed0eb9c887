from pathlib import Path
from typing import Annotated

import typer

from trainer.cli.logs import Force, OnlyDrill, Since, Until, narrow, read_logs, select
from trainer.cli.options import Json, Sessions, Who, with_convention
from trainer.cli.terminal.output import print_json, print_lines
from trainer.core.convention import Convention
from trainer.files.people import find_person


@with_convention
def command(
    convention: Convention,
    convention_flags: dict[str, str],
    file: Annotated[Path, typer.Argument(help="The CSV file to write.")] = Path("attempts.csv"),
    since: Since = None,
    until: Until = None,
    drill: OnlyDrill = None,
    force: Force = False,
    who: Who = None,
    sessions: Sessions = None,
    json: Json = False,
) -> None:
    """Write every attempt to a CSV file, for a spreadsheet.

    Example: trainer export attempts.csv
    """
    from trainer.core.wording import counted
    from trainer.files.saving import saving
    from trainer.progress.export import SIGNATURE, write_csv

    person = find_person(who, sessions)
    logged = narrow(read_logs(person), select(since, until, drill, convention, convention_flags))
    with saving(file, (".csv",), SIGNATURE, force) as table:
        count = write_csv(table, person.folder, logged)
    if json:
        print_json({"file": str(file), "rows": count})
    else:
        print_lines(f"Wrote {counted(count, 'row')} to {file}. Open it in a spreadsheet.")
