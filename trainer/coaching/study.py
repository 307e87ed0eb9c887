"""A day's study of a stack: the cards that are due, and a few new ones."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from datetime import date
from itertools import pairwise
from math import ceil
from random import Random
from statistics import fmean

from trainer.coaching.learner import BY_CARD, BY_POSITION, RECALL_DRILLS, Learner
from trainer.coaching.memory import Memory, Recall, card_states, every_recall, hand_for, memories
from trainer.coaching.retry import needs_a_retry
from trainer.coaching.steps import Step, paced
from trainer.core.stacks import Stack
from trainer.core.wording import counted
from trainer.log.format import Attempt

FEWEST_NEW, USUAL_NEW, MOST_NEW = 5, 7, 10
FEW_MISSED, MANY_MISSED = 0.1, 0.3  # shares of the questions met so far
SHOWN_AT_ONCE = 4
ASKINGS_OF_A_NEW_CARD = 3
MOST_QUESTIONS = 100
DIRECTIONS = {
    BY_POSITION: "You get a position, and name its card.",
    BY_CARD: "You get a card, and give its position.",
}


def study_steps(
    learner: Learner, stack: Stack, seconds: float | None = None, new_cards: bool = True
) -> list[Step]:
    """A day's study, of at most about `seconds`. Reviews come first, then new cards if there is room."""
    hand_s = max(paced(learner, Step("", "", drill, "", stack=stack)).hand_s for drill in RECALL_DRILLS)
    most = max(ASKINGS_OF_A_NEW_CARD, int(seconds / hand_s)) if seconds else MOST_QUESTIONS
    remembered = memories(learner, stack)
    due = _due(remembered, learner.today)[:most]
    new = _new(remembered, stack, learner.today)[: (most - len(due)) // ASKINGS_OF_A_NEW_CARD * new_cards]
    reviews = {drill: [each.position for each in due if each.drill == drill] for drill in RECALL_DRILLS}
    why = f"Cards of {stack.name} that are due."
    rounds = [(Step("due", "Stack review", BY_POSITION, why), reviews[BY_POSITION])]
    for batch in _batches(new):
        span = f"Position {batch[0]}" if len(batch) == 1 else f"Positions {batch[0]} to {batch[-1]}"
        shown = Step(
            f"new-{batch[0]}",
            "New cards",
            BY_POSITION,
            f"{span} of {stack.name}.",
            shows=tuple(batch),
            topic=f"new cards of {stack.name}",
        )
        rounds.append((shown, batch))
    by_card = Step("due", "Stack review", BY_CARD, why)
    if new or reviews[BY_POSITION]:
        by_card = replace(by_card, title="The other way round", why="")
    rounds.append((by_card, reviews[BY_CARD] + new))
    rounds.append(
        (Step("second-look", "Second look", BY_POSITION, "The new cards once more, mixed up."), new)
    )
    return [paced(learner, step) for step in _dealt(rounds, stack, Random(learner.today.toordinal()))]


def steps_to_put_right(answered: Sequence[tuple[str, Attempt]], stack: Stack) -> list[Step]:
    """The missed questions again, given each attempt with its drill. None is asked twice running."""
    recalls = {(each.drill, hand_for(each, stack)): each for each in every_recall(stack)}
    asked = [(recalls[drill, attempt.hand], attempt) for drill, attempt in answered]
    missed = [recall for recall, attempt in dict(asked).items() if needs_a_retry(attempt)]
    if not missed or missed == [last := asked[-1][0]]:
        return []
    rounds = [
        (Step("missed", "Misses", drill, "Another try at those."), [n for way, n in missed if way == drill])
        for drill in sorted(RECALL_DRILLS, key=lambda drill: drill == last.drill)
    ]
    return list(_dealt(rounds, stack, Random(0), last.position))


def unmet(learner: Learner, stack: Stack) -> list[int]:
    """The positions of the cards that are still new."""
    return [each.position for each in card_states(learner, stack) if each.state == "new"]


def stack_news(learner: Learner, stack: Stack) -> str:
    """How much of the stack is learnt, and when there is next something to do."""
    states = card_states(learner, stack)
    known, new = (sum(each.state == state for each in states) for state in ("known", "new"))
    news = f"{stack.name}: {known} known, {len(states) - known - new} being learnt, {new} still to meet."
    waits = [max(0, (each.due - learner.today).days) for each in states if each.due]
    if not waits:
        return news
    when = {0: "now", 1: "tomorrow"}.get(min(waits), f"in {min(waits)} days")
    return f"{news} Next review: {counted(waits.count(min(waits)), 'card')}, {when}."


def _due(remembered: Mapping[Recall, Memory], today: date) -> list[Recall]:
    """The questions due for review, longest overdue first. A card met one way is due the other way too."""
    met = {Recall(drill, each.position) for each in remembered for drill in RECALL_DRILLS}
    dates = {each: remembered[each].due if each in remembered else today for each in met}
    return sorted(
        (each for each in met if dates[each] <= today), key=lambda each: (dates[each], each.position, each)
    )


def _new(remembered: Mapping[Recall, Memory], stack: Stack, today: date) -> list[int]:
    """The positions still to teach today: more if few old cards are being missed, and fewer if many."""
    met = {each.position for each in remembered}
    met_before = {
        each.position for each, memory in remembered.items() if memory.first < today or not memory.taught
    }
    lapses = [memory.lapsed for memory in remembered.values() if memory.first < today]
    quota = USUAL_NEW
    if lapses and not FEW_MISSED < fmean(lapses) <= MANY_MISSED:
        quota = MOST_NEW if fmean(lapses) <= FEW_MISSED else FEWEST_NEW
    left = len(stack.cards) - len(met_before)
    if left - quota < FEWEST_NEW:  # so that the last day is not left with a card or two
        quota = left if left <= MOST_NEW else left - FEWEST_NEW
    positions = [position for position in range(1, len(stack.cards) + 1) if position not in met]
    return positions[: max(0, quota - len(met - met_before))]


def _batches(positions: list[int]) -> list[list[int]]:
    """The positions in groups that can be pictured at once, as even in size as they can be."""
    count = ceil(len(positions) / SHOWN_AT_ONCE)
    edges = [ceil(len(positions) * place / count) for place in range(count + 1)] if count else []
    return [positions[start:end] for start, end in pairwise(edges)]


def _dealt(
    rounds: Iterable[tuple[Step, list[int]]], stack: Stack, chance: Random, last: int = 0
) -> Iterator[Step]:
    """Each round shuffled, and where possible not starting on the card with which the one before ended."""
    for step, positions in rounds:
        if positions:
            order = chance.sample(positions, len(positions))
            order = [*order[1:], last] if order[0] == last else order
            hands, last = tuple(hand_for(Recall(step.drill, n), stack) for n in order), order[-1]
            why = f"{step.why} {DIRECTIONS[step.drill]}".strip()
            yield replace(step, why=why, count=len(hands), deal="study", hands=hands, stack=stack)
