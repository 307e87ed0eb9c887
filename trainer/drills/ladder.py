"""The drills that lead up to a method's whole trick, in order.

A method supplies them in its own package, as `ladder.ladder(side, convention)`.
"""

from importlib import import_module
from typing import Literal, NamedTuple

from trainer.core.convention import Convention

Side = Literal["hider", "guesser"]


class Rung(NamedTuple):
    drill: str
    teaches: str  # follows "Practise", and is read aloud: "telling low, middle and high"
    seconds: float  # an answer must be this quick to count towards passing
    cures: tuple[str, ...] = ()  # slips in the whole trick that send the user back to this rung


class Ladder(NamedTuple):
    lesson: str  # its name in `trainer learn`
    parts: tuple[Rung, ...]
    whole: Rung
    real_cards: bool = False  # whether `trainer rehearse` practises the whole

    @property
    def rungs(self) -> tuple[Rung, ...]:
        return *self.parts, self.whole


def find_ladder(method: str, side: Side, convention: Convention) -> Ladder:
    module = import_module(f"{__package__}.{method.replace('-', '_')}.ladder")
    found: Ladder = module.ladder(side, convention)
    return found
