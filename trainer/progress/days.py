"""Which days had practice, and the streaks that they make."""

from collections import Counter
from collections.abc import Iterable
from datetime import date
from typing import NamedTuple

from trainer.progress.digest import Row


class Days(NamedTuple):
    hands: dict[date, int]  # oldest first
    streak: int  # still alive until a whole day is missed
    longest_streak: int

    @classmethod
    def of(cls, rows: Iterable[Row], today: date) -> "Days":
        hands = dict(sorted(Counter([row.day for row in rows if row.outcome != "voided"]).items()))
        streaks: dict[int, int] = {}
        for day in hands:
            streaks[day] = streaks.get(day - 1, 0) + 1
        # After a flight west, the last day logged can be tomorrow.
        current = max(streaks.get(today.toordinal() + shift, 0) for shift in (-1, 0, 1))
        by_date = {date.fromordinal(day): count for day, count in hands.items()}
        return cls(by_date, current, max(streaks.values(), default=0))
