"""Every session in a folder, each counted once however many copies there are."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import groupby
from operator import attrgetter
from pathlib import Path
from typing import NamedTuple

from trainer.drills.records import Attempt, Entry, Session
from trainer.progress.cache import cached_digests
from trainer.progress.digest import UNKNOWN, Digest, Row, Sitting, settle
from trainer.progress.folder import Listing, list_logs
from trainer.progress.logfile import LONGEST_LINE, Record, parse_line


class Ledger(NamedTuple):
    sittings: list[Sitting]  # oldest first
    problems: list[str]  # a sentence for each file or line that was passed over


def load_ledger(folder: Path, cache: Path, listing: Listing | None = None) -> Ledger:
    listing = listing or list_logs(folder)
    digests = cached_digests(folder, listing, cache)
    damage = sorted(f"{name} {each.problem}" for name, each in digests.items() if each.problem)
    return Ledger(merge(digests), damage + listing.problems)


def merge(digests: Mapping[str, Digest]) -> list[Sitting]:
    """Oldest first."""
    found: dict[str, Sitting] = {}
    for name, each in digests.items():
        for sitting in each.sittings:
            sitting.log = name
            copy = found.get(sitting.id)
            found[sitting.id] = _union(copy, sitting) if copy else sitting
    sittings = sorted(found.values(), key=attrgetter("at", "id"))
    headless = [sitting for sitting in sittings if sitting.offset is None]
    if headless:  # with no session id to go by, a sound copy is known by its attempts
        sound = {(row.id, row.at) for each in sittings if each.offset is not None for row in each.rows}
        copies = {each.id for each in headless if any((row.id, row.at) in sound for row in each.rows)}
        sittings = [sitting for sitting in sittings if sitting.id not in copies]
    for number, sitting in enumerate(sittings, 1):
        sitting.number = number
    return sittings


def _union(one: Sitting, other: Sitting) -> Sitting:
    """Copies differ if one was taken mid-session, or if either is damaged."""
    lesser, fuller = sorted((one, other), key=attrgetter("lines"))
    if lesser.rows != fuller.rows:
        for row in lesser.rows:
            row.other_log = row.other_log or lesser.log
        fuller.rows = sorted(settle(lesser.rows + fuller.rows), key=attrgetter("at"))
    return fuller


def read_rows(folder: Path, sitting: Sitting, rows: Iterable[Row]) -> Iterator[tuple[Row, Record]]:
    """Go back to the log for the whole of each row's line."""
    for name, group in groupby(rows, lambda row: row.other_log or sitting.log):
        wanted = list(group)
        records = _read_at(folder / name, (row.offset for row in wanted))
        for row, record in zip(wanted, records, strict=False):
            if record and record.id == row.id:
                yield row, record


def read_session(folder: Path, sitting: Sitting) -> Session | None:
    """None if its first line is too damaged to say which convention was in use."""
    if sitting.offset is None or sitting.convention_key == UNKNOWN:
        return None
    session = next(_read_at(folder / sitting.log, [sitting.offset]), None)
    return session if isinstance(session, Session) else None


def newest_entries(folder: Path, sittings: list[Sitting], limit: int) -> list[Entry]:
    """The last standing attempts of these sittings, in full and oldest first."""
    entries: list[Entry] = []
    for sitting in reversed(sittings):
        if len(entries) >= limit:
            break
        if session := read_session(folder, sitting):
            rows = [row for row in sitting.rows if row.outcome != "voided"][len(entries) - limit :]
            lines = read_rows(folder, sitting, rows)
            entries[:0] = [Entry(session, line) for _, line in lines if isinstance(line, Attempt)]
    return entries


def own_if_any(sittings: list[Sitting]) -> list[Sitting]:
    """Advice is about the user, not about a simulated learner whose logs were copied in."""
    own = (sitting for sitting in sittings if not sitting.simulated)
    return [sitting for sitting in own if any(row.outcome != "voided" for row in sitting.rows)] or sittings


def _read_at(path: Path, offsets: Iterable[int]) -> Iterator[Record | None]:
    try:
        with path.open("rb") as log:
            for offset in offsets:
                log.seek(offset)
                yield parse_line(log.readline(LONGEST_LINE))
    except OSError:  # removed since it was listed
        return
