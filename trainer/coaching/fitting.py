"""Share a practice's time among its steps."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from trainer.coaching.steps import Step

INTRODUCTION_S = 8  # to hear what a step is for
FEWEST_HANDS = 3  # a step with fewer is not worth its introduction


class Wish(NamedTuple):
    step: Step  # its count is the most that is wanted
    share: float  # of the time, against the others


def fit(wishes: Sequence[Wish], seconds: float) -> list[Step]:
    """The steps with their counts. Those with the smallest shares are dropped until the rest have enough."""
    kept = sorted(wishes, key=lambda wish: -wish.share)
    while True:
        counts = _share_out(kept, seconds - INTRODUCTION_S * len(kept))
        if len(kept) <= 1 or all(
            count >= min(FEWEST_HANDS, wish.step.count) for wish, count in counts.items()
        ):
            return [shortened(wish.step, max(1, counts[wish])) for wish in wishes if wish in counts]
        kept.pop()


def within(steps: Sequence[Step], seconds: float) -> list[Step]:
    """As many of the first steps and hands as there is time for, and at least one hand."""
    kept: list[Step] = []
    for step in steps:
        count = min(step.count, max(int(seconds / step.hand_s), not kept))
        kept += [shortened(step, count)] * (count > 0)
        if count < step.count:
            break
        seconds -= length_s(step)
    return kept


def length_s(step: Step) -> float:
    return INTRODUCTION_S + step.count * step.hand_s


def shortened(step: Step, count: int) -> Step:
    return replace(step, count=count, hands=step.hands and step.hands[:count])


def _share_out(wishes: Sequence[Wish], seconds: float) -> dict[Wish, int]:
    """How many hands each step gets. They go one by one to the step furthest behind its share."""
    counts = dict.fromkeys(wishes, 0)
    while wanting := [
        each for each in counts.items() if each[1] < each[0].step.count and each[0].step.hand_s <= seconds
    ]:
        wish, count = min(wanting, key=lambda each: (each[1] + 1) * each[0].step.hand_s / each[0].share)
        counts[wish], seconds = count + 1, seconds - wish.step.hand_s
    return counts
