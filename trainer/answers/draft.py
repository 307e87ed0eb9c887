"""An answer as far as it has got."""

from dataclasses import dataclass

from trainer.answers.forms import Form, Reply
from trainer.answers.tokens import Token, awaits_unit


@dataclass(frozen=True)
class Draft:
    form: Form
    slots: tuple[Token, ...] = ()  # the hidden card first, if `hides`
    hides: bool = False
    start_ms: int = 0
    end_ms: int = 0
    closed: bool = False  # by "done" or Enter
    correcting: bool = False  # a correction has begun and has not yet made a new answer
    command: Token | None = None
    talk: Token | None = None  # the latest word that was no part of an answer
    noises: int = 0  # since the answer began

    @property
    def needed(self) -> int | None:
        return None if self.form.length is None else self.form.length + self.hides

    @property
    def full(self) -> bool:
        if self.needed is None:
            return self.closed and bool(self.slots)
        return len(self.slots) >= self.needed

    @property
    def may_go_on(self) -> bool:
        """Whether the last item sounds unfinished: "nine of", "twenty", or a bare rank after full names."""
        *earlier, last = self.slots
        if self.form.kind == "number":
            return awaits_unit(last)
        if self.form.kind != "cards" or len(last.value) == 2:
            return False
        return last.text.endswith(" of") or all(len(slot.value) == 2 for slot in earlier)

    @property
    def one_short(self) -> bool:
        return bool(self.slots) and len(self.slots) + 1 == self.needed

    @property
    def unsure_places(self) -> list[int]:
        return [place for place, slot in enumerate(self.slots) if not slot.sure]

    @property
    def garbled(self) -> bool:
        """Whether it is one short, and that one may well have been said but not made out."""
        return self.one_short and bool(self.unsure_places or self.noises)

    @property
    def hesitation(self) -> int | None:
        """The place of a rank alone among full names, if it can be no card of this answer: likely an "uh"."""
        bare = [place for place, slot in enumerate(self.slots) if len(slot.value) == 1]
        if self.form.kind != "cards" or self.closed or len(bare) != 1 or not bare[0]:
            return None
        if self.slots[bare[0]].text.endswith(" of"):
            return None
        item = self.items[bare[0]]
        return bare[0] if item is None or self.items.count(item) > 1 else None

    @property
    def items(self) -> tuple[str | None, ...]:
        """What each slot names, or None where it is not exactly one candidate."""
        options = (self.form.matches(slot.value) for slot in self.slots)
        return tuple(each[0] if len(each) == 1 else None for each in options)

    def reply(self) -> Reply:
        """Only for a full draft that leaves nothing to ask."""
        items = tuple(item for item in self.items if item is not None)
        return Reply(items[1:], items[0]) if self.hides else Reply(items)
