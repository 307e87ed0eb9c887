"""Plan a day's practice from what the log shows, and from how near the goal's date is."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any, NamedTuple

from trainer.coaching.learner import BY_POSITION, RECALL_DRILLS, Learner, day_of
from trainer.coaching.retry import missed_hands
from trainer.coaching.standing import PASS_MARK, PASS_OUT_OF, Place, Standing, rung_to_go_back_to, standings
from trainer.coaching.steps import RECALL_S, Step, seconds_per_hand
from trainer.coaching.weakness import weaknesses
from trainer.files.people import READY_HANDS, READY_OF
from trainer.log.format import WITH_REAL_CARDS
from trainer.methods.method import Rung

USUAL_MINUTES = 10
ORDER = (
    *("warm-up", "misses", "brush-up", "rung", "next-rung", "weakness", "speed", "variety", "stack"),
    *("timed-run", "real-cards", "stopwatch"),
)
INTRODUCTION_S = 8  # to hear what a step is for
STACK_SHARE = 0.3  # of the time, at most, so that a side trip never takes over
FEWEST_HANDS = 3  # a step with fewer is not worth its introduction
MOST_MISSES = 6
LAST_WEEK = 7  # days before the goal's date
LONG_BREAK = 5  # days
DAYS_BETWEEN_REAL_CARDS = 4


class Wish(NamedTuple):
    """A step that has yet to be fitted into the time."""

    step: Step
    share: float  # of the time, against the others. The smallest is dropped first
    most: int  # hands, in a practice of the usual length
    guess_s: float  # an answer's time, if the log has none


def plan_practice(
    learner: Learner, minutes: float = USUAL_MINUTES, knows_the_trick: bool = False
) -> list[Step]:
    seconds, sides = minutes * 60, standings(learner, knows_the_trick)
    cards, met = _stack_steps(learner, sides, seconds)
    if met is None:
        wishes = [wish for standing in sides for wish in _wishes(learner, standing)]
    else:
        why = (
            "All the cards that you have met, in any order. The trick itself starts once you have met all 52."
        )
        run = Step("timed-run", "Timed run", BY_POSITION, why, deal="range", positions=range(1, met + 1))
        wishes = [Wish(run, 1, 2 * met, RECALL_S / 2)] if met > 1 else []
    seconds -= sum(INTRODUCTION_S + RECALL_S * step.count for step in cards)
    # Two sides may share a rung.
    wishes = list({(wish.step.name, wish.step.drill): wish for wish in wishes}.values())
    steps = [*cards, *_fit(learner, wishes, seconds, max(1, minutes / USUAL_MINUTES))]
    steps = [replace(step, untried=not learner.sessions_of(step.drill, step.stack)) for step in steps]
    return sorted(steps, key=lambda step: ORDER.index("stack" if step.deal == "study" else step.name))


def calendar_note(learner: Learner) -> str:
    """What the date means for this learner, or nothing."""
    days, away = learner.days_to_goal, _days_away(learner)
    notes = [f"Welcome back, after {away} days."] if away >= LONG_BREAK else []
    if days is not None and days < 0:
        notes.append("The day of your goal has passed.")
    elif days is not None:
        notes.append({0: "Today is the day.", 1: "One day to go."}.get(days, f"{days} days to go."))
    return " ".join(notes)


def _stack_steps(learner: Learner, sides: list[Standing], seconds: float) -> tuple[list[Step], int | None]:
    """The day's study and, for someone who must first meet their stack, how far down it that takes them."""
    if not learner.stacks:
        return [], None
    from trainer.coaching.study import study_steps, unmet  # only those with a stack wait for FSRS to load

    by_heart = all(each.here and each.here.drill in RECALL_DRILLS for each in sides)
    if learner.stack and by_heart and (new := unmet(learner, learner.stack)):
        steps = study_steps(learner, learner.stack, seconds * 0.9)
        left = set(new).difference(*(step.shows for step in steps))
        return steps, min(left, default=len(learner.stack.cards) + 1) - 1
    rounds = (study_steps(learner, stack, seconds * STACK_SHARE, new_cards=False) for stack in learner.stacks)
    return next(filter(None, rounds), []), None


