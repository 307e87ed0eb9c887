"""The saved settings: what may be set, reading and changing the file, and the convention that results."""

import os
import re
import tomllib
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from trainer.core.convention import SETTING_NAMES, STACK_SETTINGS, Convention
from trainer.core.errors import BadInput, Fault, nearest_or_all
from trainer.core.stacks import Stack, built_in_stack
from trainer.files.atomic import replacing
from trainer.files.folders import settings_file
from trainer.files.text_files import line_error, read_text

NONE = "none"
MOST_BYTES = 100_000
LONGEST_LINE = 2000
MOST_FAULTY_LINES = 50
HEADING = "# Settings for cheney-trainer. Edit them here, or with: trainer config set NAME VALUE\n"
_FAULTY = "#\N{REPLACEMENT CHARACTER}"  # hides a faulty line from tomlkit while another line is changed


class Setting(NamedTuple):
    values: str  # as the help shows them
    meaning: str
    tidy: Callable[[str, str], str | None]  # from a name and a value to what is saved, or raises BadInput
    default: str | None = None


def _text(name: str, value: str) -> str | None:
    return None if value.strip().lower() in ("", NONE) else value.strip()


def _rule(name: str, value: Any) -> str:
    return str(getattr(Convention(**{name: value}), name))


SETTINGS = {
    "suits": Setting("CHSD|bridge|...", "The suits from low to high.", _rule, Convention.suits),
    "compare": Setting("rank|suit", "What is compared first.", _rule, Convention.compare),
    "ace": Setting("low|high", "The ace, among the three ordered cards.", _rule, Convention.ace),
    "table": Setting("LMH,LHM,...", "The orders for distances 1 to 6.", _rule, Convention.table),
    "base": Setting("1|2|3|4|sum", "Where the base is laid.", _rule, Convention.base),
    "stack": Setting("NAME|FILE", "A stack whose four runs replace the suits.", _text),
    "ranking": Setting("NAME|FILE", "A stack whose order decides low, middle and high.", _text),
    "device": Setting("NAME", "Part of a microphone's name.", _text),
}


class _FaultyLine(Exception):
    """Its arguments are the line's index and the problem."""


def load_settings() -> dict[str, str]:
    """Only those that have been saved. A stack's file is not opened until it is needed."""
    lines, _ = _read_file()
    try:
        return _parse(lines)
    except _FaultyLine as fault:
        place, problem = fault.args
        name = _name_on(lines[place])
        cure = f"set {name} VALUE" if name in SETTINGS else f"unset {name}" if name else "reset"
        raise line_error(
            settings_file(), place + 1, f"{problem} Mend that line, or run: trainer config {cure}"
        ) from None


def save_settings(changes: Mapping[str, str | None]) -> None:
    """Change some settings; None puts one back to its default. Comments and other faulty lines stay."""
    import tomlkit

    lines, ending = _read_file()
    for name, value in changes.items():
        if value is not None or name not in map(_name_on, lines):
            check_name(name)
        if value and name in STACK_SETTINGS:
            _stack(value)
    document = tomlkit.parse(
        "\n".join(_hide_faults(lines, changes)).rstrip() + "\n" if any(lines) else HEADING
    )
    keys = {key.lower(): key for key in document}
    for name, value in changes.items():
        if tidy := value is not None and _tidy(name, value, Path.cwd()):
            document[keys.get(name, name)] = tidy
        elif name in keys and (comment := document.pop(keys[name]).trivia.comment):
            document.add(tomlkit.comment(comment.lstrip("# ")))
    text = document.as_string().replace(_FAULTY, "").replace("\n", ending)
    try:
        settings_file().resolve().parent.mkdir(parents=True, exist_ok=True)
        with replacing(settings_file()) as stream:
            stream.write(text.encode(errors="surrogateescape"))
    except OSError as error:
        raise _not_saved(error) from None


def reset_settings() -> Path:
    """Rename the settings file, whatever state it is in, and return its new name."""
    path = settings_file()
    names = (path.with_stem(f"{path.stem}-old-{number}") for number in range(1, 1_000_000))
    try:
        return path.rename(next(name for name in names if not name.exists()))
    except OSError as error:
        raise _not_saved(error) from None


def convention_from(flags: Mapping[str, str]) -> Convention:
    """The saved convention, with any flags laid over it."""
    given = {**load_settings(), **flags}
    chosen: dict[str, Any] = {name: given[name] for name in SETTING_NAMES if name in given}
    for name in STACK_SETTINGS:
        try:
            chosen[name] = _stack(chosen.get(name, NONE))
        except BadInput as error:
            if name in flags:
                raise
            raise BadInput(
                f"The {name} saved in {settings_file()} cannot be used. {error} "
                f"To do without it, add --{name} none or run: trainer config unset {name}"
            ) from None
    return Convention(**chosen)


