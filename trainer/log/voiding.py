"""Take logged attempts out of the statistics, and put them back, by adding lines to their logs."""

from collections.abc import Sequence
from datetime import UTC, datetime, timedelta
from pathlib import Path

from msgspec.structs import asdict, replace

from trainer.core.errors import BadInput, Fault
from trainer.log.format import Amend, Void
from trainer.log.index import read_attempts
from trainer.log.reader import FROM_A_NEWER_VERSION, LoggedSession, Score, read_log
from trainer.log.writer import append_lines


def void(folder: Path, session: LoggedSession, scores: Sequence[Score], now: datetime) -> None:
    """Take these attempts out of every statistic, by adding lines to their log. `now` is in local time."""
    offset_min = (now.utcoffset() or timedelta()) // timedelta(minutes=1)
    at = now.astimezone(UTC)
    lines = [
        Void(id=score.id, at=at, utc_offset_min=offset_min, reason="spoilt", revision=score.revision + 1)
        for score in scores
    ]
    _add(folder, session, lines)


def restore(folder: Path, session: LoggedSession, scores: Sequence[Score]) -> None:
    """Put voided attempts back as they last stood."""
    attempts = {each.id: each for each in read_attempts(folder, session, scores, voided=True)}
    if len(attempts) < len(scores):
        raise BadInput(f"That hand's own line in {session.log} is damaged, so it cannot be put back.")
    lines = [replace(Amend(**asdict(attempts[each.id])), revision=each.revision + 1) for each in scores]
    _add(folder, session, lines)


def _add(folder: Path, session: LoggedSession, lines: Sequence[Void | Amend]) -> None:
    """Append each line to every copy of the log that has its attempt, so that any copy may be deleted."""
    unwritten, cause = {line.id for line in lines}, "it also holds a newer version's session"
    for name in session.copies:
        try:
            copy = read_log(folder / name)
            held = {score.id for each in copy.sessions for score in each.scores}
            if copy.problem != FROM_A_NEWER_VERSION:
                append_lines(folder / name, [line for line in lines if line.id in held])
                unwritten -= held
        except OSError as error:
            cause = error.strerror or str(error)
    if unwritten:
        raise Fault(f"{folder / session.log} could not be added to: {cause}. Check that you may write to it.")
