"""Count a run of attempts, and find their typical times."""

import statistics
from collections import Counter
from collections.abc import Iterable, Sequence
from operator import attrgetter
from typing import NamedTuple

from trainer.log.reader import Score
from trainer.progress.wording import percent, seconds

SCORED = ("right", "wrong", "timeout")


class Tally(NamedTuple):
    right: int
    wrong: int
    timeout: int
    skipped: int
    unheard: int
    voided: int

    @classmethod
    def of(cls, scores: Iterable[Score]) -> "Tally":
        outcomes = Counter(map(attrgetter("outcome"), scores))
        return cls(*(outcomes[name] for name in cls._fields))

    @classmethod
    def total(cls, tallies: Iterable["Tally"]) -> "Tally":
        return cls(*map(sum, zip(cls.of([]), *tallies, strict=True)))

    @property
    def attempts(self) -> int:
        return self.right + self.wrong + self.timeout

    @property
    def accuracy(self) -> str:
        return percent(self.right, self.attempts)

    def score(self) -> str:
        if not self.attempts:
            return "Nothing scored"
        return f"{self.right:,} of {self.attempts:,} right ({self.accuracy})"

    def asides(self) -> str:
        """The counts of hands that were neither right nor wrong, in words. Empty if there were none."""
        counts = {
            "out of time": self.timeout,
            "skipped": self.skipped,
            "not heard": self.unheard,
            "voided": self.voided,
        }
        return ", ".join(f"{count:,} {words}" for words, count in counts.items() if count)

    def as_json(self) -> dict[str, int]:
        return {"attempts": self.attempts, **self._asdict()}


class Split(NamedTuple):
    """Medians of right answers, in milliseconds. Choosing and ordering need the hidden card named first."""

    thinking_ms: float | None
    answering_ms: float | None
    choosing_ms: float | None
    ordering_ms: float | None

    @classmethod
    def of(cls, scores: Sequence[Score]) -> "Split":
        right = [score for score in scores if score.outcome == "right"]
        begun = [score for score in right if score.start_ms < score.end_ms]
        chosen = [
            (score.choose_ms, score.end_ms)
            for score in right
            if score.choose_ms and score.choose_ms < score.end_ms
        ]
        return cls(
            median(score.start_ms for score in begun),
            median(score.end_ms - score.start_ms for score in begun),
            median(choose for choose, _ in chosen),
            median(end - choose for choose, end in chosen),
        )

    def lines(self, typed: bool) -> list[str]:
        lines = []
        if self.thinking_ms is not None:
            verb = "typing" if typed else "speaking"
            lines.append(f"Thinking {seconds(self.thinking_ms)}, {verb} {seconds(self.answering_ms)}")
        if self.choosing_ms is not None:
            lines.append(f"Choosing {seconds(self.choosing_ms)}, ordering {seconds(self.ordering_ms)}")
        return lines


def median(values: Iterable[float]) -> float | None:
    every = list(values)
    return statistics.median(every) if every else None


def right_times(scores: Iterable[Score]) -> list[int]:
    return [score.end_ms for score in scores if score.outcome == "right"]


def slip_counts(scores: Iterable[Score]) -> list[tuple[str, int]]:
    """The commonest first."""
    return Counter([score.slip for score in scores if score.slip and score.outcome == "wrong"]).most_common()
