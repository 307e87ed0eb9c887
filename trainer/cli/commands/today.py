from typing import Annotated

import typer

from trainer.cli.commands.drill import EyesFree, Short
from trainer.cli.options import Device, Json, Keys, Model, Mute, Sessions, Voice, Who, with_convention
from trainer.core.convention import Convention
from trainer.core.errors import BadInput
from trainer.files.folders import cache_folder
from trainer.files.people import find_person
from trainer.files.settings import setting
from trainer.methods import find_method

MOST_MINUTES = 180


def check_minutes(minutes: float | None) -> None:
    if minutes is not None and not 0 < minutes <= MOST_MINUTES:
        raise BadInput(f"--minutes cannot be {minutes:g}. Give a number from 1 to {MOST_MINUTES}.")


@with_convention
def command(
    convention: Convention,
    convention_flags: dict[str, str],
    minutes: Annotated[float | None, typer.Option(metavar="N", help="About this long, if not 10.")] = None,
    only_plan: Annotated[bool, typer.Option("--plan", help="Show the steps, and run nothing.")] = False,
    voice: Voice = False,
    keys: Keys = False,
    short: Short = False,
    eyes_free: EyesFree = False,
    mute: Mute = False,
    device: Device = None,
    model: Model = None,
    who: Who = None,
    sessions: Sessions = None,
    json: Json = False,
) -> None:
    """Today's practice, chosen for you. It ends by itself.

    Example: trainer today --minutes 5
    """
    check_minutes(minutes)
    folder = find_person(who, sessions).folder
    find_method(setting("method")).convention_from(convention, convention_flags)  # refuses a useless flag
    if not (keys or only_plan):  # The model takes longest, so it loads while the practice is planned.
        from trainer.voice.models.load import start_loading

        start_loading(cache_folder(), model)
    from trainer.cli.guided import show_plan, today
    from trainer.session import Devices, Plan

    plan = Plan(
        convention=convention,
        folder=folder,
        flags=convention_flags,
        prompt="eyes-free" if eyes_free else "screen",
        short=short,
    )
    if only_plan:
        show_plan(plan, minutes, json)
    else:
        today(plan, minutes, Devices(voice, keys, mute, eyes_free, device=device, model=model), json)
