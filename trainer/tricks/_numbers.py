"""Questions whose answer is a number."""

from collections.abc import Iterable, Sequence

from trainer.core.cards import Card
from trainer.core.forms import Reply, a_number
from trainer.core.question import Judgement, Question, Slip
from trainer.core.wording import number_name

NUMBER_SLIPS = {"off-by-one": "Off by one", "wrong-number": "Some other number"}


def number_question(
    *,
    prompt: str,
    spoken: str,
    answer: int,
    highest: int,
    working: Sequence[str],
    skills: Iterable[str],
    mistakes: Sequence[tuple[int, Slip]],
    cards: tuple[Card, ...] = (),
) -> Question:
    """`mistakes` pairs each slip with the number that it leads to, the most specific first."""
    needed = frozenset(skills)

    def judge(reply: Reply) -> Judgement:
        said = reply.number
        if said == answer:
            return Judgement(True, said, needed)
        slips = {slip.name: slip for number, slip in mistakes if number == said}
        if abs(said - answer) == 1:
            way = "over" if said > answer else "short"
            slips["off-by-one"] = Slip("off-by-one", f"You were one {way}.", f"One {way}.")
        other = Slip("wrong-number", f"It is {answer}, not {said}.", f"Not {number_name(said)}.")
        causes = tuple(slips.values()) or (other,)
        return Judgement(False, said, needed, causes, tuple(working), f"It is {number_name(answer)}.")

    return Question(
        prompt, spoken, a_number(0, highest), judge, Reply((str(answer),)), tuple(working), cards, needed
    )
