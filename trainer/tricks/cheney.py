"""The five-card trick's lesson and crib. Its model is `core.cheney`, and its drills are in `drills.kinds`."""

from random import Random

from trainer.core.cards import DECK, SUIT_NAMES, SUIT_SYMBOLS, Card
from trainer.core.cheney import arrange, count_on, encode, explain, low_to_high
from trainer.core.convention import RUN_LENGTH, Convention
from trainer.core.wording import clock, guessers_working, hiders_working
from trainer.tricks._lessons import Cell, Grid, Lesson, LessonValues, Spread, WholeCards, compose
from trainer.tricks._moves import Packet, shuffled

CRIB_HAND = tuple(map(Card, ("3H", "8H", "2C", "QD", "9S")))
# The row and column of each of the 13 hours, going clockwise and ending at the top.
_DIAL = (
    *((1, 4), (2, 5), (3, 6), (4, 6), (5, 5), (6, 4)),
    *((6, 2), (5, 1), (4, 0), (3, 0), (2, 1), (1, 2), (0, 3)),
)


def act_out(chance: Random, convention: Convention) -> LessonValues:
    hand = shuffled(chance, 5)
    answers = encode(hand, convention)
    hidden, shown = chance.choice(answers)
    working = explain(shown, convention)
    base, ranked = working.base, low_to_high(working.three, convention)
    run = convention.run_places[base][0]
    quiz = chance.choice(encode(shuffled(chance, 5), convention))
    return {
        **_rules(convention, run),
        "hand": WholeCards(hand),
        "effect": WholeCards([*shown, None]),
        "pair": WholeCards(hand, marked=[base, hidden]),
        "ways": len(answers),
        "hidden": hidden,
        "working": working,
        "shared": f"in run {run + 1}" if convention.stack else SUIT_NAMES[base.suit],
        "dial": _dial(_runs(convention.runs)[run], [base, hidden]),
        "count": clock(base, working.distance, convention),
        "ranked": WholeCards(ranked, ["low", "mid", "high"]),
        "table": _table(working.three, convention, str(working.distance)),
        "ranks": [card.rank for card in shown],
        "laid_out": WholeCards(shown, [_role(card, ranked) for card in shown], [base]),
        "quiz": WholeCards(quiz.shown),
        "quiz_working": guessers_working(quiz.shown, convention),
        "quiz_answer": WholeCards([quiz.hidden], marked=[quiz.hidden]),
    }


def crib(convention: Convention) -> Lesson:
    answer = encode(CRIB_HAND, convention)[0]
    values = {
        **_rules(convention),
        "table": Grid([list("123456"), convention.patterns]),
        "hand": CRIB_HAND,
        "hiding": [line.strip() for line in hiders_working(answer, convention)],
    }
    return compose("_crib.md", values)


def _rules(convention: Convention, run: int = 0) -> LessonValues:
    """What `_rules.md` needs to put a convention into words, with its example of wrapping from `run`."""
    last = _runs(convention.runs)[run][-1]
    return {
        "convention": convention,
        "suit_order": ", ".join(f"{SUIT_SYMBOLS[suit]} {SUIT_NAMES[suit]}" for suit in convention.suits),
        "runs": Spread({f"Run {place}": cards for place, cards in enumerate(_runs(convention.runs), 1)}),
        "order": Spread(
            {
                f"{row * RUN_LENGTH + 1}-{(row + 1) * RUN_LENGTH}": cards
                for row, cards in enumerate(_runs(convention.order))
            }
        ),
        "wrap": [last, count_on(last, 1, convention)],
        "sample": low_to_high(map(Card, ("AS", "7C", "7D", "KH")), convention),
    }


def _runs(deck: Packet) -> list[Packet]:
    return [deck[first : first + RUN_LENGTH] for first in range(0, len(DECK), RUN_LENGTH)]


def _dial(run: Packet, marked: list[Card]) -> Grid:
    cells: dict[tuple[int, int], Cell] = {(1, 3): "→", (6, 3): "←", **dict(zip(_DIAL, run, strict=True))}
    return Grid([[cells.get((row, column), "") for column in range(7)] for row in range(7)], marked)


def _table(three: Packet, convention: Convention, marked: str) -> Grid:
    rows = [
        [str(distance), pattern, *arrange(three, distance, convention)]
        for distance, pattern in enumerate(convention.patterns, 1)
    ]
    return Grid(rows, [marked])


def _role(card: Card, ranked: list[Card]) -> str:
    return "LMH"[ranked.index(card)] if card in ranked else "base"
