"""Load a folder of logs: every session once, however many copies there are.

What each file holds is cached until the file changes. The cache may be deleted, damaged or unwritable.
"""

import os
import time
import zlib
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from itertools import groupby
from operator import attrgetter
from pathlib import Path
from typing import NamedTuple

import msgspec

from trainer import __version__
from trainer.files.atomic import replacing
from trainer.files.folders import PERSON_MARK
from trainer.files.stamps import stamp
from trainer.log.format import FORMAT_VERSION, UNKNOWN, Attempt, Entry, Session
from trainer.log.reader import LogFile, LoggedSession, Score, read_lines, read_log, settle

MOST_FOLDERS = 10_000  # at any depth; a whole disk given by mistake is not crawled

Index = dict[bytes, tuple[tuple[int, int, int], LogFile]]  # by name, with the file's size and times

# Starting the checksum from this makes a cache of any other layout or version look damaged.
_LAYOUT = zlib.crc32(
    repr((__version__, FORMAT_VERSION, Score.__struct_fields__, LoggedSession.__struct_fields__)).encode()
)


class Logs(NamedTuple):
    sessions: list[LoggedSession]  # oldest first
    problems: list[str]  # a sentence for each file or line that was passed over


def load_logs(folder: Path, cache: Path) -> Logs:
    path = cache / "progress" / f"{zlib.crc32(os.fsencode(folder.absolute())):08x}.msgpack"
    stored, changed = _load_index(path), False
    index: Index = {}
    files: dict[str, LogFile] = {}
    problems: list[str] = []
    for name, entry in _find_logs(folder, problems):
        key = os.fsencode(name)
        try:
            now = stamp(entry)
            if key not in stored or stored[key][0] != now:
                stored[key], changed = (now, read_log(folder / name)), True
            index[key], files[name] = stored[key], stored[key][1]
        except OSError as error:
            problems.append(_unreadable(name, error))
    if changed or len(index) != len(stored):
        _save_index(path, index)
    sessions, more = merge(files)
    return Logs(sessions, more + sorted(problems))


def merge(files: Mapping[str, LogFile]) -> Logs:
    """Unite the copies of each session. One dated in the future comes first, so it is never the latest."""
    found: dict[str, LoggedSession] = {}
    for name, file in files.items():
        for session in file.sessions:
            session.log, session.copies = name, (name,)
            found[session.id] = _unite(found[session.id], session) if session.id in found else session
    if nameless := [session for session in found.values() if session.id.startswith(UNKNOWN)]:
        _unite_by_attempts(found, nameless)
    now = time.time()
    sessions = sorted(found.values(), key=lambda session: (session.at <= now, session.at, session.id))
    problems = [f"{name} {file.problem}" for name, file in files.items() if file.problem]
    for number, session in enumerate(sessions, 1):
        session.number = number
        if session.at > now and not session.simulated:
            problems.append(f"{session.log} is dated in the future, so it counts as your oldest practice.")
    return Logs(sessions, sorted(problems))


def recent(folder: Path, cache: Path, drill: str | None, limit: int) -> list[Entry]:
    """The user's latest attempts at a drill, or at any, oldest first. Damage is passed over in silence."""
    return newest_entries(folder, own_sessions(load_logs(folder, cache).sessions, drill), limit)


def own_sessions(sessions: list[LoggedSession], drill: str | None = None) -> list[LoggedSession]:
    """The sessions of a drill, or of any. Simulated ones count only until the user has done something."""
    own = [session for session in sessions if not session.simulated]
    started = any(score.outcome != "voided" for session in own for score in session.scores)
    return [session for session in (own if started else sessions) if drill in (None, session.drill)]


def newest_entries(folder: Path, sessions: list[LoggedSession], limit: int) -> list[Entry]:
    """The last attempts of these sessions that were not voided, in full and oldest first."""
    entries: list[Entry] = []
    for session in reversed(sessions):
        if len(entries) >= limit:
            break
        if head := read_head(folder, session):
            scores = [score for score in session.scores if score.outcome != "voided"][len(entries) - limit :]
            entries[:0] = [Entry(head, each) for each in read_attempts(folder, session, scores)]
    return entries