def _wishes(learner: Learner, standing: Standing) -> Iterator[Wish]:
    days = learner.days_to_goal
    near = days is not None and 0 <= days <= LAST_WEEK
    yield from _warm_up(learner, standing)
    if days != 0:  # on the day itself, nothing should shake their confidence
        yield from _misses(learner, standing)
        if back := rung_to_go_back_to(learner, standing.ladder):
            rung, missed, tried = back
            if rung not in [place.rung for place in standing.ahead[:2]]:
                why = f"You missed {missed} of your last {tried} hands, most often at {rung.teaches}."
                yield _wish("brush-up", "Brush up", rung, why, 3, 15)
    if standing.on_the_whole:
        yield from _polish(learner, standing, near)
    else:
        yield from _climb(standing, near)
    yield from _real_cards(learner, standing, near)


def _warm_up(learner: Learner, standing: Standing) -> Iterator[Wish]:
    whole = standing.places[-1]
    passed = [place for place in standing.places if place.state == "passed"]
    if standing.on_the_whole and whole.tried and (whole in passed or not passed):
        rung = whole.rung
    elif passed:
        rung = _least_lately(learner, passed)
    else:
        return
    rusty = _days_away(learner) >= LONG_BREAK
    why = f"Ease back in with {rung.teaches}." if rusty else f"A little of {rung.teaches}, in no hurry."
    yield _wish("warm-up", "Warm-up", rung, why, 2 if rusty else 1, 10 if rusty else 5)


def _misses(learner: Learner, standing: Standing) -> Iterator[Wish]:
    """From the last day of practice and today, at the highest rung that has any."""
    days = [day_of(session) for session in learner.sessions[-100:]]
    since = max((day for day in days if day < learner.today), default=learner.today)
    for place in reversed(standing.places):
        rung = place.rung
        lately = [each for each in learner.sessions_of(rung.drill)[-20:] if day_of(each) >= since]
        too_soon = place.state == "ahead" and place is not standing.ahead[1]
        if (
            not lately
            or too_soon
            or rung.drill in RECALL_DRILLS
            or (place is standing.places[-1] and not standing.on_the_whole)
        ):
            continue
        entries = learner.entries(rung.drill, sum(len(each.scores) for each in lately))
        if hands := tuple(hand for hand in missed_hands(entries, learner.rules) if hand):
            why = f"Put right what you missed last time, in {rung.teaches}."
            yield _wish(
                "misses",
                "Last time's misses",
                rung,
                why,
                1.5,
                min(len(hands), MOST_MISSES),
                deal="retry",
                hands=hands,
            )
            return


def _climb(standing: Standing, near: bool) -> Iterator[Wish]:
    """The present rung, a look at the next, and the present one again against the clock."""
    here, following = standing.ahead[:2]
    whole = standing.places[-1]
    yield _wish("rung", "Your rung", here.rung, _rung_reason(here), 4, 20)
    if following is not whole:
        why = f"Next on the ladder is {following.rung.teaches}."
        yield _wish("next-rung", "The next rung", following.rung, why, 2.5, 20)
    if near:
        why = f"Time is short, so try {whole.rung.teaches} now, and ask for a hint if you are stuck."
        yield _wish("timed-run", "Timed run", whole.rung, why, 4.5, READY_OF)
        return
    if following is whole:
        why = f"See where this is leading: try {whole.rung.teaches}, and take your time."
        yield _wish("next-rung", "A look ahead", whole.rung, why, 2.5, 10)
    why = f"Back to {here.rung.teaches}, against the clock. Aim for {here.rung.seconds:g} seconds each."
    yield _wish("timed-run", "Timed run", here.rung, why, 3, 15)


def _rung_reason(place: Place) -> str:
    rung = place.rung
    mark = f"To pass, get {PASS_MARK} of {PASS_OUT_OF} right, within {rung.seconds:g} seconds each."
    if place.right >= PASS_MARK:
        return f"You are accurate at {rung.teaches}. Now for speed. {mark}"
    return f"Practise {rung.teaches}. {mark}"


