"""Write one session's log."""

import os
from pathlib import Path

import msgspec

from trainer.core.errors import Fault
from trainer.drills.records import Line, Session

# Cards are a subclass of str, which msgspec leaves to this hook.
encode_line = msgspec.json.Encoder(enc_hook=str).encode


def log_name(session: Session) -> str:
    return f"{session.local_time:%Y-%m-%d-%H%M%S}-{session.drill}-{session.id}.jsonl"


class Journal:
    """Each session has a file to itself, so two drills at once cannot collide. No attempt, no file."""

    def __init__(self, folder: Path, session: Session) -> None:
        self.path = folder / log_name(session)
        self._unwritten = encode_line(session) + b"\n"

    @property
    def written(self) -> bool:
        return not self._unwritten

    def append(self, line: Line) -> None:
        """Returns only once the line is safely on disk."""
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            with self.path.open("ab") as log:
                log.write(self._unwritten + encode_line(line) + b"\n")
                log.flush()
                os.fsync(log.fileno())
        except OSError as error:
            raise Fault(
                f"Could not write the log in {self.path.parent}: {error.strerror}. Earlier attempts are "
                "safe. Free some space or choose another folder with --sessions."
            ) from error
        self._unwritten = b""
