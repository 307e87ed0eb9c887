"""A stack by heart: counting on within a run of 13."""

from random import Random

from trainer.core.cheney import Pair, count_on
from trainer.core.convention import Convention
from trainer.core.diagnosis import counters_slips
from trainer.core.forms import Reply, any_card
from trainer.core.question import Drill, Hand, Judgement, Question
from trainer.core.skills import STACK_COUNTING_SKILLS, counting_skills
from trainer.core.slips import SLIP_NAMES
from trainer.core.wording import clock, steps
from trainer.drills.kinds._shared import cards_and_number, deal_pair, position_of


def deal(chance: Random, convention: Convention) -> Hand:
    base, _, distance = deal_pair(chance, convention)
    return base, str(distance)


def ask(hand: Hand, convention: Convention) -> Question:
    (base,), distance = cards_and_number(hand)
    pair = Pair(base, count_on(base, distance, convention), distance)
    skills = counting_skills(pair, convention)
    start, end = (position_of(card, convention) for card in pair[:2])
    working = (f"From position {start} to {end}: {clock(base, distance, convention)}",)

    def judge(reply: Reply) -> Judgement:
        named = reply.cards[0]
        if named == pair.hidden:
            return Judgement(True, named, skills)
        slips = tuple(counters_slips(pair, named, convention))
        return Judgement(False, named, skills, slips, working, f"It is the {pair.hidden.name}.")

    return Question(
        prompt=f"Which card is {steps(distance)} on from {base.label} in its run?",
        spoken=f"{base.name}, plus {distance}",
        form=any_card(),
        judge=judge,
        solution=Reply((pair.hidden,)),
        working=working,
        cards=(base,),
        skills=skills,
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
