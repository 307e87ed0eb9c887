"""The computer as partner: it hears four cards, and names the fifth when it is called on."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Protocol

from trainer.answers.decision import Expected
from trainer.answers.draft import Draft
from trainer.answers.follow_ups import ORDINALS
from trainer.answers.forms import Form
from trainer.answers.tokens import not_a_card, typed_words
from trainer.core.cards import DECK, Card
from trainer.core.cheney import decode
from trainer.core.convention import Convention
from trainer.core.errors import BadInput
from trainer.drills.channel import Channel
from trainer.drills.ports import Typing

SHOWN = 4
FORM = Form("cards", DECK, SHOWN, on_stage=True)
EMPTY = Draft(FORM)
# Spectators hear these, so none may hint at the method.
CLOUDY = "The picture is cloudy. Please name the four cards again."
TOO_MANY = "I heard more than four cards. Please name the four again."
TOO_FEW = "I need four different cards, and I have heard {count}."
UNSURE = "I didn't quite catch the {place} card. Please name it again."
COUNTS = ("none", "one", "two", "three")


class Stage(Protocol):
    def listening(self) -> None: ...

    def table(self, cards: Draft, typed: str) -> None: ...

    def reveal(self, hidden: Card, shown: Sequence[Card]) -> None: ...

    def puzzled(self, words: str, cards: Draft) -> None: ...


class Performance:
    def __init__(self, channel: Channel, stage: Stage, convention: Convention) -> None:
        self._channel, self._stage, self._convention = channel, stage, convention
        self._table = EMPTY
        self._revealed = False  # It stays on the screen through the applause, and any talk of that card.

    def run(self) -> None:
        """Until it is told to stop, or the typing or the recording ends."""
        self._channel.start_clock(Expected(EMPTY))
        self._stage.listening()
        while True:
            hearing, typing = self._channel.poll()
            action, table, _ = hearing.decision()
            table = self._table if hearing.deaf else table
            if (
                table.meaning != self._table.meaning
                and self._channel.speaker
                and (hidden := self._hidden(table))
            ):
                self._channel.speaker.prepare(_announcement(hidden))
            self._table = table
            order = (
                self._type(typing)
                if typing.entered
                else table.command and action == "obey" and table.command.value
            )
            if order == "stop" or typing.ended:
                return
            if order == "restart" or self._table.closed:
                self._revealed = False
            if not self._revealed:
                self._stage.table(self._table, "" if typing.entered else typing.text)
            if hearing.ended or (order == "reveal" and not self._revealed):
                self._reveal()
            elif order or hearing.deaf or (action == "ask" and table.talk):
                self._lay(self._table, None if hearing.deaf else hearing.last_word_ms)
            if hearing.ended:
                return

    def _type(self, typing: Typing) -> str | None:
        """Enter alone calls for the card, or clears it away. A pipe's four cards need no call."""
        if not typing.text.strip():
            return ("restart" if self._revealed else "reveal") if self._channel.live else None
        alone = self._channel.read_typed(typing, Expected(EMPTY))
        if alone.talk:
            self._stage.puzzled(not_a_card(alone.talk.text), self._table)
            return None
        afresh = alone.full or (alone.slots and self._revealed)
        table = alone if afresh else self._channel.read_typed(typing, Expected(self._table))
        self._lay(table)
        self._revealed &= not alone.slots
        if (
            alone.slots
            and not self._channel.live
            and (table.full or len(typed_words(typing.text)) >= 2 * SHOWN)
        ):
            return "reveal"
        return table.command and table.command.value

    def _hidden(self, table: Draft) -> Card | None:
        try:
            return decode([slot.value for slot in table.slots], self._convention)
        except BadInput:
            return None

    def _reveal(self) -> None:
        table, hidden = self._table, self._hidden(self._table)
        doubtful = table.unsure_places
        if len(table.slots) > SHOWN:
            self._puzzle(TOO_MANY, EMPTY)
        elif len(table.slots) < SHOWN:
            self._puzzle(TOO_FEW.format(count=COUNTS[len(table.slots)]), table)
        elif doubtful:
            self._puzzle(UNSURE.format(place=ORDINALS[doubtful[0]]), replace(table, state="correcting"))
        elif not hidden:
            self._puzzle(CLOUDY, EMPTY)
        else:
            self._stage.reveal(hidden, [Card(slot.value) for slot in table.slots])
            self._channel.speak(_announcement(hidden))
            self._revealed = True
            self._lay(EMPTY)

    def _puzzle(self, words: str, kept: Draft) -> None:
        self._stage.puzzled(words, self._table)
        self._channel.speak(words)
        self._lay(kept)

    def _lay(self, table: Draft, after_ms: int | None = None) -> None:
        """Go on from these cards, and forget the words that led to them."""
        self._table = replace(table, command=None, talk=None)
        self._channel.listen(Expected(self._table), after_ms)


def _announcement(hidden: Card) -> str:
    return f"Your card is the {hidden.name}."
