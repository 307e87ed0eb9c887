"""What to ask about an answer before it can be scored, and how to take the reply."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Literal, NamedTuple

from trainer.answers.draft import Draft
from trainer.answers.parser import lexicon_for, read
from trainer.answers.tokens import ITEM, Token, Word, not_a_card, tokenize

ORDINALS = ("first", "second", "third", "fourth", "fifth")
Reason = Literal["too-many", "too-few", "unsure", "stray", "ambiguous", "repeated", "shows-hidden"]


class Query(NamedTuple):
    reason: Reason
    place: int | None  # the slot to ask for, or None for the whole answer
    problem: str  # for the screen
    spoken: str  # a question


def query_for(draft: Draft, may_show_hidden: bool = False) -> Query | None:
    """The first thing that stops a draft from being scored."""
    form, items = draft.form, draft.items
    if not draft.full or len(items) > (draft.needed or len(items)):
        return _wrong_length(draft)
    for place, slot in enumerate(draft.slots):
        which, options = _which(draft, place), form.matches(slot.value)
        if not slot.sure:
            rival = _rival(slot, draft)
            question = f"{which}: {form.name(slot.value)} or {rival}?" if rival else f"{which} again?"
            return Query("unsure", place, "I'm not sure what I heard.", question)
        if not options:
            nowhere = (
                "is not one of these cards"
                if len(form.candidates) < 6 and form.kind == "cards"
                else "can't be the answer"
            )
            problem = f"{form.label(slot.value)} {nowhere}."
            return Query("stray", place, problem, f"I heard {form.name(slot.value)}. {which}?")
        if len(options) > 1:
            problem = f"That could be {' or '.join(map(form.label, options))}: give the suit."
            return Query("ambiguous", place, problem, f"{which}: which {form.name(slot.value)}?")
    shown = items[draft.hides :]
    for item in filter(None, shown):
        if shown.count(item) > 1:
            problem = f"{form.label(item)} is there twice."
            return Query("repeated", None, problem, f"I heard {form.name(item)} twice. Again, please.")
    if draft.hides and (hidden := items[0]) and hidden in shown and not may_show_hidden:
        place = items.index(hidden, 1)
        problem = f"{form.label(hidden)} is both hidden and shown."
        return Query(
            "shows-hidden", place, problem, f"You hid the {form.name(hidden)}. {_which(draft, place)}?"
        )
    return None


def typed_problem(draft: Draft, may_show_hidden: bool) -> Query | None:
    """As `query_for`, but a typed word that meant nothing is more likely a slip of the finger than talk."""
    query, talk = query_for(draft, may_show_hidden), draft.talk
    if talk is None or (query is None and talk.text.isalpha()):
        return query
    problem = (
        not_a_card(talk.text) if draft.form.kind == "cards" else f"{talk.text[:40]!r} is not an answer here."
    )
    return Query("stray", None, problem, "")


def with_reply(draft: Draft, query: Query, words: Sequence[Word], typed: bool = False) -> Draft:
    """The draft after the reply to a query: one card, its suit alone, or the whole answer again.

    Unless the user changed their mind, the answer keeps the times at which it was first given.
    """
    again = read(words, draft.form, typed=typed)
    if query.place is None or again.command or (again.full and len(again.slots) > 1):
        return _with_first_times(again, draft)
    asked = draft.slots[query.place]
    meaning = lexicon_for(draft.form, typed).get(words[0].text) if words else None
    if meaning and meaning.kind in ("of", "suit"):
        words = [replace(asked.words[0], start_ms=words[0].start_ms, sure=True), *words]
    one = read(words, replace(draft.form, length=1, hiding="never"), typed=typed)
    said_hide = again.hides and draft.form.hiding == "optional"
    if len(one.slots) != 1 or (said_hide and (query.place, draft.hides) != (0, True)):
        return again
    slots = (*draft.slots[: query.place], _timed_as(one.slots[0], asked), *draft.slots[query.place + 1 :])
    return replace(draft, slots=slots, correcting=one.correcting)


def _with_first_times(again: Draft, first: Draft) -> Draft:
    if len(again.slots) != len(first.slots) or again.hides != first.hides:
        return again
    pairs = list(zip(again.slots, first.slots, strict=True))
    changed = sum(
        old.sure and new != was for (_, old), new, was in zip(pairs, again.items, first.items, strict=True)
    )
    if changed > 1:
        return again
    slots = tuple(_timed_as(new, old) for new, old in pairs)
    return replace(again, slots=slots, start_ms=first.start_ms, end_ms=first.end_ms)


def _timed_as(token: Token, old: Token) -> Token:
    words = tuple(replace(word, start_ms=old.start_ms, end_ms=old.end_ms) for word in token.words)
    return replace(token, words=words)


def _wrong_length(draft: Draft) -> Query:
    count, needed, form = len(draft.slots), draft.needed or 1, draft.form
    reason: Reason = "too-many" if count > needed else "too-few"
    if form.length in (1, None) and not draft.hides:
        problem = "Give just one answer." if count else "There is no answer in that."
        return Query(reason, None, problem, "Your answer again?")
    wanted = f"the hidden card and {form.length} more" if draft.hides else f"{needed} cards"
    cure = (
        ' Put "hide" before the hidden card.'
        if reason == "too-many" and not draft.hides and form.hiding == "optional"
        else ""
    )
    problem = f"That makes {count} card{'s' * (count != 1)}, and I need {wanted}.{cure}"
    return Query(reason, None, problem, f"I heard {count} card{'s' * (count != 1)}. Again, please.")


def _which(draft: Draft, place: int) -> str:
    if draft.hides and place == 0:
        return "Hidden card"
    if len(draft.slots) == 1:
        return "Your answer"
    return f"{ORDINALS[min(place - draft.hides, len(ORDINALS) - 1)].capitalize()} card"


def _rival(slot: Token, draft: Draft) -> str | None:
    """The other thing that an unsure item may have been, in words."""
    words = [
        Word(text)
        for word in slot.words
        for text in (word.text if word.rival is None else word.rival).split()
    ]
    tokens = tokenize(words, lexicon_for(draft.form))
    if len(tokens) == 1 and tokens[0].kind == ITEM and tokens[0].value != slot.value:
        return draft.form.name(tokens[0].value)
    return None
