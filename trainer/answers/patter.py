"""Find a performance's four cards among the patter. Only a card's full name counts."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from trainer.answers.draft import Draft
from trainer.answers.tokens import ITEM, TALK, Token

SAME_SENTENCE_MS = 180
SAME_LIST_MS = 2500
SHOWN = 4


def lay_table(tokens: Sequence[Token], table: Draft) -> Draft:
    """The cards on the table after these words. It is `closed` once four have been named in a row."""
    before: Token | None = None
    spoken_of = {token for word, token in pairwise(tokens) if word.text == "the"}  # "the computer ..."
    for group in _grouped([token for token in tokens if token.kind != "filler"]):
        first = group[0]
        after_talk = before is not None and before.kind not in ("marker", "command") and not is_card(before)
        runs_on = before is not None and first.start_ms - before.end_ms < SAME_SENTENCE_MS
        addressed = first.sure and first not in spoken_of and not (after_talk and runs_on)
        table = replace(table, command=None)
        if is_card(first):
            table = _with_cards(table, group, is_patter=after_talk)
        elif first.kind in ("marker", "command") and addressed:
            table = _obeyed(table, first)
        else:
            table = replace(table, talk=replace(first, kind=TALK))
        before = group[-1]
    return table


def _obeyed(table: Draft, order: Token) -> Draft:
    if order.value == "restart":
        return Draft(table.form, talk=table.talk, command=order)
    if order.value == "undo":
        return replace(table, slots=table.slots[:-1], closed=False, correcting=False)
    return replace(table, command=order) if order.kind == "command" else table


def is_card(token: Token) -> bool:
    return token.kind == ITEM and len(token.value) == 2


def _grouped(tokens: Sequence[Token]) -> Iterator[list[Token]]:
    """Cards that are named in a row come together, and everything else comes alone."""
    group: list[Token] = []
    for token in tokens:
        if group and not (
            is_card(token) and is_card(group[-1]) and token.start_ms - group[-1].end_ms < SAME_LIST_MS
        ):
            yield group
            group = []
        group.append(token)
    if group:
        yield group


def _with_cards(table: Draft, named: Sequence[Token], is_patter: bool) -> Draft:
    """A card that is named again, as when the magician repeats a spectator, only confirms it."""
    if len(row := _merged((), named)) == SHOWN:
        return replace(table, slots=row, closed=True, correcting=False)
    doubtful = table.unsure_places
    if table.correcting and doubtful and len(row) == 1:
        slots = (*table.slots[: doubtful[0]], *row, *table.slots[doubtful[0] + 1 :])
        return replace(table, slots=_merged((), slots), correcting=False)
    return table if table.closed and is_patter else replace(table, slots=_merged(table.slots, row))


def _merged(slots: Sequence[Token], named: Sequence[Token]) -> tuple[Token, ...]:
    by_card = {slot.value: slot for slot in slots}
    for card in named:
        if card.sure or card.value not in by_card:
            by_card[card.value] = card
    return tuple(by_card.values())
