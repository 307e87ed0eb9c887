"""Put a stack's cards in order: by their numbers if they have them, and otherwise as written."""

import re

from trainer.core.cardlines import Line
from trainer.core.cards import DECK, Card

_NUMBER_THEM = f"Number every card from 1 to {len(DECK)}, or write one card a line with no numbers."

Numbering = list[tuple[int, Line]]  # one number for each card as written, and where it stands


def in_stack_order(lines: list[Line]) -> tuple[Card, ...]:
    """The lines must hold the 52 cards."""
    rows = [line for line in lines if line.cards]
    cards = [card for row in rows for card in row.cards]
    numberings = _beside_the_cards(rows) or _on_lines_of_their_own(lines)
    orders = {
        tuple(card for _, card in sorted(zip([number for number, _ in numbering], cards, strict=True)))
        for numbering in numberings
        if _is_complete([number for number, _ in numbering])
    }
    if len(orders) > 1:
        raise rows[0].error("Two columns of numbers give different orders. Delete the one you don't mean.")
    if orders:
        return orders.pop()
    if not numberings:
        _check_reads_across(rows)
    elif len(rows) < len(cards) or not _starts_again([number for number, _ in numberings[0]]):
        _refuse_numbers(numberings[0])
    return tuple(cards)


def _beside_the_cards(rows: list[Line]) -> list[Numbering]:
    """One numbering for each column of numbers."""
    if all(len(row.numbers) == len(row.cards) for row in rows):
        return [[(number, row) for row in rows for number in row.numbers]]
    if len(rows) < len(DECK):
        return []
    columns = min(len(row.numbers) for row in rows)
    return [[(row.numbers[column], row) for row in rows] for column in range(columns)]


def _on_lines_of_their_own(lines: list[Line]) -> list[Numbering]:
    """Rows of positions above or below rows of cards."""
    rulers = [line for line in lines if not line.cards and len(line.numbers) > len(line.strays)]
    numbering = [(number, line) for line in rulers for number in line.numbers]
    if len(numbering) > len(DECK):
        _refuse_numbers(numbering)
    return [numbering] if len(numbering) == len(DECK) else []


def _is_complete(numbers: list[int]) -> bool:
    return sorted(numbers) in (list(range(len(DECK))), list(range(1, len(DECK) + 1)))


def _starts_again(numbers: list[int]) -> bool:
    """Whether they count 1 to 13 four times over, or the like."""
    longest = max(*numbers, 1)
    return numbers == [place % longest + 1 for place in range(len(numbers))]


def _refuse_numbers(numbering: Numbering) -> None:
    seen: dict[int, Line] = {}
    for number, line in numbering:
        if number in seen:
            raise line.error(f"Position {number} was used on line {seen[number].number}. {_NUMBER_THEM}")
        if not 1 <= number <= len(DECK):
            raise line.error(f"There is no position {number}. {_NUMBER_THEM}")
        seen[number] = line


def _check_reads_across(rows: list[Line]) -> None:
    """Any numbers must label the rows, and a spreadsheet must not look as if it runs down its columns."""
    position = 1
    numbered_across = False
    for ordinal, row in enumerate(rows, 1):
        fitting = {ordinal, position, position + len(row.cards) - 1}
        if odd := [number for number in row.numbers if number not in fitting]:
            raise row.error(f"It is unclear what {odd[0]} numbers, as some cards have none. {_NUMBER_THEM}")
        numbered_across |= ordinal > 1 and position in row.numbers
        position += len(row.cards)
    is_tall = len(rows) > len(rows[0].cards) > 1
    is_spreadsheet = all(re.search(r"\t|\||[,;]\S", row.text.strip()) for row in rows[:2])
    if is_tall and is_spreadsheet and not numbered_across:
        raise rows[0].error(f"These columns could be read across or down. {_NUMBER_THEM}")
