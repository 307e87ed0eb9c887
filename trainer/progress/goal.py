"""How near a person is to their goal, and whether they will get there in time."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from math import inf

from trainer.coaching.learner import Learner
from trainer.core.wording import counted
from trainer.files.people import READY_HANDS, READY_OF, Goal
from trainer.log.reader import LoggedSession, Score
from trainer.progress.categories import timing_of
from trainer.progress.forecast import DAYS_FITTED, FEWEST_DAYS, FEWEST_RIGHT, Forecast, forecast
from trainer.progress.records import counts, result
from trainer.progress.wording import day_name, percent, seconds

PACE_DAYS = 14  # the latest, which show how often they practise
LONGEST_AHEAD = 120  # days of practice; by then any gain has faded
STALE_DAYS = 7
OUTLOOKS = {"likely": 0.75, "uncertain": 0.25, "unlikely": 0.0}  # the least chance for each
OUTLOOK_WORDS = {
    "likely": "you will probably be ready in time",
    "uncertain": "it could go either way",
    "unlikely": "you will probably not be ready in time",
}
FRESH = "dealt at random, and answered by voice or at the keyboard with no hint"
TASKS = {"hider": "hiding", "guesser": "guessing"}


@dataclass(frozen=True)
class Readiness:
    """For one side of the trick."""

    goal: Goal
    side: str
    drill: str
    timing: str  # see `timing_of`
    fresh: list[Score]  # oldest first
    today: date

    @property
    def goal_ms(self) -> float:
        return self.goal.seconds * 1000

    @cached_property
    def latest(self) -> list[str]:
        """Each of the hands that decide readiness: "good", "slow" or "missed"."""
        return [self._mark(score) for score in self.fresh[-READY_OF:]]

    @property
    def good(self) -> int:
        return self.latest.count("good")

    @property
    def ready(self) -> bool:
        return len(self.latest) == READY_OF and self.good >= READY_HANDS

    @cached_property
    def days(self) -> dict[int, list[float]]:
        """Each day's results, by its ordinal, oldest first."""
        days: dict[int, list[float]] = defaultdict(list)
        for score in self.fresh:
            if score.day <= self.today.toordinal() + 1:  # After a flight west, a day logged can be tomorrow.
                days[min(score.day, self.today.toordinal())].append(result(score))
        return dict(sorted(days.items()))

    @cached_property
    def pace(self) -> float:
        """The share of recent days with practice. Today is not yet a day missed."""
        last = self.today.toordinal() - (self.today.toordinal() not in self.days)
        first = max(last - PACE_DAYS + 1, min(self.days, default=last))
        return sum(day >= first for day in self.days) / (last - first + 1)

    @cached_property
    def forecast(self) -> Forecast | None:
        if not self.goal.by or self.goal.by < self.today or not self.pace:
            return None
        days_left = (self.goal.by - self.today).days + (self.today.toordinal() not in self.days)
        ahead = min(max(1, round(days_left * self.pace)), LONGEST_AHEAD)
        return forecast(list(self.days.values()), ahead, self.goal_ms)

    @property
    def outlook(self) -> str:
        """One of `OUTLOOKS`, "ready" or "unknown"."""
        if self.ready or not self.forecast:
            return "ready" if self.ready else "unknown"
        return next(name for name, least in OUTLOOKS.items() if self.forecast.chance >= least)

    def standing(self) -> str:
        """The share of the latest hands that met the goal, in a sentence or two."""
        needed = f"Ready means {READY_HANDS} of the last {READY_OF}."
        if not self.latest:
            how = "timed by the stopwatch" if self.timing == "stopwatch" else f"of the {self.drill} drill"
            return f"No fresh hands {how} yet: {FRESH}. {needed}"
        tried, last_day = len(self.latest), date.fromordinal(self.fresh[-1].day)
        hands = f"last {tried} fresh hands" if tried == READY_OF else f"{counted(tried, 'fresh hand')} so far"
        share = (
            f"{self.good} of your {hands} ({percent(self.good, tried)}) "
            f"{'was' if 1 in (self.good, tried) else 'were'} right and within {self.goal.seconds:g} s"
        )
        others = {"too slow": self.latest.count("slow"), "missed": self.latest.count("missed")}
        rest = " and ".join(f"{count} {words}" for words, count in others.items() if count)
        stale = f" The last was on {day_name(last_day)}." * ((self.today - last_day).days > STALE_DAYS)
        share += f", with {rest}." if rest else "."
        return f"Ready: {share}{stale}" if self.ready else f"{share} {needed}{stale}"

    def prospects(self) -> list[str]:
        """Whether the trend gets there in time, and what is most in the way."""
        if self.ready or not self.latest or not self.goal.by or self.goal.by < self.today:
            return []
        if not self.pace:
            return [f"With no fresh hands in the last {PACE_DAYS} days, there is no trend to go by."]
        if not self.forecast:
            return [
                f"It is too early to see a trend. That takes {FEWEST_DAYS} days of practice, "
                f"and {FEWEST_RIGHT} right answers."
            ]
        chance, (low, high), needed_ms, share_right = self.forecast
        weekly = max(1, round(7 * self.pace))
        often = "every day" if weekly == 7 else f"{counted(weekly, 'day')} a week"
        times = (
            f"By then your usual time should be {low / 1000:.1f} to {seconds(high)}. Hands vary, so it "
            f"needs to be about {seconds(needed_ms)}."
        )
        accuracy = f"At this rate you will still miss about 1 hand in {1 / (1 - share_right):.0f}."
        return [
            f"Practising {often}, {OUTLOOK_WORDS[self.outlook]}: {_odds(chance)}.",
            times,
            *[accuracy] * (0.5 <= share_right < 0.9),
            *["Most hands are still missed, so put accuracy first."] * (share_right < 0.5),
        ]

    def as_json(self) -> dict[str, object]:
        return {
            "side": self.side,
            "drill": self.drill,
            "ready": self.ready,
            "hands": len(self.latest),
            "good": self.good,
            "outlook": self.outlook,
            "chance": self.forecast and round(self.forecast.chance, 2),
            "usual_ms": self.forecast and [round(ms) for ms in self.forecast.usual_ms],
        }

    def _mark(self, score: Score) -> str:
        if result(score) == inf:
            return "missed"
        return "good" if self.goal.is_met_by(True, score.end_ms) else "slow"


