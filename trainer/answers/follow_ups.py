"""What to ask about an answer before it can be scored, and how to take the reply."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Literal, NamedTuple

from trainer.answers.draft import Draft
from trainer.answers.parser import parse
from trainer.answers.tokens import Token, Word, not_a_card

ORDINALS = ("first", "second", "third", "fourth", "fifth")
Reason = Literal[
    "short",
    "taken-back",
    "too-many",
    "which-hidden",
    "unsure",
    "stray",
    "ambiguous",
    "repeated",
    "shows-hidden",
    "extra",
]


class FollowUp(NamedTuple):
    reason: Reason
    place: int | None  # the slot to ask for, or None for the whole answer or the rest of it
    problem: str  # for the screen
    spoken: str  # a question


NOT_CAUGHT = FollowUp("short", None, "I'm not sure what I heard.", "Sorry, what was that?")


def follow_up_for(draft: Draft, may_show_hidden: bool = False) -> FollowUp | None:
    """The first thing that stops a draft from being scored."""
    form, items = draft.form, draft.items
    if not draft.full:
        return _too_few(draft)
    if draft.taken_back:
        return FollowUp("taken-back", None, "That was taken back.", "Your answer again?")
    if len(items) > (draft.needed or len(items)):
        return _too_many(draft)
    for place, (slot, options) in enumerate(zip(draft.slots, draft.options, strict=True)):
        which, name = _which(draft, place), form.name(slot.value)
        likeliest = form.name(items[place] or slot.value)
        if not slot.sure:
            question = (
                f"{which}: {likeliest} or {form.name(slot.rival)}?" if slot.rival else f"{which} again?"
            )
            return FollowUp("unsure", place, "I'm not sure what I heard.", question)
        if not options:
            dealt = form.kind == "cards" and not form.takes_one
            problem = form.label(slot.value) + (
                " is not one of these cards." if dealt else " can't be the answer."
            )
            return FollowUp("stray", place, problem, f"I heard {name}. {which}?")
        if len(options) > 1:
            problem = f"That could be {' or '.join(map(form.label, options))}: say which."
            return FollowUp("ambiguous", place, problem, f"{which}: which {name}?")
    if draft.extra and not draft.extra.sure:
        return FollowUp("extra", None, "I'm not sure what I heard.", _either(draft))
    shown = items[draft.hides :]
    for item in filter(None, shown):
        if shown.count(item) > 1 and item not in form.repeatable:
            problem = f"{form.label(item)} is there twice."
            return FollowUp("repeated", None, problem, f"I heard {form.name(item)} twice. Again, please.")
    if draft.hides and (hidden := items[0]) and hidden in shown and not may_show_hidden:
        place, problem = items.index(hidden, 1), f"{form.label(hidden)} is both hidden and shown."
        return FollowUp(
            "shows-hidden", place, problem, f"You hid the {form.name(hidden)}. {_which(draft, place)}?"
        )
    return None


def typed_problem(draft: Draft, may_show_hidden: bool) -> FollowUp | None:
    """As `follow_up_for`, but a typed word that meant nothing may be a slip of the finger."""
    follow_up, talk = follow_up_for(draft, may_show_hidden), draft.talk
    if talk is None or (follow_up is None and talk.text.replace("'", "").isalpha()):
        return follow_up
    is_card = draft.form.kind == "cards"
    return FollowUp(
        "stray", None, not_a_card(talk.text) if is_card else f"{talk.text[:40]!r} is no answer here.", ""
    )


def with_reply(draft: Draft, asked: FollowUp, words: Sequence[Word], typed: bool = False) -> Draft:
    """The draft after the reply to a follow-up: the rest, one card, its suit, or the whole answer.

    Unless the user changed their mind, what was said before keeps its times.
    """
    form = draft.form
    again = parse(words, Draft(form), typed=typed)
    if again.command or again.restarted or (again.full and (len(again.slots) > 1 or form.takes_one)):
        return _with_first_times(again, draft)
    if asked.reason in ("short", "extra"):
        return parse(words, replace(draft, extra=None) if asked.reason == "extra" else draft, typed=typed)
    if (
        asked.place is not None
        and words
        and form.lexicon(typed).get(words[0].text, ("",))[0] in ("of", "suit")
    ):
        words = [words[0]._replace(text=draft.slots[asked.place].text.split()[0]), *words]
    one = parse(words, Draft(replace(form, length=1, hiding="never", extras=())), typed=typed)
    if len(one.slots) != 1 or len(again.slots) > 1:
        return again
    (card,), slots = one.slots, list(draft.slots)
    if asked.reason == "which-hidden" and (named := form.matches(card.value)) and named[0] in draft.items:
        slots.insert(0, slots.pop(draft.items.index(named[0])))
        return replace(draft, slots=tuple(slots), hides=True, state=one.state, cost=one.cost)
    if asked.place is None or (
        again.hides and form.hiding == "optional" and (asked.place, draft.hides) != (0, True)
    ):
        return again
    slots[asked.place] = _timed_as(card, slots[asked.place])
    return replace(draft, slots=tuple(slots), state=one.state, cost=one.cost)


def _with_first_times(again: Draft, first: Draft) -> Draft:
    """Saying again what the trainer failed to make out costs the user no time."""
    heard = [item for item, slot in zip(first.items, first.slots, strict=True) if item and slot.sure]
    order = [again.items.index(item) for item in heard if item in again.items]
    changed = len(heard) - len(order) > 1 or order != sorted(order) or (len(heard) == 1 and not order)
    if again.command or changed or not first.slots or not first.full:
        return again
    slots = tuple(
        _timed_as(new, old)
        for new, old in zip(again.slots, (*first.slots, *first.slots[-1:] * 5), strict=False)
    )
    return replace(again, slots=slots, start_ms=first.start_ms, end_ms=first.end_ms)


def _timed_as(token: Token, old: Token) -> Token:
    return token._replace(start_ms=old.start_ms, end_ms=old.end_ms)


def _too_few(draft: Draft) -> FollowUp:
    form, count = draft.form, len(draft.slots)
    if count and count >= (draft.needed or count + 1):
        return FollowUp("short", None, "That is only part of the answer.", _either(draft))
    if not count and draft.ignored and draft.ignored.value in form.given:
        return FollowUp("short", None, f"{form.label(draft.ignored.value)} is on the table.", "Your answer?")
    if form.takes_one or not count:
        return FollowUp("short", None, "There is no answer in that.", "I didn't catch an answer. What is it?")
    names = [form.name(item or slot.value) for item, slot in zip(draft.items, draft.slots, strict=True)]
    so_far = f"I have {'hide ' * draft.hides}{', '.join(names)}."
    if draft.needed is None:
        return FollowUp("short", None, "There may be more to come.", f'{so_far} Any more, or "done"?')
    rest = "And the last card?" if count + 1 == draft.needed else "And the rest?"
    return FollowUp("short", None, _counted(draft), f"{so_far} {rest}")


def _too_many(draft: Draft) -> FollowUp:
    count = len(draft.slots)
    if draft.form.hiding == "optional" and not draft.hides and len({*draft.items} - {None}) == count:
        return FollowUp("which-hidden", None, _counted(draft), f"I heard {count} cards. Which is hidden?")
    return FollowUp("too-many", None, _counted(draft), f"I heard {count} cards. Again, please.")


def _counted(draft: Draft) -> str:
    count = len(draft.slots)
    wanted = f"the hidden card and {draft.form.length} more" if draft.hides else f"{draft.needed} cards"
    return f"That makes {count} card{'s' * (count != 1)}, and I need {wanted}."


def _either(draft: Draft) -> str:
    return f"{' or '.join(map(draft.form.name, draft.form.extras)).capitalize()}?"


def _which(draft: Draft, place: int) -> str:
    if draft.hides and place == 0:
        return "Hidden card"
    if len(draft.slots) == 1:
        return "Your answer"
    return f"{ORDINALS[min(place - draft.hides, len(ORDINALS) - 1)].capitalize()} card"
