"""Find the logs in a folder. Imports little, so that having no logs costs nothing."""

import os
from pathlib import Path
from typing import NamedTuple

# Deep enough for a folder copied in whole from another computer, but not to crawl a home folder.
DEEPEST = 2


class Listing(NamedTuple):
    logs: dict[str, os.DirEntry[str]]  # by path within the folder
    problems: list[str]


def list_logs(folder: Path) -> Listing:
    listing = Listing({}, [])
    _add(listing, str(folder), "", 0)
    listing.problems.sort()
    return listing


def _add(listing: Listing, path: str, prefix: str, depth: int) -> None:
    try:
        with os.scandir(path) as entries:
            visible = [entry for entry in entries if not entry.name.startswith(".")]
    except FileNotFoundError:
        return
    except OSError as error:
        listing.problems.append(unreadable(path, error))
        return
    for entry in visible:
        name = prefix + entry.name
        try:
            if name.lower().endswith(".jsonl") and entry.is_file():
                listing.logs[name] = entry
            elif entry.is_dir() and depth < DEEPEST:
                _add(listing, entry.path, name + os.sep, depth + 1)
            else:
                listing.problems.append(f"{name} is not a log, so it was passed over.")
        except OSError as error:
            listing.problems.append(unreadable(name, error))


def unreadable(name: str, error: OSError) -> str:
    return f"{name} could not be read ({error.strerror}), so it was passed over."
