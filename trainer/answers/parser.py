"""Find the answer among the words: past fillers, stutters, corrections and thinking aloud."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache

from trainer.answers.draft import Draft
from trainer.answers.forms import Form
from trainer.answers.patter import lay_table
from trainer.answers.tokens import ITEM, NOISE, Token, Word, tokenize
from trainer.answers.vocabulary import Lexicon, lexicon
from trainer.core.cards import RANKS

BREATH_MS = 250
"""Words closer together than this belong to one phrase."""
SUM_BREATH_MS = 450
"""The same for a one-word answer, which is harder to tell from the steps of a sum."""
COUNTING_MS = 1200


def breath_ms(form: Form) -> int:
    return SUM_BREATH_MS if form.kind == "number" else BREATH_MS


@cache
def lexicon_for(form: Form, typed: bool = False) -> Lexicon:
    """The phrases that mean something in this form. On stage, a drill's short commands may be typed too."""
    if form.kind == "choice":  # "no" takes an answer back, unless it is one of the choices
        offered = {
            phrase: meant for phrase, meant in lexicon("choices").items() if meant.value in form.candidates
        }
        return lexicon("drill") | offered
    short_commands = ("drill",) if typed and form.on_stage else ()
    notation = ("notation",) if typed and "cards" in form.grammars else ()
    return lexicon(*form.grammars, *short_commands, *notation)


def read(words: Sequence[Word], form: Form, cue: bool = False, typed: bool = False) -> Draft:
    """With `cue`, nothing counts until "hide" or "answer"."""
    tokens = tokenize(words, lexicon_for(form, typed))
    if form.on_stage:
        return lay_table(tokens, Draft(form))
    reader = _Reader(form, cue, typed)
    for token in tokens:
        reader.take(token)
    return reader.draft()


def starts_over(typed: Sequence[Word], form: Form) -> bool:
    """Whether a typed line ends by taking everything back."""
    return any(token.value == "restart" for token in tokenize(typed, lexicon_for(form, typed=True))[-1:])


