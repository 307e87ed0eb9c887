"""Count the steps from the base to the hidden card."""

from trainer.core.cards import distinct_cards
from trainer.core.cheney import Pair, steps_between
from trainer.core.convention import RUN_LENGTH, Convention
from trainer.core.diagnosis import miscount
from trainer.core.errors import BadInput
from trainer.core.forms import Reply, a_number
from trainer.core.question import Drill, Hand, Judgement, Question, Slip
from trainer.core.skills import COUNTING_SKILLS, counting_skills
from trainer.core.slips import SLIP_NAMES, count_in_words, counting_slips
from trainer.core.wording import clock, steps
from trainer.drills.kinds._shared import deal_pair


def ask(hand: Hand, convention: Convention) -> Question:
    base, hidden = distinct_cards(hand, 2)
    distance = steps_between(base, hidden, convention)
    if distance is None:
        shared = "run" if convention.stack else "suit"
        raise BadInput(f"{base.label} and {hidden.label} have no distance. Give two cards of one {shared}.")
    pair = Pair(base, hidden, distance)
    skills = counting_skills(pair, convention)
    working = (f"{clock(base, distance, convention)}: {steps(distance)}",)

    def judge(reply: Reply) -> Judgement:
        if reply.number == distance:
            return Judgement(True, reply.number, skills)
        slips = list(counting_slips(pair, reply.number, convention))
        if reply.number == RUN_LENGTH - distance:
            sentence = f"You counted the other way: going forwards, {count_in_words(pair)}."
            slips.insert(0, Slip("counted-backwards", sentence, "Count forwards."))
        causes = tuple(slips) or (miscount(pair, reply.number),)
        return Judgement(False, reply.number, skills, causes, working, f"It is {distance}.")

    return Question(
        prompt=f"How many steps on from {base.label} is {hidden.label}?",
        spoken=f"From {base.name} to {hidden.name}",
        form=a_number(0, RUN_LENGTH),
        judge=judge,
        solution=Reply((str(distance),)),
        working=working,
        cards=(base, hidden),
        skills=skills,
    )


DRILL = Drill(
    name="distance",
    summary="Count the steps from the base to the hidden card",
    hint='Count forwards, wrapping round at the end, and give the number: "five"',
    deal=lambda chance, convention: deal_pair(chance, convention)[:2],
    ask=ask,
    cards_dealt=2,
    skill_names=COUNTING_SKILLS,
    slip_names=SLIP_NAMES,
)
