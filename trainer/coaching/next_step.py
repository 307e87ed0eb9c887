"""The one thing most worth doing next."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from trainer.coaching.retry import missed_hands, played_in
from trainer.coaching.weakness import weaknesses
from trainer.core.convention import Convention
from trainer.core.stacks import built_in_stacks
from trainer.drills.catalog import MAIN_DRILL
from trainer.log.format import Entry

RUNGS = {
    "pair": "choosing the pair and the card to hide",
    "distance": "counting the steps from one card to the other",
    "rank": "telling low, middle and high",
    "order": "turning a distance into an order",
}
STACK_RUNGS = {
    "stack-position": "knowing where each card is in your stack",
    "stack-card": "knowing the card at each position",
    "stack-count": "counting on within a run",
}
LADDER = (*STACK_RUNGS, *RUNGS, MAIN_DRILL, "decode")
FIRST_LESSON = "trainer learn cheney"
RUNG_FOR_SLIP = {
    "pair": ("no-shared-suit", "pair-reversed", "paired-by-suit", "showed-hidden"),
    "distance": ("wrap-miscount", "off-by-one"),
    "rank": ("suit-order", "ace-high", "ace-low", "suit-first", "rank-first", "ranked-by-face"),
    "order": ("mhl-hlm", "other-table", "wrong-order"),
}
PASS_MARK, PASS_OUT_OF = 8, 10
RECENT_HANDS = 20
STRUGGLING = 0.6  # share right
MISSES_WORTH_A_RETRY = 5
HANDS_BEFORE_DECODING = 50


class Step(NamedTuple):
    command: str
    reason: str


def next_step(entries: Sequence[Entry], convention: Convention) -> Step:
    """The command to run next and the reason, given the attempts at all drills in order."""
    on_the_ladder = [entry for entry in entries if entry.session.drill in LADDER]
    if not on_the_ladder and not convention.stack:
        return Step(FIRST_LESSON, "Start with how the trick works, step by step with pictures.")
    stack = on_the_ladder[-1].session.convention.stack if on_the_ladder else None
    if stack and not convention.stack and stack in built_in_stacks():  # given by flag, and never saved
        command, reason = next_step(entries, replace(convention, stack=built_in_stacks()[stack]))
        return Step(f"{command} --stack {stack}", reason)
    # A new stack means climbing the ladder again. A new suit order does not.
    alike = (entry for entry in on_the_ladder if entry.session.convention.runs == convention.runs)
    heard = [entry for entry in alike if entry.attempt.outcome != "unheard"]
    by_drill: dict[str, list[Entry]] = defaultdict(list)
    for entry in heard:
        by_drill[entry.session.drill].append(entry)
    if len(by_drill[MAIN_DRILL]) < PASS_OUT_OF:
        return _climb(by_drill, convention)
    return _step_back(heard, convention) or _polish(by_drill, convention)


def _climb(by_drill: dict[str, list[Entry]], convention: Convention) -> Step:
    """The first rung not yet passed, starting from the highest that the user has chosen to try."""
    whole = by_drill[MAIN_DRILL]
    if whole and _right(whole) >= STRUGGLING * len(whole):
        return Step(
            "trainer drill", "A good start on the whole trick. A few more hands will show what to work on."
        )
    rungs = {**STACK_RUNGS, **RUNGS} if convention.stack else RUNGS
    names = list(rungs)
    start = max((place for place, name in enumerate(names) if by_drill[name]), default=0)
    for name in names[start:]:
        if not _passed(by_drill[name]):
            return Step(
                f"trainer drill {name}",
                f"Practise {rungs[name]}. Move on when {PASS_MARK} of your last {PASS_OUT_OF} are right.",
            )
    return Step("trainer drill", "You have the parts. Now put them together in the whole trick.")


def _step_back(heard: list[Entry], convention: Convention) -> Step | None:
    """The rung that cures the commonest slips of someone who is struggling with the whole trick."""
    recent = [entry for entry in heard if entry.session.drill == MAIN_DRILL][-RECENT_HANDS:]
    if _right(recent) >= STRUGGLING * len(recent):
        return None
    slips = Counter(entry.attempt.slip for entry in recent)
    blame = {rung: sum(slips[name] for name in names) for rung, names in RUNG_FOR_SLIP.items()}
    rung = max(blame, key=blame.__getitem__)
    words = RUNGS[rung]
    if rung == "distance" and convention.stack:
        rung, words = "stack-count", STACK_RUNGS["stack-count"]
    if _passed([entry for entry in heard[heard.index(recent[0]) :] if entry.session.drill == rung]):
        return Step("trainer drill", f"You have brushed up on {words}. Now try the whole trick again.")
    missed = len(recent) - _right(recent)
    return Step(
        f"trainer drill {rung}", f"You missed {missed} of your last {len(recent)}. Go back to {words}."
    )


def _polish(by_drill: dict[str, list[Entry]], convention: Convention) -> Step:
    whole = by_drill[MAIN_DRILL]
    if weak := weaknesses(whole):
        return Step("trainer drill --adaptive", weak[0].sentence)
    missed = missed_hands(whole, convention)
    if len(missed) >= MISSES_WORTH_A_RETRY:
        return Step("trainer drill --retry", "Several hands that you missed are waiting to be put right.")
    if len(played_in(convention, whole)) < HANDS_BEFORE_DECODING:
        return Step("trainer drill", "No weak spot stands out so far. Keep going with the whole trick.")
    if not _passed(by_drill["decode"]):
        return Step("trainer drill decode", "You can hide the card. Now take the other side and name it.")
    if not any(entry.session.prompt == "real-cards" for entry in whole):
        return Step("trainer rehearse", "You know both sides. Now try it with a real deck in your hands.")
    return Step("trainer drill --adaptive", "No weak spot stands out. This will go looking for one.")


def _passed(entries: Sequence[Entry]) -> bool:
    return _right(entries[-PASS_OUT_OF:]) >= PASS_MARK


def _right(entries: Sequence[Entry]) -> int:
    return sum(entry.attempt.outcome == "right" for entry in entries)
