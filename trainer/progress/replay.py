"""Rebuild a logged session's questions, to go through them again."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from trainer.core.question import Question
from trainer.drills.records import Attempt, Session
from trainer.drills.retry import MISSED, ask_again
from trainer.progress.digest import Row, Sitting
from trainer.progress.kinds import known_drill
from trainer.progress.ledger import read_rows, read_session
from trainer.progress.wording import plain_name


class Replayed(NamedTuple):
    number: int
    row: Row
    attempt: Attempt | None = None  # None if it was voided
    question: Question | None = None  # None if this version cannot rebuild it
    remarks: tuple[str, ...] = ()

    @property
    def working(self) -> tuple[str, ...]:
        return self.question.working if self.question else ()


def replay(folder: Path, sitting: Sitting, missed_only: bool = False) -> Iterator[Replayed]:
    session = read_session(folder, sitting)
    numbers = {row.id: number for number, row in enumerate(sitting.rows, 1)}
    wanted = (row for row in sitting.rows if row.outcome in MISSED or not missed_only)
    for row, line in read_rows(folder, sitting, wanted):
        if isinstance(line, Attempt):
            yield Replayed(numbers[row.id], row, line, *_rebuild(session, line))
        else:
            yield Replayed(numbers[row.id], row)


def _rebuild(session: Session | None, attempt: Attempt) -> tuple[Question | None, tuple[str, ...]]:
    drill = known_drill(session.drill) if session else None
    named = (f"Slip: {plain_name(attempt.slip, drill.slip_names if drill else {})}.",) if attempt.slip else ()
    asked = ask_again(drill, attempt, session.convention.restore()) if session and drill else None
    if asked is None:
        return None, named
    question, judgement = asked
    if judgement is None:
        return question, named
    told = tuple(slip.sentence for slip in judgement.slips if slip.name == attempt.slip)
    notes = (note for note in judgement.notes if note not in question.working)
    return question, (*(told[:1] or named), *notes)
