from datetime import date
from typing import Annotated

import typer

from trainer.cli.logs import read_learner
from trainer.cli.options import Json, Sessions, Who, with_convention
from trainer.cli.terminal.output import print_json, print_lines
from trainer.core.convention import Convention
from trainer.core.errors import BadInput
from trainer.files.people import Person, find_person
from trainer.files.settings import save_settings
from trainer.progress.selection import parse_day_ahead

CLEARING = ("clear", "none", "off", "unset")


@with_convention
def command(
    convention: Convention,
    seconds: Annotated[
        list[str] | None, typer.Argument(metavar="SECONDS", help="The time for one hand, or clear.")
    ] = None,
    by: Annotated[
        str | None, typer.Option(metavar="DAY", help="The day of the show: 2027-03-14, 14 March or 3w.")
    ] = None,
    stopwatch: Annotated[
        bool | None, typer.Option(help="Count hands with real cards, from rehearse --stopwatch.")
    ] = None,
    clear: Annotated[bool, typer.Option("--clear", help="Have no goal.")] = False,
    who: Who = None,
    sessions: Sessions = None,
    json: Json = False,
) -> None:
    """Set the time that you are aiming for, or see how near you are.

    Example: trainer goal 5 --by 3w
    """
    from trainer.cli.views.goal import goal_lines
    from trainer.progress.goal import goal_json, readiness
    from trainer.progress.wording import ALL_SIMULATED

    person = find_person(who, sessions)
    words = " ".join(seconds or ()).lower().removeprefix("show").strip()
    if clear or words in CLEARING:
        if by or stopwatch or words not in ("", *CLEARING):
            raise BadInput("Either clear the goal or set one, not both.")
        save_settings(dict.fromkeys(("goal", "goal-by", "goal-timing")), person.who)
    elif words or by is not None or stopwatch is not None:
        _set(person, words, by, stopwatch)
    learner = read_learner(person, convention) if person.goal else None
    sides = readiness(learner) if learner else []
    if json:
        print_json(goal_json(person.goal, sides))
    elif sides:
        print_lines(*goal_lines(person, sides))
        if learner and any(session.simulated for session in learner.sessions):
            print_lines(ALL_SIMULATED)
    else:
        whose = f"{person.name} has" if person.name else "You have"
        print_lines(
            f"{whose} no goal.", f"To aim for 5 seconds in 3 weeks: {person.command('goal 5 --by 3w')}"
        )


def _set(person: Person, seconds: str, by: str | None, stopwatch: bool | None) -> None:
    """What is not given stays as it was, except for a day that has passed."""
    old, today = person.goal, date.today()
    if not (seconds or old):
        raise BadInput(f"Give the seconds for a hand too, such as: {person.command('goal 5 --by 3w')}")
    if stopwatch and person.role == "guesser":
        raise BadInput("The stopwatch times the hider's arranging, and you are the guesser. Leave it out.")
    changes: dict[str, str | None] = {"goal": seconds} if seconds else {}
    if by is not None:
        changes["goal-by"] = None if by.lower() in CLEARING else parse_day_ahead(by, today).isoformat()
    elif not old or (old.by and old.by < today):
        changes["goal-by"] = None
    if stopwatch is not None or not old:
        changes["goal-timing"] = "stopwatch" if stopwatch else None
    save_settings(changes, person.who)
