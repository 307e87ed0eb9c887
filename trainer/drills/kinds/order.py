"""Turn a distance into an order of three cards."""

from random import Random

from trainer.core.cards import labels, names
from trainer.core.cheney import LONGEST_DISTANCE, arrange, pattern_of
from trainer.core.convention import Convention
from trainer.core.forms import Reply, some_of
from trainer.core.question import Drill, Hand, Judgement, Question, Slip
from trainer.core.skills import DISTANCE_SKILLS, RANKING_SKILLS, ranking_skills
from trainer.core.slips import SLIP_NAMES, order_slips, repetition_slips, wrong_order
from trainer.core.wording import brief_names, in_order, ranked
from trainer.drills.kinds._shared import cards_and_number, deal_three


def deal(chance: Random, convention: Convention) -> Hand:
    return (*deal_three(chance, convention), str(chance.randint(1, LONGEST_DISTANCE)))


def ask(hand: Hand, convention: Convention) -> Question:
    cards, distance = cards_and_number(hand)
    right = arrange(cards, distance, convention)
    skills = ranking_skills(cards, convention) | {f"distance-{distance}"}
    working = (
        ranked(cards, convention),
        f"Distance {distance} is {in_order(distance, convention)}: {labels(right)}",
    )

    def judge(reply: Reply) -> Judgement:
        said = reply.cards
        if said == right:
            return Judgement(True, list(said), skills)
        slips = tuple(repetition_slips(said))
        if not slips:
            given = convention.patterns.index(pattern_of(said, convention)) + 1
            plain = wrong_order(said, distance, given, convention)
            near = [Slip("off-by-one", plain.sentence, "Off by one.")] if abs(given - distance) == 1 else []
            causes = order_slips(
                cards,
                distance,
                given,
                lambda other: arrange(cards, distance, other) == said,
                convention,
                near,
            )
            slips = tuple(causes) or (plain,)
        return Judgement(False, list(said), skills, slips, working, f"It goes {brief_names(right, cards)}.")

    return Question(
        prompt=f"Order these to mean distance {distance}.",
        spoken=f"{names(cards)}. Distance {distance}",
        form=some_of(cards, 3),
        judge=judge,
        solution=Reply(right),
        working=working,
        cards=cards,
        skills=skills,
    )


DRILL = Drill(
    name="order",
    summary="Lay three cards in the order that means a given distance",
    hint='All three, as you would lay them: "queen, two, nine"',
    deal=deal,
    ask=ask,
    skill_names={**DISTANCE_SKILLS, **RANKING_SKILLS},
    slip_names=SLIP_NAMES,
)
