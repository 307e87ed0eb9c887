"""Announce a personal best when it happens."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from threading import Thread
from typing import NamedTuple

from trainer.core.question import Judgement
from trainer.drills.advice import Adviser, Remark
from trainer.drills.records import Attempt, Session
from trainer.progress.averages import RECORD_SIZES, best_average, latest_average, results
from trainer.progress.digest import row_of, settle, sitting_of
from trainer.progress.kinds import Kind, by_kind, kind_of
from trainer.progress.wording import seconds, spoken_seconds

PATIENCE_S = 0.1  # the longest that a drill waits for the logs, once


class Past(NamedTuple):
    """What earlier sessions leave to beat, for one kind of practice."""

    bests: dict[int, float | None]  # by the size of the average
    latest: list[float]  # averages run on from one session to the next


def best_adviser(folder: Path, cache: Path, session: Session) -> Adviser:
    return BestAdviser(folder, cache, session)


class BestAdviser:
    """Reads the logs in the background, starting after the first answer that could be a record.

    If they take long to read, a record set meanwhile is announced a hand late.
    """

    def __init__(self, folder: Path, cache: Path, session: Session) -> None:
        self._session = session
        self._past: dict[Kind, Past] | None = None
        self._waiting: list[str] = []  # ids of the attempts not yet compared
        self.reading = Thread(target=self._read_past, args=(folder, cache), daemon=True)

    def __call__(self, attempts: Sequence[Attempt], judgement: Judgement) -> list[Remark]:
        if not attempts or not results([row_of(attempts[-1])]):
            return []
        self._waiting.append(attempts[-1].id)
        if self.reading.ident is None:
            self.reading.start()
            self.reading.join(PATIENCE_S)
        if self._past is None:
            return []
        waiting, self._waiting = self._waiting, []
        return [
            remark
            for count, attempt in enumerate(attempts, 1)
            if attempt.id in waiting
            for remark in self._compare(self._past, attempts[:count], late=count < len(attempts))
        ]

    def _read_past(self, folder: Path, cache: Path) -> None:
        from trainer.progress.ledger import load_ledger  # here, so that the drill starts without it

        this = self._session
        sittings = load_ledger(folder, cache).sittings
        past = {}
        for kind, rows in by_kind(s for s in sittings if s.drill == this.drill and s.id != this.id).items():
            times = results(rows)
            bests = {size: best_average(times, size) for size in RECORD_SIZES}
            past[kind] = Past(bests, times[-max(RECORD_SIZES) :])
        self._past = past

    def _compare(self, pasts: dict[Kind, Past], attempts: Sequence[Attempt], late: bool) -> Iterator[Remark]:
        sitting = sitting_of(self._session)
        sitting.rows = settle(map(row_of, attempts))
        kind = kind_of(sitting, sitting.rows[-1])
        past = pasts.get(kind, Past({}, []))
        times = past.latest + results(by_kind([sitting])[kind])
        beaten = []
        for size in RECORD_SIZES:
            earlier = [best for best in (past.bests.get(size), best_average(times[:-1], size)) if best]
            now = latest_average(times, size)
            # A gain too small to show would read as a mistake.
            if earlier and now and now < min(earlier) and seconds(now, 2) != seconds(min(earlier), 2):
                beaten.append((f" average of {size}" if size > 1 else "", now, min(earlier)))
        when = " on an earlier hand" if late else ""
        for place, (what, now, before) in enumerate(beaten):
            text = f"Personal best{what}{when}: {seconds(now, 2)}, down from {seconds(before, 2)}."
            spoken = f"Personal best{what}{when}, {spoken_seconds(now)}."
            yield Remark(text, "" if place else spoken, kind="best")
