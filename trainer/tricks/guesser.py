"""The five-card trick's lesson from the guesser's side."""

from random import Random

from trainer.answers.forms import Reply, a_number
from trainer.core.cheney import LONGEST_DISTANCE, explain
from trainer.core.convention import RUN_LENGTH, Convention
from trainer.core.wording import ranked
from trainer.tricks._lessons import LessonValues, Quiz, WholeCards
from trainer.tricks.cheney import example, guessing, worked


def act_out(chance: Random, convention: Convention) -> LessonValues:
    hand, answer = example(chance, convention)
    _, (_, shown) = example(chance, convention)
    while True:  # The last hand goes round the clock, which is where guessers slip.
        _, last = example(chance, convention)
        turn = explain(last.shown, convention)
        if convention.run_places[turn.base][1] + turn.distance >= RUN_LENGTH:
            break
    working = explain(shown, convention)
    order = f"{working.pattern}, which is distance {working.distance}."
    return {
        **worked(hand, answer, convention),
        "turn": WholeCards(shown, marked=[working.base]),
        "read_order": Quiz(
            "What distance do the other three give?",
            a_number(1, LONGEST_DISTANCE),
            [Reply((str(working.distance),))],
            f"Leave out the base. {ranked(working.three, convention)}. Now read them as they lie.",
            [f"They lie {order}"],
        ),
        "count_on": guessing(shown, convention)._replace(
            hint=f"Count {working.distance} on from {working.base.label}, which is itself step 0."
        ),
        "last": WholeCards(last.shown),
        "whole": guessing(last.shown, convention),
    }
