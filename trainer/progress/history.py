"""The latest attempts, found without reading all the logs."""

from contextlib import suppress
from datetime import date
from pathlib import Path

from trainer.drills.records import Entry
from trainer.progress.digest import LOG_NAME, Digest, digest
from trainer.progress.folder import Listing, list_logs
from trainer.progress.ledger import load_ledger, merge, newest_entries, own_if_any

BYTES_FOR_AN_ATTEMPT = 1000  # usually enough
MOST_RENAMED_BYTES = 2_000_000


def recent(folder: Path, cache: Path, drill: str | None, limit: int) -> list[Entry]:
    """The newest standing attempts, oldest first. Damage is passed over in silence."""
    listing = list_logs(folder)
    digests = _newest_digests(folder, listing, drill, limit)
    sittings = load_ledger(folder, cache, listing).sittings if digests is None else merge(digests)
    return newest_entries(
        folder, own_if_any([each for each in sittings if drill in (None, each.drill)]), limit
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
    sittings = (sitting for sitting in found.sittings if drill in (None, sitting.drill))
    return {(sitting.id, row.id) for sitting in sittings for row in sitting.rows if row.outcome != "voided"}
