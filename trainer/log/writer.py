"""Write logs, which are only ever added to."""

import errno
import os
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryFile

import msgspec

from trainer.core.errors import BadInput, Fault
from trainer.log.format import Line, Session

NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)

# Cards are a subclass of str, which msgspec leaves to this hook.
encode_line = msgspec.json.Encoder(enc_hook=str).encode


def log_name(session: Session) -> str:
    return f"{session.local_time:%Y-%m-%d-%H%M%S}-{session.drill}-{session.id}.jsonl"


def check_folder(folder: Path) -> None:
    """Find out before the first hand, and not after it, that nothing can be logged."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with TemporaryFile(dir=folder) as probe:
            probe.write(b"\n")
    except OSError as error:
        if error.errno in NO_ROOM:
            raise _no_log(folder, error) from error
        cause = "it is not a folder" if isinstance(error, FileExistsError) else error.strerror
        raise BadInput(f"Cannot keep logs in {folder}: {cause}. Choose a folder with --sessions.") from error


class LogWriter:
    """Appends a session's lines to a file of its own, which is created with the first attempt."""

    def __init__(self, folder: Path, session: Session) -> None:
        self.path = folder / log_name(session)
        self._session = session

    @property
    def written(self) -> bool:
        return self.path.exists()

    def append(self, line: Line) -> None:
        """Returns only once the line is safely on disk. One that doesn't fit leaves no trace."""
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            append_lines(self.path, [line], self._session)
        except OSError as error:
            raise _no_log(self.path.parent, error) from error


def append_lines(path: Path, lines: Sequence[Line], first: Line | None = None) -> None:
    """Add all of these lines or none, and wait until they are on disk. A new log starts with `first`."""
    size = None
    try:
        with path.open("a+b") as log:
            size = log.tell()
            log.seek(max(0, size - 1))
            unfinished = log.read(1) not in (b"", b"\n")  # as after a power cut
            every = [first, *lines] if first and not size else lines
            log.write(b"\n" * unfinished + b"".join(encode_line(line) + b"\n" for line in every))
            log.flush()
            os.fsync(log.fileno())
    except OSError:
        with suppress(OSError):
            if size:
                os.truncate(path, size)
            elif size == 0:
                path.unlink()
        raise


def _no_log(folder: Path, error: OSError) -> Fault:
    cure = "Free some space, or choose" if error.errno in NO_ROOM else "Choose"
    return Fault(
        f"Could not write the log in {folder}: {error.strerror}. Earlier attempts are safe. "
        f"{cure} another folder with --sessions."
    )
