"""Every session in a folder of logs, each counted once, with a cache."""

import os
import zlib
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from datetime import date
from itertools import groupby
from operator import attrgetter
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import NamedTuple

import msgspec

from trainer import __version__
from trainer.drills.records import FORMAT_VERSION, Attempt, Entry, Session
from trainer.progress.log_reader import (
    LOG_NAME,
    LONGEST_LINE,
    UNKNOWN,
    Digest,
    LoggedSession,
    Record,
    Score,
    digest,
    parse_line,
    settle,
)

# Deep enough for a folder copied in whole from another computer, but not to crawl a home folder.
DEEPEST = 2
Stamp = tuple[int, int, int]
Stored = dict[bytes, tuple[Stamp, Digest]]

# Starting the checksum from this makes a cache of any other layout or version look damaged.
_LAYOUT = zlib.crc32(
    repr((__version__, FORMAT_VERSION, Score.__struct_fields__, LoggedSession.__struct_fields__)).encode()
)
BYTES_FOR_AN_ATTEMPT = 1000  # usually enough
MOST_RENAMED_BYTES = 2_000_000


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


def cached_digests(folder: Path, listing: Listing, cache: Path) -> dict[str, Digest]:
    """By each log's path within the folder."""
    path = cache / "progress" / f"{zlib.crc32(os.fsencode(folder.absolute())):08x}.msgpack"
    stored = _load(path)
    fresh: Stored = {}
    digests = {}
    changed = False
    for name, entry in listing.logs.items():
        key = os.fsencode(name)
        try:
            status = entry.stat()
            # The change time catches an edit that keeps the size and puts the modified time back.
            stamp = status.st_size, status.st_mtime_ns, status.st_ctime_ns
            known = stored.get(key)
            if not known or known[0] != stamp:
                known, changed = (stamp, digest(folder / name)), True
        except OSError as error:
            listing.problems.append(unreadable(name, error))
            continue
        fresh[key], digests[name] = known, known[1]
    if changed or len(fresh) != len(stored):
        _save(path, fresh)
    return digests


def _checksum(body: bytes | memoryview) -> bytes:
    return zlib.crc32(body, _LAYOUT).to_bytes(4)


def _load(path: Path) -> Stored:
    with suppress(OSError, msgspec.DecodeError):
        whole = memoryview(path.read_bytes())
        if whole[:4] == _checksum(whole[4:]):
            return msgspec.msgpack.decode(whole[4:], type=Stored)
    return {}


def _save(path: Path, stored: Stored) -> None:
    """Swapped in whole, so another process sees the old cache or the new one."""
    with suppress(OSError, OverflowError):
        body = msgspec.msgpack.encode(stored)
        path.parent.mkdir(parents=True, exist_ok=True)
        draft = NamedTemporaryFile(dir=path.parent, delete=False)  # noqa: SIM115
        try:
            with draft:
                draft.writelines((_checksum(body), body))
            Path(draft.name).replace(path)
        finally:
            Path(draft.name).unlink(missing_ok=True)


class Logs(NamedTuple):
    sessions: list[LoggedSession]  # oldest first
    problems: list[str]  # a sentence for each file or line that was passed over


def load_logs(folder: Path, cache: Path, listing: Listing | None = None) -> Logs:
    listing = listing or list_logs(folder)
    digests = cached_digests(folder, listing, cache)
    damage = sorted(f"{name} {each.problem}" for name, each in digests.items() if each.problem)
    return Logs(merge(digests), damage + listing.problems)


def merge(digests: Mapping[str, Digest]) -> list[LoggedSession]:
    """Oldest first."""
    found: dict[str, LoggedSession] = {}
    for name, each in digests.items():
        for session in each.sessions:
            session.log = name
            copy = found.get(session.id)
            found[session.id] = _union(copy, session) if copy else session
    sessions = sorted(found.values(), key=attrgetter("at", "id"))
    headless = [session for session in sessions if session.offset is None]
    if headless:  # with no session id to go by, a sound copy is known by its attempts
        sound = {
            (score.id, score.at) for each in sessions if each.offset is not None for score in each.scores
        }
        copies = {each.id for each in headless if any((score.id, score.at) in sound for score in each.scores)}
        sessions = [session for session in sessions if session.id not in copies]
    for number, session in enumerate(sessions, 1):
        session.number = number
    return sessions


