"""Flags that several commands share."""

import inspect
from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Annotated, Any

import typer

from trainer.core.convention import SETTING_NAMES
from trainer.core.errors import BadInput
from trainer.files.settings import SETTINGS, convention_from

Json = Annotated[bool, typer.Option("--json", help="Print only JSON, one object a line.")]
Sessions = Annotated[
    Path | None, typer.Option(envvar="TRAINER_SESSIONS", metavar="DIR", help="The folder of logs.")
]
Who = Annotated[
    str | None,
    typer.Option(envvar="TRAINER_WHO", metavar="NAME", help="Whose practice: their own logs, goal and role."),
]
Model = Annotated[
    Path | None, typer.Option(envvar="TRAINER_MODEL", metavar="DIR", help="A Vosk model's folder.")
]
Device = Annotated[str | None, typer.Option(metavar="NAME", help="Part of a microphone's name.")]
Audio = Annotated[
    Path | None, typer.Option(metavar="DIR", help="Recordings in place of the microphone, one a hand.")
]
Voice = Annotated[bool, typer.Option("--voice", help="Spoken answers, or an error if that is impossible.")]
Keys = Annotated[bool, typer.Option("--keys", help="Typed answers.")]
Count = Annotated[
    int | None, typer.Option(min=1, metavar="N", help="How many hands.", rich_help_panel="Format")
]
Mute = Annotated[bool, typer.Option("--mute", help="Make no sound.")]


def at_most_one(**flags: object) -> None:
    given = [f"--{name.replace('_', '-')}" for name, value in flags.items() if value]
    if len(given) > 1:
        raise BadInput(f"{' and '.join(given)} don't go together. Choose one.")


def with_convention(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command the convention flags.

    They arrive as its `convention` parameter, laid over the saved settings, and if it has a parameter
    called `convention_flags`, also as just those that were given.
    """
    signature = inspect.signature(command)
    own = [
        each for name, each in signature.parameters.items() if name not in ("convention", "convention_flags")
    ]
    flags = [
        inspect.Parameter(
            name,
            inspect.Parameter.KEYWORD_ONLY,
            default=None,
            annotation=Annotated[
                str | None,
                typer.Option(
                    f"--{name}",
                    metavar=SETTINGS[name].values,
                    help=SETTINGS[name].meaning,
                    rich_help_panel="Convention",
                ),
            ],
        )
        for name in SETTING_NAMES
    ]

    @wraps(command)
    def run(**arguments: Any) -> None:
        given = {name: value for name in SETTING_NAMES if (value := arguments.pop(name, None)) is not None}
        if "convention_flags" in signature.parameters:
            arguments["convention_flags"] = given
        command(convention=convention_from(given), **arguments)

    run.__signature__ = signature.replace(parameters=[*own, *flags])  # type: ignore[attr-defined]
    run.__annotations__ = {each.name: each.annotation for each in (*own, *flags)}
    return run
