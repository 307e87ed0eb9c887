"""All the figures that the statistics and the report show, each worked out only if it is asked for."""

from dataclasses import dataclass
from datetime import date
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from trainer.drills.records import Entry
from trainer.drills.weakness import Weakness, weaknesses
from trainer.progress.averages import RECORD_SIZES, best_average, latest_average, results
from trainer.progress.days import Days
from trainer.progress.digest import Row, Sitting
from trainer.progress.kinds import Kind, by_kind, known_drill
from trainer.progress.ledger import newest_entries, own_if_any
from trainer.progress.tally import Split, Tally, median, right_times, slip_counts
from trainer.progress.wording import counted, plain_name

LATELY_DAYS = 30
LATELY_HANDS = 100
RECENT_ATTEMPTS = 500  # as many as a drill looks back on


class Average(NamedTuple):
    size: int
    latest_ms: float | None
    best_ms: float | None

    @property
    def name(self) -> str:
        return "Single" if self.size == 1 else f"Average of {self.size}"


class SlipCount(NamedTuple):
    slip: str
    name: str
    times: int


@dataclass(frozen=True)
class Practice:
    """The attempts of one kind, which can fairly be compared."""

    kind: Kind
    convention: str | None
    rows: list[Row]

    @cached_property
    def tally(self) -> Tally:
        return Tally.of(self.rows)

    @cached_property
    def median_ms(self) -> float | None:
        return median(right_times(self.rows))

    @cached_property
    def lately(self) -> "Practice":
        return Practice(self.kind, self.convention, self.rows[-LATELY_HANDS:])

    @cached_property
    def split(self) -> Split:
        """Of the latest hands, since where the time went a year ago is no help."""
        return Split.of(self.lately.rows)

    @cached_property
    def averages(self) -> list[Average]:
        """Only those that there are enough fresh random deals for."""
        times = results(self.rows)
        sizes = (size for size in RECORD_SIZES if size <= len(times))
        return [Average(size, latest_average(times, size), best_average(times, size)) for size in sizes]

    @cached_property
    def best_ms(self) -> float | None:
        return best_average(results(self.rows), 1)


@dataclass(frozen=True)
class Overview:
    folder: Path
    sittings: list[Sitting]
    today: date

    @cached_property
    def tally(self) -> Tally:
        return Tally.total(practice.tally for practice in self._every_practice)

    @cached_property
    def simulated(self) -> int:
        return sum(each.tally.attempts for each in self._every_practice if each.kind.simulated)

    @cached_property
    def simulated_notice(self) -> str | None:
        sessions = sum(sitting.simulated for sitting in self.sittings)
        if sessions == len(self.sittings):
            return "Simulated: a program made these logs, not a person." if sessions else None
        mixed = (
            f"The totals include {counted(sessions, 'simulated session')}, made by a program, not a person."
        )
        return mixed if sessions else None

    @cached_property
    def days(self) -> Days:
        return Days.of((row for sitting in own_if_any(self.sittings) for row in sitting.rows), self.today)

    @cached_property
    def practices(self) -> list[Practice]:
        """The user's own first, and of those, what they have practised most lately."""
        lately = max((each.rows[-1].day for each in self._every_practice), default=0) - LATELY_DAYS

        def prominence(practice: Practice) -> tuple[bool, bool, int, int]:
            recent = len([row for row in practice.rows if row.day > lately])
            by_a_person = practice.kind.input in ("voice", "keys")
            return not practice.kind.simulated, by_a_person, recent, len(practice.rows)

        practised = [each for each in self._every_practice if each.tally.voided < len(each.rows)]
        return sorted(practised, key=prominence, reverse=True)

    @cached_property
    def _every_practice(self) -> list[Practice]:
        conventions = {sitting.convention_key: sitting.convention for sitting in self.sittings}
        return [
            Practice(kind, kind.convention_key and conventions[kind.convention_key], rows)
            for kind, rows in by_kind(self.sittings).items()
        ]

    def slips(self, drill: str) -> list[SlipCount]:
        """The commonest first."""
        known = known_drill(drill)
        counts = slip_counts(row for sitting in self._sittings_of(drill) for row in sitting.rows)
        return [SlipCount(slip, plain_name(slip, known.slip_names if known else {}), n) for slip, n in counts]

    def latest(self, drill: str | None, limit: int = RECENT_ATTEMPTS) -> list[Entry]:
        return newest_entries(self.folder, self._sittings_of(drill), limit)

    def weak_skills(self, drill: str) -> list[Weakness]:
        return weaknesses(self.latest(drill)) if known_drill(drill) else []

    def _sittings_of(self, drill: str | None) -> list[Sitting]:
        return [sitting for sitting in own_if_any(self.sittings) if drill in (None, sitting.drill)]
