"""A stack by heart: from a position to its card."""

from trainer.core.cards import DECK
from trainer.core.convention import Convention
from trainer.core.forms import Reply, any_card
from trainer.core.question import Drill, Hand, Judgement, Question
from trainer.core.skills import RUN_SKILLS, run_skill
from trainer.core.slips import SLIP_NAMES
from trainer.drills.kinds._shared import neighbours, recall_slips


def ask(hand: Hand, convention: Convention) -> Question:
    position = int(hand[0])
    card = convention.runs[position - 1]
    skills = frozenset({run_skill(card, convention)})
    working = (neighbours(card, convention),)

    def judge(reply: Reply) -> Judgement:
        named = reply.cards[0]
        if named == card:
            return Judgement(True, named, skills)
        slips = recall_slips(card, named, convention)
        return Judgement(False, named, skills, slips, working, f"It is the {card.name}.")

    return Question(
        prompt=f"Which card is at position {position}?",
        spoken=f"Position {position}",
        form=any_card(),
        judge=judge,
        solution=Reply((card,)),
        working=working,
        skills=skills,
    )


DRILL = Drill(
    name="stack-card",
    summary="A stack by heart: see a position and name its card",
    hint='The card, with its suit: "eight of hearts". The top card is position 1.',
    deal=lambda chance, _: (str(chance.randint(1, len(DECK))),),
    ask=ask,
    needs_stack=True,
    skill_names=RUN_SKILLS,
    slip_names=SLIP_NAMES,
)
