import shutil
from typing import Annotated

import typer

from trainer.cli.logs import OnlyDrill, Since, Until, narrow, nothing_found, read_logs, select
from trainer.cli.options import Json, Sessions, Who, with_convention
from trainer.cli.terminal.output import print_json, print_lines
from trainer.core.convention import Convention
from trainer.files.people import find_person

SHOWN = 15


@with_convention
def command(
    convention: Convention,
    convention_flags: dict[str, str],
    since: Since = None,
    until: Until = None,
    drill: OnlyDrill = None,
    everything: Annotated[bool, typer.Option("--all", help=f"List them all, not the last {SHOWN}.")] = False,
    who: Who = None,
    sessions: Sessions = None,
    json: Json = False,
) -> None:
    """List your practice sessions, the latest last.

    Example: trainer history --drill cheney
    """
    from trainer.cli.views.history import history_json, history_lines

    person = find_person(who, sessions)
    selection = select(since, until, drill, convention, convention_flags)
    logged = narrow(read_logs(person), selection)
    if json:
        for each in logged:
            print_json(history_json(person.folder, each))
        return
    if not logged:
        print_lines(*nothing_found(person, selection))
        return
    shown = logged if everything else logged[-SHOWN:]
    if person.name:
        print_lines(f"{person.name}'s practice", "")
    print_lines(*history_lines(shown, shutil.get_terminal_size().columns), "")
    if len(shown) < len(logged):
        print_lines(f"The last {len(shown)} of {len(logged):,}. To list them all, add --all.")
    print_lines(f"To replay one: {person.command(f'review {shown[-1].number}')}")