class _Reader:
    def __init__(self, form: Form, cue: bool, typed: bool) -> None:
        self.form, self.cue, self.typed = form, cue, typed
        self.previous: Token | None = None
        self.after_talk = False  # the previous token was talk, or a card within talk
        self.command: Token | None = None
        self.talk: Token | None = None
        self.start_afresh(None)

    def start_afresh(self, opener: Token | None) -> None:
        self.slots: list[Token] = []
        self.replacements: list[Token] | None = None  # the cards after a "no" that followed a full answer
        self.opener = opener
        self.hides = self.form.hiding == "first" or (
            self.form.hiding == "optional"
            and opener is not None
            and opener.kind + opener.value == "markerhide"
        )
        self.start_ms = opener.start_ms if opener else None
        self.end_ms = self.noises = 0
        self.closed = self.interrupted = False

    def take(self, token: Token) -> None:
        in_talk = self.after_talk and self.follows_on(token)
        if token.kind == "filler" and self.is_harmless(token, in_talk):
            self.previous, self.after_talk = token, in_talk
            self.noises += token.value == NOISE
            return
        if token.kind == "marker" and token.value in ("hide", "answer", "restart"):
            self.start_afresh(None if token.value == "restart" else token)
            self.command, self.talk, self.after_talk = None, None, False
        elif token.kind == "command" and not in_talk:
            self.command, self.after_talk = token, False
        elif token.kind == "marker" and not in_talk:
            self.take_marker(token)
        elif token.kind == ITEM and not self.is_thinking(token, in_talk):
            self.take_item(token)
        else:
            self.take_talk(token)
        self.previous = token

    def follows_on(self, token: Token, within_ms: int | None = None) -> bool:
        if self.previous is None or self.typed:
            return False
        return token.start_ms - self.previous.end_ms < (within_ms or breath_ms(self.form))

    def is_harmless(self, filler: Token, in_talk: bool) -> bool:
        if filler.value == "lead":
            return not self.slots
        if filler.value == "join":
            needed = self.draft().needed
            return not in_talk and (needed is None or len(self.slots) >= max(2, needed - 1))
        return True

    def is_thinking(self, item: Token, in_talk: bool) -> bool:
        """A rank or number within talk, or counted on from one, is part of the thought."""
        if self.cue and self.opener is None:
            return True
        if self.has_suit(item) or not self.after_talk:
            return False
        counted_on = self.previous is not None and self.comes_next(self.previous.value, item.value)
        return in_talk or (counted_on and self.follows_on(item, COUNTING_MS))

    def comes_next(self, first: str, second: str) -> bool:
        if self.form.kind == "number":
            return first.isdecimal() and int(first) + 1 == int(second)
        return first + second in RANKS + RANKS[0]

    def has_suit(self, item: Token) -> bool:
        return "cards" in self.form.grammars and len(item.value) == 2

    def take_marker(self, marker: Token) -> None:
        self.command, self.after_talk = None, False
        if marker.value == "done":
            self.closed = True
            return
        before = self.previous
        if before and before.value == "undo" and before.text != marker.text:
            return  # "no, sorry" is one correction
        if self.interrupted:
            return
        self.slots = list(self.draft().slots) if self.replacements else self.slots
        if self.draft().full and self.replacements != [] and self.form.length is not None:
            self.replacements = []
        else:
            self.slots, self.replacements = self.slots[: -2 if self.replacements == [] else -1], None
            self.closed = False

    def take_item(self, item: Token) -> None:
        if self.interrupted:
            self.start_afresh(None)
            if self.cue:
                return
        self.command, self.after_talk = None, False
        self.start_ms = item.start_ms if self.start_ms is None else self.start_ms
        self.end_ms = item.end_ms
        slots = self.slots if self.replacements is None else self.replacements
        if slots and self.stutters(slots[-1], item):
            slots[-1] = item if len(item.value) >= len(slots[-1].value) else slots[-1]
        else:
            slots.append(item)

    def stutters(self, first: Token, second: Token) -> bool:
        if self.typed:
            return False
        if first.value == second.value:
            # Naming the hidden card twice may be a real mistake, and two bare threes may be two cards.
            is_hidden = self.hides and len(self.slots) == 1 and self.replacements is None
            if self.replacements is None and self.draft().full and not self.follows_on(second):
                return False  # likelier a correction whose "no" was missed
            return not is_hidden and len(self.form.matches(first.value)) < 2
        return self.has_suit(second) and first.value == second.value[0]

    def take_talk(self, token: Token) -> None:
        if self.opener is not None and self.previous is self.opener and self.follows_on(token):
            return  # one garbled word, most likely "the", must not undo "hide"
        draft = self.draft()
        deliberate = self.opener is not None or any(map(self.has_suit, self.slots))
        if (
            draft.full
            and not draft.correcting
            and (self.interrupted or deliberate or not self.follows_on(token))
        ):
            self.interrupted = True  # the answer stands, but nothing can be added to it
        else:
            self.start_afresh(None)
        self.command, self.talk, self.after_talk = None, token, True

    def draft(self) -> Draft:
        slots, correcting = self.slots, False
        if self.replacements is not None:
            kept = max(0, len(slots) - max(1, len(self.replacements)))
            slots = slots[:kept] + self.replacements
            before, after = ([self.form.matches(slot.value) for slot in each] for each in (self.slots, slots))
            correcting = not self.replacements or after == before or len(set(after)) < len(after)
        draft = Draft(
            self.form,
            tuple(slots),
            self.hides,
            self.start_ms or 0,
            self.end_ms,
            self.closed or self.typed,
            correcting,
            self.command,
            self.talk,
            self.noises,
        )
        if len(slots) - 1 == draft.needed and (place := draft.hesitation) and place < len(slots) - 1:
            return replace(draft, slots=(*slots[:place], *slots[place + 1 :]))
        return draft