def read_attempts(
    folder: Path, session: LoggedSession, scores: Iterable[Score], voided: bool = False
) -> Iterator[Attempt]:
    """The whole attempt for each of these scores of a session. Voided ones are left out unless asked for."""
    scores = (score for score in scores if voided or score.outcome != "voided")
    for name, group in groupby(scores, lambda score: score.other_log or session.log):
        wanted = {score.offset: score.id for score in group if score.offset is not None}
        for attempt_id, line in zip(wanted.values(), read_lines(folder / name, wanted), strict=False):
            if isinstance(line, Attempt) and line.id == attempt_id:
                yield line


def read_head(folder: Path, session: LoggedSession) -> Session | None:
    """A session's first line, or None if it is too damaged to say which convention was in use."""
    if session.offset is None or session.convention_key == UNKNOWN:
        return None
    head = next(read_lines(folder / session.log, [session.offset]), None)
    return head if isinstance(head, Session) else None


def _unite(one: LoggedSession, other: LoggedSession) -> LoggedSession:
    """One session from two copies, which differ if one was taken mid-session or either is damaged."""
    shorter, longer = sorted((one, other), key=attrgetter("lines"))
    spare, kept = sorted((shorter, longer), key=lambda copy: (copy.offset is not None, copy.drill != UNKNOWN))
    kept.copies = tuple(dict.fromkeys(one.copies + other.copies))
    if spare.scores != kept.scores:
        for score in spare.scores:
            score.other_log = score.other_log or spare.log
        kept.scores = sorted(settle(shorter.scores + longer.scores), key=attrgetter("at"))
        kept.lines = longer.lines
    return kept


def _unite_by_attempts(found: dict[str, LoggedSession], nameless: list[LoggedSession]) -> None:
    """A copy that names no session belongs to any session that has one of its attempts."""
    for copy in nameless:
        del found[copy.id]
    owners = {(score.id, score.at): name for name, session in found.items() for score in session.scores}
    for copy in sorted(nameless, key=attrgetter("lines"), reverse=True):
        attempts = [(score.id, score.at) for score in copy.scores]
        name = next((owners[each] for each in attempts if each in owners), copy.id)
        found[name] = _unite(found[name], copy) if name in found else copy
        owners |= dict.fromkeys(attempts, name)


def _find_logs(folder: Path, problems: list[str]) -> Iterator[tuple[str, os.DirEntry[str]]]:
    """Each log, with its path within the folder. Other people's folders are left out.

    Whatever else is there is added to `problems`.
    """
    prefixes, seen = [""], {os.path.realpath(folder)}
    for count, prefix in enumerate(prefixes):
        if count == MOST_FOLDERS:
            problems.append(f"Only the first {MOST_FOLDERS:,} folders in {folder} were searched for logs.")
            return
        try:
            entries = [entry for entry in os.scandir(folder / prefix) if not entry.name.startswith(".")]
        except FileNotFoundError:
            continue
        except OSError as error:
            problems.append(_unreadable(str(folder / prefix), error))
            continue
        for entry in entries:
            name = prefix + entry.name
            try:
                if name.lower().endswith(".jsonl") and entry.is_file():
                    yield name, entry
                elif not entry.is_dir():
                    problems.append(f"{name} is not a log, so it was passed over.")
                elif entry.name.startswith(PERSON_MARK):
                    continue
                elif (real := os.path.realpath(entry)) not in seen:  # links can lead in a circle
                    seen.add(real)
                    prefixes.append(name + os.sep)
            except OSError as error:
                problems.append(_unreadable(name, error))


def _unreadable(name: str, error: OSError) -> str:
    return f"{name} could not be read ({error.strerror}), so it was passed over."


def _checksum(body: bytes | memoryview) -> bytes:
    return zlib.crc32(body, _LAYOUT).to_bytes(4)


def _load_index(path: Path) -> Index:
    with suppress(OSError, msgspec.DecodeError):
        whole = memoryview(path.read_bytes())
        if whole[:4] == _checksum(whole[4:]):
            return msgspec.msgpack.decode(whole[4:], type=Index)
    return {}


def _save_index(path: Path, index: Index) -> None:
    with suppress(OSError, OverflowError):
        body = msgspec.msgpack.encode(index)
        path.parent.mkdir(parents=True, exist_ok=True)
        with replacing(path) as stream:
            stream.writelines((_checksum(body), body))
