"""Stacks and lists of hands, from files as people save them. What cannot be read surely is refused."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path

from trainer.core.cardlines import Line, read_lines
from trainer.core.cards import DECK, Card, distinct_cards, labels
from trainer.core.errors import BadInput
from trainer.core.positions import in_stack_order

MOST_STACK_BYTES = 200_000
MOST_HANDS_BYTES = 5_000_000
MOST_HEADING_LINES = 100
MOST_CARDS_NAMED = 8
_IF_A_REMARK = "If the line is a title or a remark, start it with # and a space."

Hand = tuple[Card, ...]
Check = Callable[[Hand], object] | None


def read_stack(path: Path) -> tuple[Card, ...]:
    """The 52 cards, top card first. Words are passed over freely, since all 52 must still be there."""
    lines = _without_titles(list(read_lines(path, MOST_STACK_BYTES)))
    rows = [line for line in lines if line.cards]
    if all(len(row.cards) > 1 and len(set(row.cards)) == 1 for row in rows):
        for row in rows:  # each card is written twice, such as "4C, four of clubs"
            row.items = [*row.numbers, row.cards[0]]
    if sorted(card for row in rows for card in row.cards) != sorted(DECK):
        raise _not_a_deck(path, lines)
    return in_stack_order(lines)


def read_hands(path: Path, size: int = 5, check: Callable[[Hand], object] | None = None) -> list[Hand]:
    """Hands of `size` cards each, in order. A BadInput from `check` is reported with the hand's line."""
    lines = list(_hand_lines(path, size))
    if not lines:
        raise BadInput(f"{path} has no hands in it. Write {size} cards a line, such as {_example(size)}.")
    if size > 1 and len(lines) > 1 and len(lines[0].cards) == len(lines[1].cards) == 1:
        return _one_card_a_line(lines, size, check)
    return [_hand_on(line, size, check) for line in lines]


def _without_titles(lines: list[Line]) -> list[Line]:
    """Leave out lines such as "Ace of spades on top", if there are enough cards without them."""
    spare = sum(len(line.cards) for line in lines) - len(DECK)
    plain = {card for line in lines if not line.strays for card in line.cards}
    titles = set()
    for line in [*lines[:5], *reversed(lines[5:])]:
        is_remark = not line.reads_as_cards or plain.issuperset(line.cards)
        if line.strays and is_remark and 0 < len(line.cards) <= spare:
            titles.add(line.number)
            spare -= len(line.cards)
    return [line for line in lines if line.number not in titles]


def _not_a_deck(path: Path, lines: list[Line]) -> BadInput:
    counts = Counter(card for line in lines for card in line.cards)
    missing = [card for card in DECK if card not in counts]
    repeated = [card for card, count in counts.items() if count > 1]
    faults = [f"Missing: {_some(missing)}."] if missing and counts else []
    if len(repeated) > MOST_CARDS_NAMED:
        faults.append(f"{len(repeated)} cards are repeated. Keep each stack in a file of its own.")
    else:
        faults += [f"{card.label} is repeated, on {_lines_with(card, lines)}." for card in repeated]
    suspect = _likeliest_typo(lines) if missing else None
    if suspect:
        return suspect.error(" ".join([suspect.blame(), *faults]))
    cure = "A stack needs each of the 52 once, such as 10h, QS or two of clubs."
    return BadInput(" ".join([f"{path} has {counts.total()} cards.", *faults, cure]))


def _likeliest_typo(lines: list[Line]) -> Line | None:
    first = next((line.number for line in lines if line.cards), 0)
    suspects = [line for line in lines if line.blame() and (line.reads_as_cards or line.number > first > 0)]
    sure = [line for line in suspects if line.typos] or [line for line in suspects if not line.cards]
    # Words on many lines of cards are a column of notes.
    return next(iter(sure or (suspects if len(suspects) <= 3 else [])), None)


def _lines_with(card: Card, lines: list[Line]) -> str:
    numbers = [str(line.number) for line in lines if card in line.cards][:MOST_CARDS_NAMED]
    return f"line {numbers[0]}" if len(numbers) == 1 else f"lines {', '.join(numbers[:-1])} and {numbers[-1]}"


def _some(cards: list[Card]) -> str:
    more = len(cards) - MOST_CARDS_NAMED
    return labels(cards[:MOST_CARDS_NAMED]) + (f" and {more} more" if more > 0 else "")


def _hand_lines(path: Path, size: int) -> Iterator[Line]:
    """Pass over titles and headers. Among the hands, words are a heading only if they are set apart."""
    headings: set[str] = set()
    started = in_heading = False
    for place, line in enumerate(read_lines(path, MOST_HANDS_BYTES)):
        if line.reads_as_cards or len(line.cards) > 1:
            started, in_heading = True, False
            yield line
            continue
        text = line.text.strip(",; \t")
        if not started and place == MOST_HEADING_LINES:
            raise line.error(f"There have been no hands so far. Write {size} cards a line.")
        if len(re.findall(r"\bhand ?\d", text, re.IGNORECASE)) == size > 1:
            raise line.error("The hands seem to run down the columns. Put each hand in a row of its own.")
        is_heading = line.after_gap or in_heading or text in headings or text.endswith(":")
        if started and (line.cards or not is_heading):
            raise _not_a_hand(line, size)
        headings.add(text)
        in_heading = True


def _hand_on(line: Line, size: int, check: Check) -> Hand:
    """Numbers may stand before or after the cards. One among them may be a card that has lost its suit."""
    shape = "".join("c" if isinstance(item, Card) else "n" for item in line.items)
    if line.typos or shape.strip("n") != "c" * size:
        raise _not_a_hand(line, size)
    return _hand(line.cards, line, size, check)


def _one_card_a_line(lines: list[Line], size: int, check: Check) -> list[Hand]:
    """Empty lines between the cards must fall between hands, unless they come after every card."""
    if odd := next((line for line in lines if line.typos or len(line.cards) != 1), None):
        raise odd.error(odd.blame() or "The lines above have one card each. Do the same here.")
    if not all(line.after_gap for line in lines[1:]):
        for place, line in enumerate(lines):
            if line.after_gap and place % size:
                raise lines[place - 1].error(_ends_early(place % size, size))
    if len(lines) % size:
        raise lines[-1].error(_ends_early(len(lines) % size, size))
    groups = [lines[start : start + size] for start in range(0, len(lines), size)]
    return [_hand([line.cards[0] for line in group], group[-1], size, check) for group in groups]


def _ends_early(count: int, size: int) -> str:
    return f"The hand that ends here has {count} of its {size} cards. Add the rest, or write a hand a line."


def _hand(cards: list[Card], line: Line, size: int, check: Check) -> Hand:
    try:
        hand = distinct_cards(cards, size)
        if check:
            check(hand)
        return hand
    except BadInput as error:
        raise line.error(str(error)) from None


def _not_a_hand(line: Line, size: int) -> BadInput:
    count = len(line.cards)
    problem = line.blame() if line.typos or count < size else ""
    if not problem and count == size:
        problem = "There is a number among the cards. Give it a suit, or take it out."
    problem = (
        problem or f"A hand is {size} cards on one line, such as {_example(size)}, and this has {count}."
    )
    return line.error(f"{problem} {_IF_A_REMARK}" if line.strays and count < size - 1 else problem)


def _example(size: int) -> str:
    return " ".join(("3H", "8H", "2C", "QD", "9S", *DECK[2:13])[:size])
