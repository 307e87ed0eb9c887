"""Find the causes of a wrong answer to the whole trick, on the hider's side or the guesser's."""

from collections.abc import Iterator, Sequence

from trainer.core.cards import Card
from trainer.core.cheney import (
    LONGEST_DISTANCE,
    Answer,
    Pair,
    arrange,
    explain,
    steps_between,
)
from trainer.core.convention import RUN_LENGTH, Convention
from trainer.core.question import Slip
from trainer.core.rivals import changing
from trainer.core.slips import (
    Fits,
    by_rank_slip,
    count_in_words,
    counting_slips,
    landing_slips,
    order_slips,
    pairing_slips,
    repetition_slips,
    stray_slip,
    wrong_order,
)

PLACES = ("first", "second", "third", "fourth")


def hiders_slips(answer: Answer, convention: Convention, placed_base: bool = True) -> list[Slip]:
    """Every cause that fits a wrong answer, the most specific first. There is always one.

    In a short answer the trainer places the base, so the user cannot have misplaced it.
    """
    hidden, shown = answer
    if repeats := list(repetition_slips(shown, hidden)):
        return repeats
    read = explain(shown, convention)
    fits = _fits(shown, hidden)
    misplaced = list(_misplaced_base(shown, fits, convention)) if placed_base else []
    pairing = list(pairing_slips(read.base, hidden, convention))
    distance = steps_between(read.base, hidden, convention)
    if distance is None:
        return misplaced + pairing
    if pairing:
        ordered_for_the_short_way = read.three == arrange(read.three, RUN_LENGTH - distance, convention)
        return pairing + misplaced if ordered_for_the_short_way else misplaced + pairing
    pair = Pair(read.base, hidden, distance)
    miscounts = list(counting_slips(pair, read.distance, convention))
    slips = [*order_slips(read.three, distance, read.distance, fits, convention, miscounts), *misplaced]
    if any(map(fits, changing("stack", convention))):
        slips.insert(0, by_rank_slip(pair, convention))
    return slips or [wrong_order(read.three, distance, read.distance, convention)]


def guessers_slips(shown: Sequence[Card], named: Card, convention: Convention) -> list[Slip]:
    """Likewise, for naming the wrong card."""
    read = explain(shown, convention)
    pair, fits = Pair(read.base, read.named, read.distance), _fits(shown, named)
    slips = [*_misplaced_base(shown, fits, convention), *landing_slips(pair, named, convention)]
    counted = steps_between(read.base, named, convention)
    if counted is None:
        return slips or [stray_slip(read.base, named, convention)]
    miscounts = list(counting_slips(pair, counted, convention))
    slips = [*order_slips(read.three, read.distance, counted, fits, convention, miscounts), *slips]
    if not slips and 1 <= counted <= LONGEST_DISTANCE:
        return [wrong_order(read.three, counted, read.distance, convention)]
    return slips or [miscount(pair, counted)]


def counters_slips(pair: Pair, named: Card, convention: Convention) -> list[Slip]:
    """Likewise, for counting on from a card by a given number."""
    slips = list(landing_slips(pair, named, convention))
    counted = steps_between(pair.base, named, convention)
    if counted is None:
        return slips or [stray_slip(pair.base, named, convention)]
    return [*slips, *counting_slips(pair, counted, convention)] or [miscount(pair, counted)]


def miscount(pair: Pair, counted: int) -> Slip:
    return Slip("miscount", f"{count_in_words(pair)}, not {counted}.", "Miscounted.")


def chosen_pair(answer: Answer, convention: Convention) -> set[Card]:
    """The two cards that the hider treated as the pair, whether or not they are one."""
    if len(set(answer.shown)) < len(answer.shown):
        return {answer.hidden}
    return {explain(answer.shown, convention).base, answer.hidden}


def nearest_right(answer: Answer, right: Sequence[Answer], convention: Convention) -> Answer:
    """Keeps the user's pair if it can, then their hidden card, then as much of their order as it can."""
    pair = chosen_pair(answer, convention)

    def closeness(other: Answer) -> tuple[bool, bool, int]:
        in_place = sum(ours == theirs for ours, theirs in zip(answer.shown, other.shown, strict=True))
        return chosen_pair(other, convention) == pair, other.hidden == answer.hidden, in_place

    return max(right, key=closeness)


def _fits(shown: Sequence[Card], hidden: Card) -> Fits:
    return lambda other: explain(shown, other).named == hidden


def _misplaced_base(shown: Sequence[Card], fits: Fits, convention: Convention) -> Iterator[Slip]:
    if other := next(filter(fits, changing("base", convention)), None):
        taken, place = explain(shown, other), explain(shown, convention).base_place
        here = (
            f"Ranks adding up to {sum(card.rank for card in shown)}"
            if convention.base == "sum"
            else "Your rules"
        )
        sentence = (
            f"{here} put the base {PLACES[place - 1]}, "
            f"but you used the {PLACES[taken.base_place - 1]} card, {taken.base.label}."
        )
        yield Slip("base-misplaced", sentence, f"The base goes {PLACES[place - 1]}.", other)
