"""The five-card drill with the user's own deck: the answer is all that the trainer learns of the hand."""

from dataclasses import replace

from trainer.core.cards import DECK
from trainer.core.convention import Convention
from trainer.core.forms import Reply, some_of
from trainer.core.question import Hand, Judgement, Question
from trainer.drills.kinds import cheney


def ask(_: Hand, convention: Convention) -> Question:
    def judge(reply: Reply) -> Judgement:
        return cheney.ask((str(reply.hidden), *reply.items), convention).judge(reply)

    prompt = "Name the hidden card, then the four in order."
    return Question(prompt, prompt, some_of(DECK, 4, "first"), judge, solution=Reply(()), working=())


REHEARSAL = replace(
    cheney.DRILL,
    hint='Give every suit: "eight of hearts, three of hearts, queen of diamonds, ..."',
    ask=ask,
)
