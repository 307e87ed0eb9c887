"""Tell low, middle and high."""

from trainer.core.cards import distinct_cards, labels, names
from trainer.core.cheney import low_to_high
from trainer.core.convention import Convention
from trainer.core.forms import Reply, some_of
from trainer.core.question import Drill, Hand, Judgement, Question, Slip
from trainer.core.skills import RANKING_SKILLS, ranking_skills
from trainer.core.slips import SLIP_NAMES, broad_ranking_slips, narrow_ranking_slips, repetition_slips
from trainer.core.wording import brief_names, ranked
from trainer.drills.kinds._shared import deal_three


def ask(hand: Hand, convention: Convention) -> Question:
    cards = distinct_cards(hand, 3)
    right = tuple(low_to_high(cards, convention))
    skills = ranking_skills(cards, convention)
    working = (ranked(cards, convention),)

    def judge(reply: Reply) -> Judgement:
        said = reply.cards
        if said == right:
            return Judgement(True, list(said), skills)

        def fits(other: Convention) -> bool:
            return tuple(low_to_high(cards, other)) == said

        slips = [*repetition_slips(said), *narrow_ranking_slips(cards, fits, convention)]
        if said == right[::-1]:
            slips.append(Slip("high-to-low", f"{labels(said)} goes from high to low.", "Lowest first."))
        slips += broad_ranking_slips(cards, fits, convention)
        if not slips:
            high, low = said[:2] if right.index(said[0]) > right.index(said[1]) else said[1:]
            slips = [Slip("wrong-order", f"{low.label} is lower than {high.label}.", "Wrong order.")]
        return Judgement(
            False, list(said), skills, tuple(slips), working, f"It goes {brief_names(right, cards)}."
        )

    return Question(
        prompt="Put these in order from low to high.",
        spoken=names(cards),
        form=some_of(cards, 3),
        judge=judge,
        solution=Reply(right),
        working=working,
        cards=cards,
        skills=skills,
    )


DRILL = Drill(
    name="rank",
    summary="Tell low, middle and high among three cards, ties included",
    hint='All three, lowest first: "two, nine of clubs, nine of spades"',
    deal=deal_three,
    ask=ask,
    cards_dealt=3,
    skill_names=RANKING_SKILLS,
    slip_names=SLIP_NAMES,
)
