from typing import Annotated

import typer

from trainer.cli.commands.drill import EyesFree
from trainer.cli.commands.today import check_minutes
from trainer.cli.options import Device, Json, Keys, Model, Mute, Sessions, Voice, Who, with_convention
from trainer.core.convention import Convention
from trainer.core.errors import BadInput
from trainer.files.folders import cache_folder
from trainer.files.people import find_person


@with_convention
def command(
    convention: Convention,
    convention_flags: dict[str, str],
    name: Annotated[
        str | None,
        typer.Argument(metavar="STACK", help="A stack's name or file, if it is not the saved one."),
    ] = None,
    minutes: Annotated[float | None, typer.Option(metavar="N", help="At most about this long.")] = None,
    only_plan: Annotated[bool, typer.Option("--plan", help="Show the steps, and run nothing.")] = False,
    voice: Voice = False,
    keys: Keys = False,
    eyes_free: EyesFree = False,
    mute: Mute = False,
    device: Device = None,
    model: Model = None,
    who: Who = None,
    sessions: Sessions = None,
    json: Json = False,
) -> None:
    """Learn a stack: the cards that are due, and a few new ones.

    Example: trainer study mnemonica
    """
    from trainer.files.card_files import load_stack

    stack = load_stack(name) if name is not None else convention.stack or convention.ranking
    if not stack:
        raise BadInput("Say which stack to study, such as: trainer study mnemonica")
    check_minutes(minutes)
    folder = find_person(who, sessions).folder
    if not (keys or only_plan):  # The model takes longest, so it loads while the study is planned.
        from trainer.voice.models.load import start_loading

        start_loading(cache_folder(), model)
    from trainer.cli.guided import study
    from trainer.session import Devices, Plan

    plan = Plan(
        convention=convention,
        folder=folder,
        flags=convention_flags,
        prompt="eyes-free" if eyes_free else "screen",
    )
    study(
        plan,
        stack,
        minutes,
        Devices(voice, keys, mute, eyes_free, device=device, model=model),
        json,
        only_plan,
    )
