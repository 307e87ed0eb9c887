"""A stack by heart: counting on within a run of 13."""

from random import Random

from trainer.answers.forms import any_card
from trainer.answers.question import Drill, Hand, Question
from trainer.core.cheney import Pair, count_on
from trainer.core.convention import Convention
from trainer.core.wording import clock, steps
from trainer.drills.cheney.rungs._shared import cards_and_number, deal_pair, position_of
from trainer.drills.cheney.skills import STACK_COUNTING_SKILLS, counting_skills
from trainer.drills.cheney.slips import SLIP_NAMES, counters_slips
from trainer.tricks._questions import exact_question


def deal(chance: Random, convention: Convention) -> Hand:
    base, _, distance = deal_pair(chance, convention)
    return base, str(distance)


def ask(hand: Hand, convention: Convention) -> Question:
    (base,), distance = cards_and_number(hand)
    pair = Pair(base, count_on(base, distance, convention), distance)
    start, end = (position_of(card, convention) for card in pair[:2])
    return exact_question(
        prompt=f"Which card is {steps(distance)} on from {base.label} in its run?",
        spoken=f"{base.name}, plus {distance}",
        form=any_card((base,), (count_on(base, 1, convention),)),
        answer=pair.hidden,
        slips=lambda reply: counters_slips(pair, reply.cards[0], convention),
        correction=f"It is the {pair.hidden.name}.",
        working=[f"From position {start} to {end}: {clock(base, distance, convention)}"],
        skills=counting_skills(pair, convention),
        cards=(base,),
    )


DRILL = Drill(
    name="stack-count",
    summary="A stack by heart: count on from a card within its run of 13",
    hint='The card you land on: "eight of hearts". A run wraps round to its own start.',
    deal=deal,
    ask=ask,
    needs_stack=True,
    skill_names=STACK_COUNTING_SKILLS,
    slip_names=SLIP_NAMES,
)
