"""The saved settings."""

import tomllib
from collections.abc import Mapping

from trainer.cli.folders import settings_file
from trainer.core.convention import Convention
from trainer.core.stacks import load_stack

CONVENTION_SETTINGS = ("suits", "compare", "ace", "table", "base", "stack", "ranking")


def load_settings() -> dict[str, str]:
    """Only those that have been saved."""
    path = settings_file()
    return tomllib.loads(path.read_text(encoding="utf-8-sig")) if path.exists() else {}


def save_settings(changes: Mapping[str, str | None]) -> None:
    """None puts a setting back to its default."""
    import tomlkit

    settings = {name: value for name, value in {**load_settings(), **changes}.items() if value is not None}
    settings_file().parent.mkdir(parents=True, exist_ok=True)
    settings_file().write_text(tomlkit.dumps(settings), encoding="utf-8")


def convention_from(flags: Mapping[str, str]) -> Convention:
    """The saved convention, with any flags laid over it."""
    chosen = {
        name: value for name, value in {**load_settings(), **flags}.items() if name in CONVENTION_SETTINGS
    }
    stack, ranking = (chosen.pop(name, "none") for name in ("stack", "ranking"))
    return Convention(
        **chosen,
        stack=None if stack.lower() == "none" else load_stack(stack),
        ranking=None if ranking.lower() == "none" else load_stack(ranking),
    )
