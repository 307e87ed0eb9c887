"""Read one log, passing over whatever is damaged."""

import re
from codecs import BOM_UTF8
from collections.abc import Iterable, Iterator
from datetime import date, datetime, timedelta, timezone
from functools import lru_cache
from pathlib import Path
from typing import BinaryIO, Literal

import msgspec

from trainer.core.errors import BadInput
from trainer.drills.records import (
    ANSWERED,
    FORMAT_VERSION,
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

LONGEST_LINE = 1 << 20  # bytes
LONGEST_MS = 1 << 40
MOST_LINES_NAMED = 5
GIVE_UP_AFTER = 100  # lines, if none of them belongs in a log
MALFORMED = (msgspec.DecodeError, UnicodeDecodeError, RecursionError)

Record = Session | Attempt | Amend | Void
LOG_NAME = re.compile(r"(?P<started>\d{4}-\d\d-\d\d)-\d{6}-(?P<rest>.+)\.jsonl")
UNKNOWN = "unknown"
_EPOCH = date(1970, 1, 1).toordinal()


class _Versioned(msgspec.Struct):
    """All that a newer version's first line is sure to share with ours."""

    version: int


_decode_record = msgspec.json.Decoder(Record).decode
_decode_version = msgspec.json.Decoder(_Versioned).decode


def parse_line(line: bytes) -> Record | None:
    try:
        record: Record = _decode_record(line.removeprefix(BOM_UTF8))
    except MALFORMED:
        return None
    return record if _is_possible(record) else None


def _is_possible(record: Record) -> bool:
    if record.at.tzinfo is None or not 1970 <= record.at.year < 9000 or abs(record.utc_offset_min) >= 24 * 60:
        return False
    if isinstance(record, Attempt):
        times = record.start_ms, record.end_ms, record.choose_ms or 0
        return min(times) > -LONGEST_MS and max(times) < LONGEST_MS and record.end_ms >= 0
    return not isinstance(record, Session) or record.version <= FORMAT_VERSION


def _is_newer(line: bytes) -> bool:
    try:
        return _decode_version(line.removeprefix(BOM_UTF8)).version > FORMAT_VERSION
    except MALFORMED:
        return False


class LogReader:
    """Yields each sound line with its offset in the file. Afterwards, `problem` says what was passed over.

    With `tail`, only the first line and about that many bytes at the end are read.
    """

    def __init__(self, log: BinaryIO, tail: int | None = None) -> None:
        self._log, self._tail = log, tail
        self._damaged: list[int] = []
        self._any_sound = self._newer = False

    def __iter__(self) -> Iterator[tuple[int, Record]]:
        passing_over = False
        for number, (offset, line) in enumerate(self._lines(), 1):
            record = parse_line(line)
            if record is None and _is_newer(line):
                self._newer = passing_over = True
            elif isinstance(record, Session):
                passing_over = False
            if passing_over or line.isspace():
                continue
            if record:
                self._any_sound = True
                yield offset, record
                continue
            self._damaged.append(number)
            if number >= GIVE_UP_AFTER and not self._any_sound:
                return

    def _lines(self) -> Iterator[tuple[int, bytes]]:
        size = self._log.seek(0, 2)
        offset = self._log.seek(0)
        while line := self._log.readline(LONGEST_LINE):
            yield offset, line
            offset += len(line)
            if self._tail and offset < size - self._tail:
                offset = self._log.seek(size - self._tail) + len(self._log.readline(LONGEST_LINE))

    @property
    def problem(self) -> str | None:
        """The rest of a sentence that starts with the file's name."""
        if self._newer:
            return "is from a newer version, so it was left alone. Update the trainer to read it."
        if not self._any_sound:
            return "is not a log, so it was passed over." if self._damaged else None
        if len(self._damaged) > 1:
            named, more = self._damaged[:MOST_LINES_NAMED], len(self._damaged) - MOST_LINES_NAMED
            lines = ", ".join(map(str, named)) + (f" and {more:,} more" if more > 0 else "")
            return f"has damaged lines ({lines}), which were passed over."
        return f"has a damaged line ({self._damaged[0]}), which was passed over." if self._damaged else None


class Score(msgspec.Struct, array_like=True, gc=False):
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


class LoggedSession(msgspec.Struct, array_like=True, gc=False):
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
    scores: list[Score] = []
    lines: int = 0
    # These two depend on the other files, so they are filled in on loading.
    log: str = ""  # its path within the folder
    number: int = 0  # from 1, the oldest

    @property
    def local_time(self) -> datetime:
        return datetime.fromtimestamp(self.at, timezone(timedelta(minutes=self.utc_offset_min)))


class Digest(msgspec.Struct, array_like=True, gc=False):
    sessions: list[LoggedSession]
    problem: str | None


def digest(path: Path, tail: int | None = None) -> Digest:
    """Logs that were joined end to end give several sessions."""
    sessions: list[LoggedSession] = []
    with path.open("rb") as log:
        reader = LogReader(log, tail)
        for offset, record in reader:
            if isinstance(record, Session):
                sessions.append(session_of(record, offset))
                continue
            if not sessions:
                sessions.append(_headless(record))
            sessions[-1].scores.append(score_of(record, offset))
    for session in sessions:
        session.lines = len(session.scores)
        session.scores = settle(session.scores)
    return Digest([session for session in sessions if session.scores], reader.problem)


def settle(scores: Iterable[Score]) -> list[Score]:
    """One score for each attempt: the most revised, and of those the last."""
    latest: dict[str, Score] = {}
    for score in scores:
        if score.revision >= latest.get(score.id, score).revision:
            latest[score.id] = score
    settled = list(latest.values())
    # A skip has no form of its own, but must count against the averages of the answers around it.
    like = next((score for score in settled if score.outcome in ANSWERED), None)
    for score in settled:
        if score.outcome in ANSWERED:
            like = score
        elif like:
            score.input, score.form = like.input, like.form
    return settled


def score_of(line: Attempt | Void, offset: int = 0) -> Score:
    at = line.at.timestamp()
    day = _EPOCH + int(at + line.utc_offset_min * 60) // 86_400
    if isinstance(line, Void):
        return Score(line.id, offset, at, day, 2, "voided")
    how = line.outcome, line.deal, line.input, line.form
    times = line.start_ms, line.end_ms, line.choose_ms
    return Score(line.id, offset, at, day, int(isinstance(line, Amend)), *how, *times, line.slip)


def session_of(head: Session, offset: int = 0) -> LoggedSession:
    start = head.id, head.at.timestamp(), head.utc_offset_min, head.drill, head.prompt
    return LoggedSession(*start, *_identify(head.convention), head.simulated, offset)


def _headless(first: Line) -> LoggedSession:
    return LoggedSession(f"{UNKNOWN}-{first.id}", first.at.timestamp(), first.utc_offset_min, UNKNOWN)


@lru_cache(maxsize=64)
def _identify(logged: LoggedConvention) -> tuple[str, str]:
    try:
        convention = logged.restore()
    except BadInput:
        return UNKNOWN, "unknown convention"
    return convention.key, convention.describe()
