"""Every attempt as a row of CSV."""

import csv
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TextIO

from trainer.drills.records import Attempt
from trainer.progress.digest import ANSWERED, Sitting
from trainer.progress.kinds import uses_convention
from trainer.progress.ledger import read_rows
from trainer.progress.wording import as_labels

COLUMNS = (
    *("date", "time", "session", "drill", "hand", "hidden", "answer", "outcome", "slip"),
    *("seconds", "thinking", "answering", "choosing", "ordering"),
    *("skills", "deal", "input", "prompt", "form", "convention", "simulated"),
)
FORMULA_STARTS = ("=", "+", "-", "@")
# Without the byte order mark, Excel garbles the suits.
SIGNATURE = f"\ufeff{','.join(COLUMNS)}\r\n"


def write_csv(stream: TextIO, folder: Path, sittings: Sequence[Sitting]) -> int:
    """Returns how many attempts were written. Voided ones are left out, as in every statistic."""
    writer = csv.writer(stream)
    stream.write(SIGNATURE)
    count = 0
    for sitting in sittings:
        for _, line in read_rows(folder, sitting, sitting.rows):
            if isinstance(line, Attempt):
                writer.writerow(_cells(sitting, line))
                count += 1
    return count


def _cells(sitting: Sitting, attempt: Attempt) -> Iterator[object]:
    reply = attempt.reply()
    hidden, answer = (reply.hidden or "", reply.items) if reply else ("", ())
    yield from f"{attempt.local_time:%Y-%m-%d %H:%M:%S}".split()
    yield sitting.number
    words = sitting.drill, as_labels(attempt.hand), as_labels([hidden]), as_labels(answer), attempt.outcome
    yield from map(_as_text, (*words, attempt.slip or ""))
    yield from ("" if ms is None else ms / 1000 for ms in _times(attempt))
    convention = sitting.convention if uses_convention(sitting.drill) else ""
    how = " ".join(attempt.skills), attempt.deal, attempt.input, sitting.prompt, attempt.form, convention
    yield from map(_as_text, how)
    yield "simulated" if sitting.simulated else ""


def _times(attempt: Attempt) -> tuple[int | None, ...]:
    if attempt.outcome not in ANSWERED:
        return (None,) * 5
    start, end, choose = attempt.start_ms, attempt.end_ms, attempt.choose_ms
    return end, start, end - start, choose, None if choose is None else end - choose


def _as_text(cell: str) -> str:
    """A spreadsheet would run a cell that looks like a formula."""
    return f"'{cell}" if cell.lstrip().startswith(FORMULA_STARTS) else cell
