"""All the figures that the statistics and the report show, each worked out only if it is asked for."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from functools import cached_property
from math import inf
from pathlib import Path
from typing import NamedTuple

from trainer.coaching.retry import known_drill
from trainer.coaching.weakness import Weakness, weaknesses
from trainer.log.format import UNKNOWN, Entry
from trainer.log.index import newest_entries, own_sessions
from trainer.log.reader import LoggedSession, Score
from trainer.progress.categories import Category, by_category
from trainer.progress.records import BY_A_PERSON, RECORD_SIZES, best_average, latest_average, results
from trainer.progress.tally import Split, Tally, median, right_times, slip_counts
from trainer.progress.trend import Trend, trend
from trainer.progress.wording import counted, plain_name

DATE_LINE_JUMP_MIN = 12 * 60
LATELY_DAYS = 30
LATELY_HANDS = 100
RECENT_ATTEMPTS = 500  # as many as a drill looks back on


class Days(NamedTuple):
    hands: dict[date, int]  # oldest first
    streak: int  # still alive until a whole day is missed
    longest_streak: int

    @classmethod
    def of(cls, sessions: list[LoggedSession], now: datetime) -> "Days":
        """A date that a flight across the date line skipped is not missed. Days yet to come don't count."""
        today, moment = now.toordinal(), now.timestamp()
        scores = (score for session in sessions for score in session.scores if score.outcome != "voided")
        hands = Counter([score.day for score in scores if score.day <= today or score.at <= moment])
        offsets: dict[int, list[int]] = defaultdict(list)  # from UTC, of the clocks in use on each day
        offsets[today].append((now.utcoffset() or timedelta()) // timedelta(minutes=1))
        for session in sessions:
            for day in {session.scores[0].day, session.scores[-1].day}:
                offsets[day].append(session.utc_offset_min)
        streaks: dict[int, int] = {}

        def leading_up_to(day: int) -> int:
            jump = max(offsets[day], default=-inf) - min(offsets[day - 2], default=inf)
            return streaks.get(day - 1) or (streaks.get(day - 2, 0) if jump > DATE_LINE_JUMP_MIN else 0)

        for day in sorted(hands):
            streaks[day] = leading_up_to(day) + 1
        # After a flight west, the last day logged can be tomorrow.
        current = max(leading_up_to(today), streaks.get(today, 0), streaks.get(today + 1, 0))
        by_date = {date.fromordinal(day): hands[day] for day in streaks}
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
        times = self._results
        sizes = (size for size in RECORD_SIZES if size <= len(times))
        return [Average(size, latest_average(times, size), best_average(times, size)) for size in sizes]

    @cached_property
    def best_ms(self) -> float | None:
        return best_average(self._results, 1)

    @cached_property
    def _results(self) -> list[float]:
        """Nothing sets a record if damage has hidden what was being practised."""
        return [] if self.category.convention_key == UNKNOWN else results(self.scores)


@dataclass(frozen=True)
class Overview:
    folder: Path
    sessions: list[LoggedSession]
    now: datetime  # by the user's own clock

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
        return Days.of(own_sessions(self.sessions), self.now)

    @cached_property
    def practices(self) -> list[Practice]:
        """The user's own first, and of those, what they have practised most lately."""
        last = max(self.days.hands, default=self.now).toordinal()
        lately = last - LATELY_DAYS

        def prominence(practice: Practice) -> tuple[bool, bool, int, int]:
            recent = len([score for score in practice.scores if lately < score.day <= last])
            by_a_person = practice.category.input in BY_A_PERSON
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
        counts = slip_counts(
            score for session in own_sessions(self.sessions, drill) for score in session.scores
        )
        return [SlipCount(slip, plain_name(slip, known.slip_names if known else {}), n) for slip, n in counts]

    def latest(self, drill: str | None, limit: int = RECENT_ATTEMPTS) -> list[Entry]:
        return newest_entries(self.folder, own_sessions(self.sessions, drill), limit)

    def weak_skills(self, drill: str) -> list[Weakness]:
        return weaknesses(self.latest(drill)) if known_drill(drill) else []

    def trend(self, practice: Practice, most: int) -> Trend:
        """Leaves out days yet to come, which would squeeze the others into a corner."""
        tomorrow = self.now.toordinal() + 1
        return trend([score for score in practice.scores if score.day <= tomorrow], most)
