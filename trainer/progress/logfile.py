"""Read the lines of one log, passing over whatever is damaged. Nothing here writes."""

from codecs import BOM_UTF8
from collections.abc import Iterator
from typing import BinaryIO

import msgspec

from trainer.drills.records import FORMAT_VERSION, Amend, Attempt, Session, Void

LONGEST_LINE = 1 << 20  # bytes
LONGEST_MS = 1 << 40
MOST_LINES_NAMED = 5
GIVE_UP_AFTER = 100  # lines, if none of them belongs in a log
MALFORMED = (msgspec.DecodeError, UnicodeDecodeError, RecursionError)

Record = Session | Attempt | Amend | Void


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
