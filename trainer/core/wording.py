"""Numbers, and the trick's working, in words."""

from collections.abc import Sequence

from trainer.core.cards import DECK, RANK_NAMES, SUIT_NAMES, Card, labels
from trainer.core.cheney import Answer, Working, count_on, explain, low_to_high
from trainer.core.convention import Convention

HEIGHT_NAMES = {"L": "low", "M": "middle", "H": "high"}
_UNDER_TWENTY = (
    *("zero", "one", *RANK_NAMES[1:10], "eleven", "twelve", "thirteen", "fourteen"),
    *("fifteen", "sixteen", "seventeen", "eighteen", "nineteen"),
)
_TENS = ("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")


def number_name(number: int) -> str:
    """A number from 0 to 99 as it is spoken: `twenty one`."""
    if number < len(_UNDER_TWENTY):
        return _UNDER_TWENTY[number]
    return f"{_TENS[number // 10 - 2]} {_UNDER_TWENTY[number % 10]}".removesuffix(" zero")


def counted(count: int, noun: str) -> str:
    """`1 hand`, `2 hands`."""
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def nth(place: int) -> str:
    ending = "th" if place % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(place % 10, "th")
    return f"{place}{ending}"


def hiders_working(answer: Answer, convention: Convention) -> list[str]:
    working = explain(answer.shown, convention)
    run = convention.run_places[working.base][0] + 1
    shared = f"run {run}" if convention.stack else SUIT_NAMES[working.base.suit]
    return [
        f"Hide {answer.hidden.label}, show {labels(answer.shown)}",
        f"  Pair: {working.base.label} and {answer.hidden.label} ({shared})",
        f"  Clock: {clock(working.base, working.distance, convention)}, distance {working.distance}",
        f"  {ranked(working.three, convention)}",
        f"  Distance {working.distance} is {working.pattern}: {labels(working.three)}",
        f"  {_base_line(working, answer.shown, convention)}",
    ]


def guessers_working(shown: Sequence[Card], convention: Convention) -> list[str]:
    working = explain(shown, convention)
    return [
        _base_line(working, shown, convention),
        ranked(working.three, convention),
        f"{labels(working.three)} is {working.pattern}: distance {working.distance}",
        f"Clock: {clock(working.base, working.distance, convention)}",
    ]


def clock(base: Card, distance: int, convention: Convention) -> str:
    return f"{base.label} → {labels(count_on(base, step + 1, convention) for step in range(distance))}"


def ranked(three: Sequence[Card], convention: Convention) -> str:
    low, middle, high = low_to_high(three, convention)
    return f"Low {low.label}, middle {middle.label}, high {high.label}"


def in_order(distance: int, convention: Convention) -> str:
    """The order that means a distance: `high-low-middle`."""
    return "-".join(HEIGHT_NAMES[letter] for letter in convention.patterns[distance - 1])


def steps(count: int) -> str:
    return counted(count, "step")


def brief_names(cards: Sequence[Card], among: Sequence[Card]) -> str:
    """For speech: a rank alone wherever no other of the cards has it."""
    ranks = [card[0] for card in among if card in DECK]
    return ", ".join(card.rank_name if ranks.count(card[0]) == 1 else card.name for card in cards)


def brief_answer(answer: Answer, hand: Sequence[Card]) -> str:
    """For speech: `Hide eight. Show three, queen, two, nine.`"""
    return f"Hide {brief_names([answer.hidden], hand)}. Show {brief_names(answer.shown, hand)}."


def _base_line(working: Working, shown: Sequence[Card], convention: Convention) -> str:
    why = f" (the ranks add up to {sum(card.rank for card in shown)})" if convention.base == "sum" else ""
    return f"Base: {working.base.label}, in place {working.base_place}{why}"
