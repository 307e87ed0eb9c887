"""Write one session's log."""

import errno
import os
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
        self._first_line = encode_line(session) + b"\n"

    @property
    def written(self) -> bool:
        return self.path.exists()

    def append(self, line: Line) -> None:
        """Returns only once the line is safely on disk. One that doesn't fit leaves no trace."""
        size = None
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            with self.path.open("ab") as log:
                size = log.tell()
                log.write((b"" if size else self._first_line) + encode_line(line) + b"\n")
                log.flush()
                os.fsync(log.fileno())
        except OSError as error:
            with suppress(OSError):
                if size:
                    os.truncate(self.path, size)
                elif size == 0:
                    self.path.unlink()
            raise _no_log(self.path.parent, error) from error


def _no_log(folder: Path, error: OSError) -> Fault:
    cure = "Free some space, or choose" if error.errno in NO_ROOM else "Choose"
    return Fault(
        f"Could not write the log in {folder}: {error.strerror}. Earlier attempts are safe. "
        f"{cure} another folder with --sessions."
    )