def _union(one: LoggedSession, other: LoggedSession) -> LoggedSession:
    """Copies differ if one was taken mid-head, or if either is damaged."""
    lesser, fuller = sorted((one, other), key=attrgetter("lines"))
    if lesser.scores != fuller.scores:
        for score in lesser.scores:
            score.other_log = score.other_log or lesser.log
        fuller.scores = sorted(settle(lesser.scores + fuller.scores), key=attrgetter("at"))
    return fuller


def read_scores(
    folder: Path, session: LoggedSession, scores: Iterable[Score]
) -> Iterator[tuple[Score, Record]]:
    """Go back to the log for the whole of each score's line."""
    for name, group in groupby(scores, lambda score: score.other_log or session.log):
        wanted = list(group)
        records = _read_at(folder / name, (score.offset for score in wanted))
        for score, record in zip(wanted, records, strict=False):
            if record and record.id == score.id:
                yield score, record


def read_session(folder: Path, session: LoggedSession) -> Session | None:
    """None if its first line is too damaged to say which convention was in use."""
    if session.offset is None or session.convention_key == UNKNOWN:
        return None
    head = next(_read_at(folder / session.log, [session.offset]), None)
    return head if isinstance(head, Session) else None


def newest_entries(folder: Path, sessions: list[LoggedSession], limit: int) -> list[Entry]:
    """The last standing attempts of these sessions, in full and oldest first."""
    entries: list[Entry] = []
    for session in reversed(sessions):
        if len(entries) >= limit:
            break
        if head := read_session(folder, session):
            scores = [score for score in session.scores if score.outcome != "voided"][len(entries) - limit :]
            lines = read_scores(folder, session, scores)
            entries[:0] = [Entry(head, line) for _, line in lines if isinstance(line, Attempt)]
    return entries


def own_if_any(sessions: list[LoggedSession]) -> list[LoggedSession]:
    """Advice is about the user, not about a simulated learner whose logs were copied in."""
    own = (session for session in sessions if not session.simulated)
    return [
        session for session in own if any(score.outcome != "voided" for score in session.scores)
    ] or sessions


def _read_at(path: Path, offsets: Iterable[int]) -> Iterator[Record | None]:
    try:
        with path.open("rb") as log:
            for offset in offsets:
                log.seek(offset)
                yield parse_line(log.readline(LONGEST_LINE))
    except OSError:  # removed since it was listed
        return


def recent(folder: Path, cache: Path, drill: str | None, limit: int) -> list[Entry]:
    """The newest standing attempts, oldest first. Damage is passed over in silence."""
    listing = list_logs(folder)
    digests = _newest_digests(folder, listing, drill, limit)
    sessions = load_logs(folder, cache, listing).sessions if digests is None else merge(digests)
    return newest_entries(
        folder, own_if_any([each for each in sessions if drill in (None, each.drill)]), limit
    )


def _newest_digests(
    folder: Path, listing: Listing, drill: str | None, limit: int
) -> dict[str, Digest] | None:
    """A log's name gives its day and drill. None if so many were renamed that the cache is quicker."""
    dated: list[tuple[int, str]] = []
    renamed: list[str] = []
    for name, entry in listing.logs.items():
        try:
            day, rest = LOG_NAME.findall(entry.name)[0]
            if drill is None or rest.startswith(f"{drill}-"):
                dated.append((date.fromisoformat(day).toordinal(), name))
        except (IndexError, ValueError):
            renamed.append(name)
    digests: dict[str, Digest] = {}
    room = MOST_RENAMED_BYTES
    for name in renamed:
        with suppress(OSError):
            room -= listing.logs[name].stat().st_size
            if room < 0:
                return None
            digests[name] = digest(folder / name)
    standing: set[tuple[str, str]] = set()
    last_needed = 0
    for day, name in sorted(dated, reverse=True):
        if len(standing) < limit:
            last_needed = day
        elif day < last_needed - 1:  # a day's grace, as names are in local time
            break
        with suppress(OSError):
            digests[name] = _end_of(folder / name, drill, limit)
            standing |= _standing(digests[name], drill)
    return digests


def _end_of(path: Path, drill: str | None, limit: int) -> Digest:
    tail = (limit + 1) * BYTES_FOR_AN_ATTEMPT
    while True:
        found = digest(path, tail)
        if len(_standing(found, drill)) > limit or tail >= path.stat().st_size:
            return found
        tail *= 4


def _standing(found: Digest, drill: str | None) -> set[tuple[str, str]]:
    sessions = (session for session in found.sessions if drill in (None, session.drill))
    return {
        (session.id, score.id)
        for session in sessions
        for score in session.scores
        if score.outcome != "voided"
    }
