"""Keep each log's digest until the log changes. The cache may be deleted, damaged or unwritable."""

import os
import zlib
from contextlib import suppress
from pathlib import Path
from tempfile import NamedTemporaryFile

import msgspec

from trainer import __version__
from trainer.drills.records import FORMAT_VERSION
from trainer.progress.digest import Digest, Row, Sitting, digest
from trainer.progress.folder import Listing, unreadable

Stamp = tuple[int, int, int]
Stored = dict[bytes, tuple[Stamp, Digest]]

# Starting the checksum from this makes a cache of any other layout or version look damaged.
_LAYOUT = zlib.crc32(
    repr((__version__, FORMAT_VERSION, Row.__struct_fields__, Sitting.__struct_fields__)).encode()
)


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
