"""Narrow the logs down by date, drill and convention."""

import re
from dataclasses import dataclass
from datetime import date, timedelta
from typing import TYPE_CHECKING

from trainer.core.convention import Convention
from trainer.core.errors import BadInput

if TYPE_CHECKING:
    from trainer.log.reader import LoggedSession

DAYS_AGO = {"today": 0, "yesterday": 1}
DAYS_IN = {"d": 1, "w": 7}


def parse_day(text: str, today: date) -> date:
    """`2026-03-14`, `today`, `yesterday`, or the first of the last `30d` or `4w`."""
    tidy = text.strip().lower()
    try:
        if tidy in DAYS_AGO:
            return today - timedelta(DAYS_AGO[tidy])
        if span := re.fullmatch(r"0*([1-9]\d*) ?(d|days?|w|weeks?)", tidy):
            return today - timedelta(int(span[1]) * DAYS_IN[span[2][0]] - 1)
        if numbers := re.fullmatch(r"(\d{4})[-/.](\d\d?)[-/.](\d\d?)", tidy):
            return date(*map(int, numbers.groups()))
    except (ValueError, OverflowError):
        pass
    raise BadInput(
        f"{text!r} is not a day that the trainer can read. Give year-month-day, such as {today}, "
        "or today, yesterday, 30d or 4w."
    )


@dataclass(frozen=True)
class Selection:
    """Days are the user's own, as their clock showed them at the time. Both ends are included."""

    since: date | None = None
    until: date | None = None
    drill: str | None = None
    convention: Convention | None = None

    def __post_init__(self) -> None:
        if self.since and self.until and self.since > self.until:
            raise BadInput(f"--since {self.since} is after --until {self.until}. Swap them round.")

    def describe(self) -> str:
        """The filters in words, or an empty string if there are none."""
        days = [f"{word} {day}" for word, day in (("from", self.since), ("up to", self.until)) if day]
        convention = self.convention.describe() if self.convention else None
        return "; ".join(filter(None, (self.drill, " ".join(days), convention)))

    def apply(self, sessions: "list[LoggedSession]") -> "list[LoggedSession]":
        """The sessions that match, each cut down in place to the chosen days."""
        key = self.convention and self.convention.key
        chosen = [
            session
            for session in sessions
            if self.drill in (None, session.drill) and key in (None, session.convention_key)
        ]
        if not (self.since or self.until):
            return chosen
        first, last = (self.since or date.min).toordinal(), (self.until or date.max).toordinal()
        for session in chosen:
            session.scores = [score for score in session.scores if first <= score.day <= last]
        return [session for session in chosen if session.scores]
