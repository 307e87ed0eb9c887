"""Like is compared with like: sort attempts into categories of practice."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cache
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

from trainer.coaching.retry import known_drill
from trainer.log.format import TYPED
from trainer.log.reader import LoggedSession, Score

INPUT_WORDS = {"voice": "spoken", "keys": "typed", "pipe": "piped", "recording": "recordings"}
PROMPT_WORDS = {"eyes-free": "eyes-free", "real-cards": "real cards", "stopwatch": "stopwatch"}


class Category(NamedTuple):
    """What the user chose to practise. How they happened to word an answer is no part of it."""

    drill: str
    convention_key: str | None  # None if the drill uses no convention
    input: str
    prompt: str
    form: str  # "short" or "full"
    simulated: bool

    @property
    def typed(self) -> bool:
        return self.input in TYPED

    def describe(self) -> str:
        """All but the convention."""
        short = "short answers" if self.form == "short" else None
        return _describe(self, INPUT_WORDS[self.input], short)


def describe_session(session: LoggedSession) -> str:
    inputs = (INPUT_WORDS[score.input] for score in session.scores if score.outcome != "voided")
    return _describe(session, " and ".join(dict.fromkeys(inputs)))


def _describe(what: Category | LoggedSession, inputs: str, form: str | None = None) -> str:
    words = what.drill, inputs, PROMPT_WORDS.get(what.prompt), form
    return ", ".join(filter(None, words)) + (" (simulated)" if what.simulated else "")


@cache
def uses_convention(name: str) -> bool:
    drill = known_drill(name)
    return drill is None or drill.uses_convention


def category_of(session: LoggedSession, score: Score) -> Category:
    key = session.convention_key if uses_convention(session.drill) or session.offset is None else None
    form = "short" if score.short else "full"
    return Category(session.drill, key, score.input, session.prompt, form, session.simulated)


def by_category(sessions: Iterable[LoggedSession]) -> dict[Category, list[Score]]:
    categories: dict[Category, list[Score]] = defaultdict(list)
    for session in sessions:
        for _, alike in groupby(session.scores, attrgetter("input", "short")):
            scores = list(alike)
            categories[category_of(session, scores[0])] += scores
    return categories
