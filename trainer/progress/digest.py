"""Boil a log down to the little that statistics need, so that 100,000 attempts load in a moment."""

import re
from collections.abc import Iterable
from datetime import date, datetime, timedelta, timezone
from functools import lru_cache
from pathlib import Path
from typing import Literal

import msgspec

from trainer.core.errors import BadInput
from trainer.drills.records import (
    Amend,
    AnswerForm,
    Attempt,
    DealSource,
    Input,
    Line,
    LoggedConvention,
    Outcome,
    Prompt,
    Session,
    Void,
)
from trainer.progress.logfile import LogReader

LOG_NAME = re.compile(r"(?P<started>\d{4}-\d\d-\d\d)-\d{6}-(?P<rest>.+)\.jsonl")
UNKNOWN = "unknown"
ANSWERED = ("right", "wrong")
TYPED = ("keys", "pipe")
_EPOCH = date(1970, 1, 1).toordinal()


class Row(msgspec.Struct, array_like=True, gc=False):
    """An attempt as it stands."""

    id: str
    offset: int  # of its line in the log
    at: float  # seconds since 1970
    day: int  # the user's own day, as an ordinal
    revision: int  # 0 as first logged, 1 amended, 2 voided
    outcome: Outcome | Literal["voided"]
    deal: DealSource = "listed"
    input: Input = "keys"
    form: AnswerForm = "plain"
    start_ms: int = 0
    end_ms: int = 0
    choose_ms: int | None = None
    slip: str | None = None
    other_log: str | None = None  # set if only another copy of the session has this line


class Sitting(msgspec.Struct, array_like=True, gc=False):
    """A session and its attempts, oldest first. Its convention is unknown if its first line is damaged."""

    id: str
    at: float
    utc_offset_min: int
    drill: str
    prompt: Prompt = "screen"
    convention_key: str = UNKNOWN
    convention: str = "unknown convention"
    simulated: bool = False
    offset: int | None = None  # of its first line in the log
    rows: list[Row] = []
    lines: int = 0
    # These two depend on the other files, so they are filled in on loading.
    log: str = ""  # its path within the folder
    number: int = 0  # from 1, the oldest

    @property
    def local_time(self) -> datetime:
        return datetime.fromtimestamp(self.at, timezone(timedelta(minutes=self.utc_offset_min)))


class Digest(msgspec.Struct, array_like=True, gc=False):
    sittings: list[Sitting]
    problem: str | None


def digest(path: Path, tail: int | None = None) -> Digest:
    """Logs that were joined end to end give several sittings."""
    sittings: list[Sitting] = []
    with path.open("rb") as log:
        reader = LogReader(log, tail)
        for offset, record in reader:
            if isinstance(record, Session):
                sittings.append(sitting_of(record, offset))
                continue
            if not sittings:
                sittings.append(_headless(record))
            sittings[-1].rows.append(row_of(record, offset))
    for sitting in sittings:
        sitting.lines = len(sitting.rows)
        sitting.rows = settle(sitting.rows)
    return Digest([sitting for sitting in sittings if sitting.rows], reader.problem)


def settle(rows: Iterable[Row]) -> list[Row]:
    """One row for each attempt: the most revised, and of those the last."""
    latest: dict[str, Row] = {}
    for row in rows:
        if row.revision >= latest.get(row.id, row).revision:
            latest[row.id] = row
    settled = list(latest.values())
    # A skip has no form of its own, but must count against the averages of the answers around it.
    like = next((row for row in settled if row.outcome in ANSWERED), None)
    for row in settled:
        if row.outcome in ANSWERED:
            like = row
        elif like:
            row.input, row.form = like.input, like.form
    return settled


def row_of(line: Attempt | Void, offset: int = 0) -> Row:
    at = line.at.timestamp()
    day = _EPOCH + int(at + line.utc_offset_min * 60) // 86_400
    if isinstance(line, Void):
        return Row(line.id, offset, at, day, 2, "voided")
    how = line.outcome, line.deal, line.input, line.form
    times = line.start_ms, line.end_ms, line.choose_ms
    return Row(line.id, offset, at, day, int(isinstance(line, Amend)), *how, *times, line.slip)


def sitting_of(session: Session, offset: int = 0) -> Sitting:
    start = session.id, session.at.timestamp(), session.utc_offset_min, session.drill, session.prompt
    return Sitting(*start, *_identify(session.convention), session.simulated, offset)


def _headless(first: Line) -> Sitting:
    return Sitting(f"{UNKNOWN}-{first.id}", first.at.timestamp(), first.utc_offset_min, UNKNOWN)


@lru_cache(maxsize=64)
def _identify(logged: LoggedConvention) -> tuple[str, str]:
    try:
        convention = logged.restore()
    except BadInput:
        return UNKNOWN, "unknown convention"
    return convention.key, convention.describe()
