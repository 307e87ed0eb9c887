"""A stack by heart: from a card to its position."""

from trainer.core.cards import DECK, distinct_cards
from trainer.core.convention import Convention
from trainer.core.forms import Reply, a_number
from trainer.core.question import Drill, Hand, Judgement, Question
from trainer.core.skills import RUN_SKILLS, run_skill
from trainer.core.slips import SLIP_NAMES
from trainer.drills.kinds._shared import neighbours, position_of, recall_slips


def ask(hand: Hand, convention: Convention) -> Question:
    (card,) = distinct_cards(hand, 1)
    position = position_of(card, convention)
    skills = frozenset({run_skill(card, convention)})
    working = (neighbours(card, convention),)

    def judge(reply: Reply) -> Judgement:
        if reply.number == position:
            return Judgement(True, reply.number, skills)
        slips = recall_slips(card, convention.runs[reply.number - 1], convention)
        return Judgement(False, reply.number, skills, slips, working, f"It is at {position}.")

    return Question(
        prompt=f"Where is {card.label} in the stack?",
        spoken=card.name,
        form=a_number(1, len(DECK)),
        judge=judge,
        solution=Reply((str(position),)),
        working=working,
        cards=(card,),
        skills=skills,
    )


DRILL = Drill(
    name="stack-position",
    summary="A stack by heart: see a card and give its position",
    hint='Its position, counting the top card as 1: "twenty one"',
    deal=lambda chance, _: (chance.choice(DECK),),
    ask=ask,
    cards_dealt=1,
    needs_stack=True,
    skill_names=RUN_SKILLS,
    slip_names=SLIP_NAMES,
)
