"""Deal what the user is weak at, and the hands that would show whether they are."""

from collections import Counter
from collections.abc import Sequence
from math import log
from random import Random

from trainer.core.convention import Convention
from trainer.core.question import Drill, Hand
from trainer.drills.advice import Deal, Dealer
from trainer.drills.evidence import WINDOW_ATTEMPTS, Trial, trials_from
from trainer.drills.records import Attempt, Entry, Session
from trainer.drills.weakness import Finding, assess

PLAIN_SHARE = 0.2
SUSPECT = log(4)  # odds at which a skill is worth testing
USES_TO_CLEAR = 7  # a skill with fewer has not been seen enough to be trusted...
HANDS_PER_USE = 8  # ...and is tested if it comes up more rarely than this, as it does when it is dodged
SURVEY_HANDS = 40
MOST_TRIES = 300


def adaptive_dealer(
    drill: Drill, convention: Convention, past: Sequence[Entry], session: Session, seed: int | None
) -> Dealer:
    """Plain hands are logged as adaptive too: among picked ones, they are no fair try at a record."""
    chance = Random(seed)
    shoe = _Shoe(drill, convention, chance)
    earlier = list(past[-WINDOW_ATTEMPTS:])

    def deal(attempts: Sequence[Attempt]) -> Deal:
        if chance.random() >= PLAIN_SHARE:
            trials = trials_from(_alike(earlier, session) + [Entry(session, each) for each in attempts])
            sure, unsure = assess(trials)
            if sure:
                (skill,) = chance.choices([each.skill for each in sure], [0.5**n for n in range(len(sure))])
                if hand := shoe.needing(skill):
                    return Deal(hand, "adaptive", skill)
            elif (doubt := _worth_testing(unsure, trials, shoe, chance)) and (hand := shoe.needing(doubt)):
                return Deal(hand, "adaptive")
        return Deal(drill.deal(chance, convention), "adaptive")

    return deal


def _alike(entries: Sequence[Entry], session: Session) -> list[Entry]:
    lists = session.convention.stack, session.convention.ranking
    return [
        each for each in entries if (each.session.convention.stack, each.session.convention.ranking) == lists
    ]


class _Shoe:
    """Finds hands in which every right answer needs a skill, by dealing until one does."""

    def __init__(self, drill: Drill, convention: Convention, chance: Random) -> None:
        self._drill, self._convention, self._chance = drill, convention, chance
        self._seen: set[str] = set()
        self._given_up: set[str] = set()
        self._drawn = 0

    def skills(self) -> list[str]:
        """Those that hands have been seen to need. Which can come up depends on the convention."""
        if self._drawn < MOST_TRIES:
            for _ in range(SURVEY_HANDS):
                self._draw()
        return sorted(self._seen - self._given_up)

    def needing(self, skill: str) -> Hand | None:
        for _ in range(0 if skill in self._given_up else MOST_TRIES):
            hand, needed = self._draw()
            if skill in needed:
                return hand
        if skill not in self._seen:
            self._given_up.add(skill)
        return None

    def _draw(self) -> tuple[Hand, frozenset[str]]:
        hand = self._drill.deal(self._chance, self._convention)
        needed = self._drill.ask(hand, self._convention).skills
        self._seen |= needed
        self._drawn += 1
        return hand, needed


def _worth_testing(
    unsure: Sequence[Finding], trials: Sequence[Trial], shoe: _Shoe, chance: Random
) -> str | None:
    if unsure and unsure[0].evidence.log_odds > SUSPECT:
        return unsure[0].skill
    uses = Counter(skill for trial in trials for skill in trial.skills)
    due = min(USES_TO_CLEAR, len(trials) // HANDS_PER_USE)
    unseen = [skill for skill in shoe.skills() if uses[skill] < due]
    return chance.choice(unseen) if unseen else None
