"""All the figures that the statistics and the report show, each worked out only if it is asked for."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from trainer.drills.records import Entry
from trainer.drills.weakness import Weakness, weaknesses
from trainer.progress.categories import Category, by_category, known_drill
from trainer.progress.log_index import newest_entries, own_if_any
from trainer.progress.log_reader import LoggedSession, Score
from trainer.progress.records import RECORD_SIZES, best_average, latest_average, results
from trainer.progress.tally import Split, Tally, median, right_times, slip_counts
from trainer.progress.wording import counted, plain_name

LATELY_DAYS = 30
LATELY_HANDS = 100
RECENT_ATTEMPTS = 500  # as many as a drill looks back on


class Days(NamedTuple):
    hands: dict[date, int]  # oldest first
    streak: int  # still alive until a whole day is missed
    longest_streak: int

    @classmethod
    def of(cls, scores: Iterable[Score], today: date) -> "Days":
        hands = dict(sorted(Counter([score.day for score in scores if score.outcome != "voided"]).items()))
        streaks: dict[int, int] = {}
        for day in hands:
            streaks[day] = streaks.get(day - 1, 0) + 1
        # After a flight west, the last day logged can be tomorrow.
        current = max(streaks.get(today.toordinal() + shift, 0) for shift in (-1, 0, 1))
        by_date = {date.fromordinal(day): count for day, count in hands.items()}
        return cls(by_date, current, max(streaks.values(), default=0))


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

    category: Category
    convention: str | None
    scores: list[Score]

    @cached_property
    def tally(self) -> Tally:
        return Tally.of(self.scores)

    @cached_property
    def median_ms(self) -> float | None:
        return median(right_times(self.scores))

    @cached_property
    def lately(self) -> "Practice":
        return Practice(self.category, self.convention, self.scores[-LATELY_HANDS:])

    @cached_property
    def split(self) -> Split:
        """Of the latest hands, since where the time went a year ago is no help."""
        return Split.of(self.lately.scores)

    @cached_property
    def averages(self) -> list[Average]:
        """Only those that there are enough fresh random deals for."""
        times = results(self.scores)
        sizes = (size for size in RECORD_SIZES if size <= len(times))
        return [Average(size, latest_average(times, size), best_average(times, size)) for size in sizes]

    @cached_property
    def best_ms(self) -> float | None:
        return best_average(results(self.scores), 1)


@dataclass(frozen=True)
class Overview:
    folder: Path
    sessions: list[LoggedSession]
    today: date

    @cached_property
    def tally(self) -> Tally:
        return Tally.total(practice.tally for practice in self._every_practice)

    @cached_property
    def simulated(self) -> int:
        return sum(each.tally.attempts for each in self._every_practice if each.category.simulated)

    @cached_property
    def simulated_notice(self) -> str | None:
        count = sum(session.simulated for session in self.sessions)
        if count == len(self.sessions):
            return "Simulated: a program made these logs, not a person." if count else None
        mixed = f"The totals include {counted(count, 'simulated session')}, made by a program, not a person."
        return mixed if count else None

    @cached_property
    def days(self) -> Days:
        return Days.of(
            (score for session in own_if_any(self.sessions) for score in session.scores), self.today
        )

    @cached_property
    def practices(self) -> list[Practice]:
        """The user's own first, and of those, what they have practised most lately."""
        lately = max((each.scores[-1].day for each in self._every_practice), default=0) - LATELY_DAYS

        def prominence(practice: Practice) -> tuple[bool, bool, int, int]:
            recent = len([score for score in practice.scores if score.day > lately])
            by_a_person = practice.category.input in ("voice", "keys")
            return not practice.category.simulated, by_a_person, recent, len(practice.scores)

        practised = [each for each in self._every_practice if each.tally.voided < len(each.scores)]
        return sorted(practised, key=prominence, reverse=True)

    @cached_property
    def _every_practice(self) -> list[Practice]:
        conventions = {session.convention_key: session.convention for session in self.sessions}
        return [
            Practice(category, category.convention_key and conventions[category.convention_key], scores)
            for category, scores in by_category(self.sessions).items()
        ]

    def slips(self, drill: str) -> list[SlipCount]:
        """The commonest first."""
        known = known_drill(drill)
        counts = slip_counts(score for session in self._sessions_of(drill) for score in session.scores)
        return [SlipCount(slip, plain_name(slip, known.slip_names if known else {}), n) for slip, n in counts]

    def latest(self, drill: str | None, limit: int = RECENT_ATTEMPTS) -> list[Entry]:
        return newest_entries(self.folder, self._sessions_of(drill), limit)

    def weak_skills(self, drill: str) -> list[Weakness]:
        return weaknesses(self.latest(drill)) if known_drill(drill) else []

    def _sessions_of(self, drill: str | None) -> list[LoggedSession]:
        return [session for session in own_if_any(self.sessions) if drill in (None, session.drill)]