def readiness(learner: Learner) -> list[Readiness]:
    """How near the goal is, for each side that they play. Empty if they have no goal."""
    if not (goal := learner.goal):
        return []
    found = []
    for side, ladder in learner.ladders.items():
        timing = "stopwatch" if goal.stopwatch and side == "hider" else "answer"
        sessions = [each for each in learner.sessions_of(ladder.whole) if timing_of(each.prompt) == timing]
        fresh = _latest_fresh(sessions)
        found.append(Readiness(goal, side, ladder.whole, timing, fresh, learner.today))
    return found


def _latest_fresh(sessions: list[LoggedSession]) -> list[Score]:
    """The fresh hands of as many days as a forecast uses, oldest first."""
    fresh: list[Score] = []
    days: set[int] = set()
    for score in (score for each in reversed(sessions) for score in reversed(each.scores) if counts(score)):
        days.add(score.day)
        if len(days) > DAYS_FITTED:
            break
        fresh.append(score)
    return fresh[::-1]


def describe_goal(goal: Goal, today: date) -> tuple[str, str]:
    """Such as "5 seconds a hand" and "by 25 Jan 2027 (21 days to go)". The second may be empty."""
    what = f"{goal.seconds:g} second{'s' * (goal.seconds != 1)} a hand" + " on the stopwatch" * goal.stopwatch
    if not goal.by:
        return what, ""
    left = (goal.by - today).days
    when = "today" if not left else f"{counted(left, 'day')} to go" if left > 0 else "that day has passed"
    return what, f"by {day_name(goal.by)} ({when})"


def goal_json(goal: Goal | None, sides: list[Readiness]) -> dict[str, object]:
    return {
        "seconds": goal and (int(goal.seconds) if goal.seconds.is_integer() else goal.seconds),
        "by": goal and goal.by and goal.by.isoformat(),
        "ready": bool(sides) and all(side.ready for side in sides),
        "stopwatch": bool(goal and goal.stopwatch),
        "sides": [side.as_json() for side in sides],
    }


def _odds(chance: float) -> str:
    """A chance in words, to the nearest tenth, as the forecast is no finer than that."""
    tenths = round(10 * chance)
    if tenths in (0, 10):
        return "better than 9 chances in 10" if tenths else "less than 1 chance in 10"
    return f"about {counted(tenths, 'chance')} in 10"
