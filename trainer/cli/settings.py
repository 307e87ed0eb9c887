"""The saved settings: what may be set, and the convention that results."""

import os
from collections.abc import Mapping
from pathlib import Path

from trainer.cli.folders import settings_file
from trainer.cli.settings_text import Entry, edited, read_entries, write_entries
from trainer.core.convention import Convention
from trainer.core.errors import BadInput, nearest_or_all
from trainer.core.stacks import Stack, built_in_stack, load_stack, stack_path
from trainer.core.textfiles import at_line

CONVENTION_SETTINGS = ("suits", "compare", "ace", "table", "base", "stack", "ranking")
SETTINGS = (*CONVENTION_SETTINGS, "device")
STACK_SETTINGS = ("stack", "ranking")
NONE = "none"


def load_settings() -> dict[str, str]:
    """Only those that have been saved. A stack's file is not opened until it is needed."""
    path = settings_file()
    settings: dict[str, str] = {}
    seen = set()
    for entry in read_entries(path):
        if entry.name is None:
            continue
        try:
            value = _saved_value(entry, path.parent)
        except BadInput as error:
            raise BadInput(at_line(path, entry.line, f"{error} {_how_to_mend(entry.name)}")) from None
        if entry.name in seen:
            raise BadInput(
                at_line(path, entry.line, f"{entry.name} is set twice. {_how_to_mend(entry.name)}")
            )
        seen.add(entry.name)
        if value:
            settings[entry.name] = value
    return settings


def save_settings(changes: Mapping[str, str | None]) -> None:
    """None puts a setting back to its default. The other lines stay as they are, even faulty ones."""
    path = settings_file()
    entries = read_entries(path)
    checked: dict[str, str | None] = {}
    for name, value in changes.items():
        if value is not None or name not in {entry.name for entry in entries}:
            check_name(name)
        checked[name] = (value is not None and _tidy(name, value, Path.cwd())) or None
        if value and name in STACK_SETTINGS:
            _stack(value)
    write_entries(path, edited(entries, checked))


def convention_from(flags: Mapping[str, str]) -> Convention:
    """The saved convention, with any flags laid over it."""
    chosen = {**load_settings(), **flags}
    stacks = {}
    for name in STACK_SETTINGS:
        try:
            stacks[name] = _stack(chosen.get(name, NONE))
        except BadInput as error:
            if name in flags:
                raise
            raise BadInput(
                f"The {name} saved in {settings_file()} cannot be used. {error} "
                f"To do without it, add --{name} none or run: trainer config unset {name}"
            ) from None
    plain = {name: chosen[name] for name in CONVENTION_SETTINGS if name in chosen and name not in stacks}
    return Convention(**plain, stack=stacks["stack"], ranking=stacks["ranking"])


def default(name: str) -> str | None:
    value: str | None = getattr(Convention(), name, None)
    return value


def check_name(name: str) -> None:
    if name not in SETTINGS:
        raise BadInput(f"There is no setting called {name[:40]!r}. {nearest_or_all(name, SETTINGS)}")


def _stack(value: str) -> Stack | None:
    return None if _means_none(value) else load_stack(value.strip())


def _means_none(value: str) -> bool:
    return value.strip().lower() in ("", NONE)


def _tidy(name: str, value: str, folder: Path) -> str:
    """The value as it is saved, or "" for none. A stack's file is looked for from `folder`."""
    if name in ("device", *STACK_SETTINGS):
        value = value.strip()
        if _means_none(value):
            return ""
        if name == "device":
            return value
        known = built_in_stack(value)
        return known.name if known else os.path.normpath(folder / stack_path(value))
    return str(getattr(Convention(**{name: value}), name))  # type: ignore[arg-type]


def _saved_value(entry: Entry, folder: Path) -> str:
    name, value = entry.name or "", entry.value
    if isinstance(value, dict):
        raise BadInput("Settings take no [headings] or dotted names.")
    if name:
        check_name(name)
    if value is None:
        raise BadInput(
            f"{entry.text.strip()[:60]!r} cannot be read. Write a name, = and a value in straight single "
            f"quotes, such as {name or 'suits'} = '{default(name or 'suits') or '...'}'."
        )
    if isinstance(value, list) and name in ("suits", "table"):
        value = ",".join(map(str, value))
    if type(value) not in (str, int):
        raise BadInput(f"{name} must be text in quotes, such as '{default(name) or NONE}'.")
    if not str(value).isprintable() and name in STACK_SETTINGS and "\\" in entry.text:
        raise BadInput("A path with backslashes needs single quotes around it.")
    return _tidy(name, str(value), folder)


def _how_to_mend(name: str) -> str:
    if name in SETTINGS:
        return f"Mend that line, or run: trainer config set {name} VALUE"
    if name.replace("-", "_").isidentifier():
        return f"Mend that line, or run: trainer config unset {name}"
    return "Mend that line, or start afresh with: trainer config reset"