def _polish(learner: Learner, standing: Standing, near: bool) -> Iterator[Wish]:
    *parts, whole = standing.places
    rung, goal, on_the_day = whole.rung, learner.goal, learner.days_to_goal == 0
    if weak := not on_the_day and weaknesses(learner.entries(rung.drill)):
        yield _wish(
            "weakness",
            "Your weak spot",
            rung,
            f"{weak[0].sentence} These hands work on that.",
            4,
            25,
            deal="adaptive",
            topic=weak[0].name,
        )
    elif whole.state != "passed" and whole.tried + sum(part.state == "passed" for part in parts):
        first = not whole.tried and all(part.state == "passed" for part in parts)
        why = "You have passed every part. " * first + _rung_reason(whole)
        yield _wish("rung", "Your rung", rung, why, 4, 20)
    elif whole.tried and not on_the_day:
        why = "No weak spot stands out, so these hands go looking for one."
        yield _wish("variety", "Rarer hands", rung, why, 2.5, 20, deal="adaptive")
    if whole.state == "passed" and not near and (tried := [part for part in parts if part.state == "passed"]):
        part = _least_lately(learner, tried)
        yield _wish(
            "speed",
            "Speed work",
            part,
            f"One part alone, as fast as you can: {part.teaches}.",
            1.5,
            15,
            topic=f"speed at {part.teaches}",
        )
    if goal and not (goal.stopwatch and standing.ladder.real_cards):
        ready = f"{READY_HANDS} of {READY_OF} are right within {goal.seconds:g} seconds"
        why = f"Plain hands. You are ready when {ready}."
    elif whole.tried:
        why = "Plain hands, as they would come in a show. These count for your records."
    else:
        why = f"Plain hands of {rung.teaches}, to see where you stand."
    yield _wish("timed-run", "Timed run", rung, why, 4.5, 10 if on_the_day else 30 if whole.tried else 40)


def _real_cards(learner: Learner, standing: Standing, near: bool) -> Iterator[Wish]:
    """Every few days once the whole trick is passed, and daily when the goal calls for it."""
    whole, goal, days = standing.places[-1], learner.goal, learner.days_to_goal
    if not (standing.ladder.real_cards and standing.on_the_whole and whole.tried):
        return
    rehearsals = [each for each in learner.sessions_of(whole.rung.drill) if each.prompt in WITH_REAL_CARDS]
    overdue = not rehearsals or (learner.today - day_of(rehearsals[-1])).days >= DAYS_BETWEEN_REAL_CARDS
    if goal and (near or goal.stopwatch):
        why = f"Your own deck, as on the night. Arrange the cards within {goal.seconds:g} seconds."
        yield _wish(
            "stopwatch",
            "Real cards and the stopwatch",
            whole.rung,
            why,
            6,
            5 if days == 0 else READY_OF,
            prompt="stopwatch",
            topic="real cards and the stopwatch",
        )
    elif whole.state == "passed" and overdue:
        why = "Your own deck, because cards in the hand are harder than cards on a screen."
        yield _wish(
            "real-cards",
            "Real cards",
            whole.rung,
            why,
            3,
            6,
            prompt="real-cards",
            topic="real cards, so have a deck ready",
        )


def _wish(name: str, title: str, rung: Rung, why: str, share: float, most: int, **more: Any) -> Wish:
    """`more` are further fields of the step."""
    return Wish(
        replace(Step(name, title, rung.drill, why, topic=rung.teaches), **more), share, most, rung.seconds
    )


def _fit(learner: Learner, wishes: list[Wish], seconds: float, stretch: float) -> Iterator[Step]:
    """Hand out the time a hand at a time, by the shares, and drop steps that would get too few."""
    paces = [seconds_per_hand(learner, wish.step, wish.guess_s) for wish in wishes]
    limits = [
        min(wish.most, len(wish.step.hands)) if wish.step.hands else round(wish.most * stretch)
        for wish in wishes
    ]
    kept = sorted(range(len(wishes)), key=lambda n: -wishes[n].share)
    while True:
        counts, left = dict.fromkeys(kept, 0), seconds - INTRODUCTION_S * len(kept)
        while wanting := [n for n in kept if counts[n] < limits[n] and paces[n] <= left]:
            n = min(wanting, key=lambda n: (counts[n] + 1) * paces[n] / wishes[n].share)
            counts[n], left = counts[n] + 1, left - paces[n]
        if len(kept) <= 1 or all(counts[n] >= min(FEWEST_HANDS, limits[n]) for n in kept):
            break
        kept.pop()
    for n in sorted(kept):
        step, count = wishes[n].step, max(1, counts[n])
        yield replace(step, count=count, hands=step.hands and step.hands[:count], hand_s=paces[n])


def _least_lately(learner: Learner, places: list[Place]) -> Rung:
    rungs = (place.rung for place in places)
    return min(rungs, key=lambda rung: learner.sessions_of(rung.drill)[-1].at)


def _days_away(learner: Learner) -> int:
    return (learner.today - day_of(learner.sessions[-1])).days if learner.sessions else 0
