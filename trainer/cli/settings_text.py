"""The settings file, one entry at a time.

Reading each entry as TOML by itself gives every fault a line, and lets one line be changed while
another is still broken.
"""

import os
import re
import shutil
import tomllib
from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from trainer.core.errors import BadInput, Fault
from trainer.core.textfiles import at_line, read_text

MOST_BYTES = 100_000
LONGEST_LINE = 2000
LONGEST_ENTRY_LINES = 10  # room for a table written as a list, one order a line
HEADING = "# Settings for cheney-trainer. Edit them here, or with: trainer config set NAME VALUE\n"
_LINE = re.compile(r"[^\r\n]+(?:\r\n|\r|\n)?|\r\n|\r|\n")


class Entry(NamedTuple):
    line: int
    text: str  # with its line end
    name: str | None  # in lower case; None for a comment or an empty line
    value: object = None  # None if the text is not TOML


def read_entries(path: Path) -> list[Entry]:
    if not os.path.exists(path):  # noqa: PTH110 (Path.exists raises inside a folder that is closed to us)
        return []
    try:
        lines = _LINE.findall(read_text(path, MOST_BYTES))
        for number, line in enumerate(lines, 1):
            if len(line) > LONGEST_LINE:
                problem = f"It is over the limit of {LONGEST_LINE:,} characters. Shorten it."
                raise BadInput(at_line(path, number, problem))
    except BadInput as error:
        raise BadInput(f"{error} Or start afresh with: trainer config reset") from None
    return list(_entries(lines))


def edited(entries: list[Entry], changes: Mapping[str, str | None]) -> str:
    """The file's text with these settings changed, added or (for None) removed, and all comments kept."""
    ending = "\r\n" if entries and entries[0].text.endswith("\r\n") else "\n"
    waiting = dict(changes)
    lines = [] if entries else [HEADING]
    for entry in entries:
        if entry.name is None or entry.name not in changes:
            lines.append(entry.text)
        else:
            lines.append(_setting_line(entry.name, waiting.pop(entry.name, None), _comment(entry)))
    lines += [_setting_line(name, value) for name, value in waiting.items()]
    return "".join(line.rstrip("\r\n") + ending for line in lines if line)


def write_entries(path: Path, text: str) -> None:
    """Replace the file in one step, so that a full disk or a crash leaves the old settings whole."""
    target = Path(os.path.realpath(path))  # a link into someone's dotfiles stays a link
    draft = target.with_name(f"{target.name}.{os.getpid()}.part")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        with draft.open("wb") as file:
            file.write(text.encode(errors="surrogateescape"))
            file.flush()
            os.fsync(file.fileno())
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)
    except OSError as error:
        with suppress(OSError):
            draft.unlink()
        raise _not_saved(path, error) from None


def set_aside(path: Path) -> Path:
    """Rename the file, whatever state it is in, and return its new name."""
    names = (path.with_name(f"{path.stem}-old-{number}{path.suffix}") for number in range(1, 1_000_000))
    try:
        return path.rename(next(name for name in names if not name.exists()))
    except OSError as error:
        raise _not_saved(path, error) from None


def _not_saved(path: Path, error: OSError) -> Fault:
    return Fault(
        f"{path} could not be changed: {error.strerror}. "
        "Check that the disk has room and that you may write to that folder."
    )


def _entries(lines: list[str]) -> Iterator[Entry]:
    place = 0
    while place < len(lines):
        entry = _entry_at(lines, place)
        yield entry
        place += len(_LINE.findall(entry.text))


def _entry_at(lines: list[str], place: int) -> Entry:
    first = lines[place]
    if not first.strip() or first.lstrip().startswith("#"):
        return Entry(place + 1, first, None)
    for length in range(1, LONGEST_ENTRY_LINES + 1):
        text = "".join(lines[place : place + length])
        with suppress(ValueError, RecursionError):
            name, value = tomllib.loads(text.strip().replace("\N{NO-BREAK SPACE}", " ")).popitem()
            return Entry(place + 1, text, name.lower(), value)
    named = re.match(r"\s*([\w-]+)\s*[=:]", first)
    return Entry(place + 1, first, named[1].lower() if named else "")


def _comment(entry: Entry) -> str:
    """The comment after a value. A # inside quotes is part of the value."""
    found = re.fullmatch(r"""(?:'[^']*'|"(?:\\.|[^"\\])*"|[^'"#])*+(#.*)""", entry.text.strip())
    return f"  {found[1]}" if found else ""


def _setting_line(name: str, value: str | None, comment: str = "") -> str:
    import tomlkit

    return comment.strip() if value is None else f"{name} = {tomlkit.string(value).as_string()}{comment}"
