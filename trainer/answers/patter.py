"""Find a performance's cards among the patter. Only a card's full name counts."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from trainer.answers.draft import Draft
from trainer.answers.forms import Form
from trainer.answers.tokens import ITEM, TALK, Token, Word, tokenize
from trainer.answers.vocabulary import grammar_file

SAME_SENTENCE_MS = 180
SAME_LIST_MS = 2500


def lay_table(words: Sequence[Word], table: Draft, typed: bool = False) -> Draft:
    """The cards on the table after these words. It is `closed` once they have all been named in a row."""
    tokens = list(_cards_or_talk(tokenize(words, table.form.lexicon(typed)), table.form))
    orders = [token for token in tokens if token.kind in ("marker", "command")] if typed else _orders(tokens)
    table = replace(
        table, cost=grammar_file("likelihood")["cost"]["talk"] * any(t.kind == TALK for t in tokens)
    )
    after_talk = False
    for group in _grouped([token for token in tokens if token.kind not in ("filler", "address")]):
        first = group[0]
        table = replace(table, command=None)
        if _is_card(first):
            table = _with_cards(table, group, is_patter=after_talk)
        elif first in orders:
            table = _obeyed(table, first)
        else:
            table = replace(table, talk=first._replace(kind=TALK))
        after_talk = not (_is_card(first) or first in orders or first.kind == "apology")
    return table


def _cards_or_talk(tokens: Sequence[Token], form: Form) -> Iterator[Token]:
    """Only a card stays an item. One word, such as "down", is a card only if no talk shares its sentence."""
    for place, token in enumerate(tokens):
        is_card = token.value in form.candidates
        if is_card and token.value in form.repeatable and " " not in token.text:
            neighbours = pairwise(tokens[max(0, place - 1) : place + 2])
            is_card = not any(
                TALK in (one.kind, other.kind) and other.start_ms - one.end_ms < SAME_SENTENCE_MS
                for one, other in neighbours
            )
        yield token._replace(kind=TALK) if token.kind == ITEM and not is_card else token


def _orders(tokens: Sequence[Token]) -> list[Token]:
    """An order is a sentence to the computer that holds nothing else. Its name may stand apart."""
    sentences: list[list[Token]] = []
    for token in tokens:
        last = sentences[-1] if sentences else []
        only_address = all(each.kind in ("address", "filler") for each in last)
        gap_ms = (
            SAME_LIST_MS if only_address or (token.kind == "address" and _asks(last)) else SAME_SENTENCE_MS
        )
        if last and token.start_ms - last[-1].end_ms < gap_ms and not _is_card(last[-1]):
            last.append(token)
        else:
            sentences.append([token])
    return [
        order for each in sentences if any(t.kind == "address" for t in each) for order in _asks(each)[-1:]
    ]


def _asks(sentence: Sequence[Token]) -> list[Token]:
    """The orders in a sentence, if it holds nothing else."""
    orders = [token for token in sentence if token.kind not in ("address", "filler")]
    return orders if all(token.kind in ("marker", "command") for token in orders) else []


def _obeyed(table: Draft, order: Token) -> Draft:
    if order.value == "restart":
        return Draft(table.form, command=order)
    if order.value == "undo":
        return replace(table, slots=table.slots[:-1], closed=False, state="whole")
    return replace(table, command=order) if order.kind == "command" else table


def _is_card(token: Token) -> bool:
    return token.kind == ITEM


def _grouped(tokens: Sequence[Token]) -> Iterator[list[Token]]:
    """Cards that are named in a row come together, and everything else comes alone."""
    group: list[Token] = []
    for token in tokens:
        if group and not (
            _is_card(token) and _is_card(group[-1]) and token.start_ms - group[-1].end_ms < SAME_LIST_MS
        ):
            yield group
            group = []
        group.append(token)
    if group:
        yield group


def _with_cards(table: Draft, named: Sequence[Token], is_patter: bool) -> Draft:
    """A card that is named again, as when the magician repeats a spectator, only confirms it."""
    if len(row := _merged(table, (), named)) == table.needed:
        return replace(table, slots=row, closed=True, state="whole")
    doubtful = table.unsure_places
    if table.correcting and doubtful and len(row) == 1:
        slots = (*table.slots[: doubtful[0]], *row, *table.slots[doubtful[0] + 1 :])
        return replace(table, slots=_merged(table, (), slots), state="whole")
    return table if table.closed and is_patter else replace(table, slots=_merged(table, table.slots, row))


def _merged(table: Draft, slots: Sequence[Token], named: Sequence[Token]) -> tuple[Token, ...]:
    merged = list(slots)
    for card in named:
        values = [slot.value for slot in merged]
        if card.value in table.form.repeatable or card.value not in values:
            merged.append(card)
        elif card.sure:
            merged[values.index(card.value)] = card
    return tuple(merged)