def check_name(name: str) -> None:
    if name not in SETTINGS:
        raise BadInput(f"There is no setting called {name[:40]!r}. {nearest_or_all(name, SETTINGS)}")


def _stack(value: str) -> Stack | None:
    if not _text("stack", value):
        return None
    from trainer.files.card_files import load_stack

    return load_stack(value.strip())


def _tidy(name: str, value: str, folder: Path) -> str | None:
    """The value as it is saved. A stack's file is looked for from `folder`."""
    tidy = SETTINGS[name].tidy(name, value)
    if not tidy or name not in STACK_SETTINGS:
        return tidy
    known = built_in_stack(tidy)
    return known.name if known else os.path.normpath(folder / os.path.expanduser(tidy))  # noqa: PTH111


def _read_file() -> tuple[list[str], str]:
    """The lines, with plain spaces for those that TOML forbids, and the line ending in use."""
    if not os.path.exists(settings_file()):  # noqa: PTH110 (Path.exists raises in a folder closed to us)
        return [], "\n"
    try:
        text = read_text(settings_file(), MOST_BYTES, LONGEST_LINE, "Save it again with the encoding UTF-8.")
    except BadInput as error:
        raise BadInput(f"{error} Or start afresh with: trainer config reset") from None
    lines = re.split(r"\r\n?|\n", re.sub(r"[\x01-\x08\x0b\x0c\x0e-\x1f\x7f\xa0]", " ", text))
    return [line.strip() for line in lines], "\r\n" if "\r\n" in text else "\n"


def _parse(lines: list[str]) -> dict[str, str]:
    try:
        entries = tomllib.loads("\n".join([*lines, ""]))
    except (ValueError, RecursionError) as error:
        found = re.search(r"at line (\d+)", str(error))
        last = max(place for place, line in enumerate(lines) if line and line[0] != "#")
        place = min(int(found[1]) - 1, last) if found else last
        name = _name_on(lines[place])
        if "overwrite" in str(error):
            raise _FaultyLine(place, f"{name} is set twice.") from None
        example = f"{name} = '{SETTINGS[name].default or '...'}'" if name in SETTINGS else "suits = 'CHSD'"
        cure = f"Write a name, = and a value in straight single quotes, such as {example}."
        raise _FaultyLine(place, f"{lines[place][:60]!r} cannot be read. {cure}") from None
    settings: dict[str, str | None] = {}
    for key, value in entries.items():
        try:
            if key.lower() in settings:
                raise BadInput(f"{key.lower()} is set twice.")
            settings[key.lower()] = _saved_value(key.lower(), value)
        except BadInput as error:
            places = (
                at for at, line in enumerate(lines) if re.match(rf"[\[\"' ]*{re.escape(key)}(?![\w-])", line)
            )
            raise _FaultyLine(next(places, 0), str(error)) from None
    return {name: value for name, value in settings.items() if value}


def _saved_value(name: str, value: object) -> str | None:
    if isinstance(value, dict):
        raise BadInput("Settings take no [headings] or dotted names.")
    check_name(name)
    if isinstance(value, list) and name in ("suits", "table"):
        value = ",".join(map(str, value))
    if type(value) not in (str, int):
        raise BadInput(f"{name} must be text in quotes, such as '{SETTINGS[name].default or NONE}'.")
    if name in STACK_SETTINGS and re.search(r"[\b\t\n\f\r]", str(value).strip()):
        raise BadInput("A path with backslashes needs single quotes around it.")
    return _tidy(name, str(value), settings_file().parent)


def _hide_faults(lines: list[str], changes: Mapping[str, object]) -> list[str]:
    """Valid TOML: a faulty line goes if its setting is about to change, and otherwise is marked."""
    lines = lines.copy()
    for _ in range(MOST_FAULTY_LINES):
        try:
            _parse(lines)
            return lines
        except _FaultyLine as fault:
            place = fault.args[0]
            lines[place : place + 1] = [] if _name_on(lines[place]) in changes else [_FAULTY + lines[place]]
    raise BadInput(
        f"{settings_file()} has too many faults to change. Start afresh with: trainer config reset"
    )


def _name_on(line: str) -> str:
    found = re.match(r"""[\["']?([\w-]+)["']?\s*[=:\]]""", line)
    return found[1].lower() if found else ""


def _not_saved(error: OSError) -> Fault:
    return Fault(
        f"{settings_file()} could not be changed: {error.strerror}. "
        "Check that the disk has room and that you may write to that folder."
    )
