"""The computer as partner: it hears four cards, and names the fifth when it is called on."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Protocol

from trainer.answers.draft import Draft
from trainer.answers.follow_ups import ORDINALS
from trainer.answers.forms import Form
from trainer.answers.parser import lexicon_for
from trainer.answers.patter import SHOWN, is_card, lay_table
from trainer.answers.tokens import Token, Word, not_a_card, tokenize, typed_words
from trainer.core.cards import DECK, Card
from trainer.core.cheney import decode
from trainer.core.convention import Convention
from trainer.core.errors import BadInput
from trainer.drills.channel import Channel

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
        self._laid = self._table = EMPTY  # before the words now in the ear, and with them
        self._words: tuple[Word, ...] = ()
        self._revealed = False  # It stays on the screen through the applause, and any talk of that card.

    def run(self) -> None:
        """Until it is told to stop, or the typing or the recording ends."""
        self._channel.start_clock(FORM)
        self._stage.listening()
        while True:
            hearing, typing = self._channel.poll()
            if hearing.deaf:
                self._lay(self._table)
            else:
                self._hear(hearing.words)
            order = self._type(typing.text) if typing.entered else self._table.command
            if not typing.entered and hearing.speech_from_ms is not None:
                order = None
            called = order.value if order else None
            if called == "stop" or typing.ended:
                return
            if called == "restart" or self._table.closed:
                self._revealed = False
            if not self._revealed:
                self._stage.table(self._table, "" if typing.entered else typing.text)
            if hearing.ended or (called == "reveal" and not self._revealed):
                self._reveal()
            elif order or (hearing.words and hearing.speech_from_ms is None and not self._table.slots):
                self._lay(self._table)
            if hearing.ended:
                return

    def _hear(self, words: tuple[Word, ...]) -> None:
        if words == self._words:
            return
        self._words, self._table = words, lay_table(tokenize(words, lexicon_for(FORM)), self._laid)
        if self._channel.speaker and (hidden := self._hidden()):
            self._channel.speaker.prepare(_announcement(hidden))

    def _type(self, line: str) -> Token | None:
        """Enter alone calls for the card, or clears it away. A pipe's four cards need no call."""
        tokens = tokenize(typed_words(line), lexicon_for(FORM, typed=True))
        if not tokens:
            call = Token("command", "restart" if self._revealed else "reveal", ())
            return call if self._channel.live else None
        cards = sum(map(is_card, tokens))
        afresh = cards >= SHOWN or (cards and self._revealed)
        table = lay_table(tokens, EMPTY if afresh else replace(self._table, talk=None))
        if table.talk:
            self._stage.puzzled(not_a_card(table.talk.text), self._table)
            return None
        self._lay(table)
        self._revealed &= not cards
        whole = cards >= SHOWN or (cards and table.full)
        return Token("command", "reveal", ()) if whole and not self._channel.live else table.command

    def _hidden(self) -> Card | None:
        try:
            return decode([slot.value for slot in self._table.slots], self._convention)
        except BadInput:
            return None

    def _reveal(self) -> None:
        table, hidden = self._table, self._hidden()
        doubtful = table.unsure_places
        if len(table.slots) > SHOWN:
            self._puzzle(TOO_MANY, EMPTY)
        elif len(table.slots) < SHOWN:
            self._puzzle(TOO_FEW.format(count=COUNTS[len(table.slots)]), table)
        elif doubtful:
            self._puzzle(UNSURE.format(place=ORDINALS[doubtful[0]]), replace(table, correcting=True))
        elif not hidden:
            self._puzzle(CLOUDY, EMPTY)
        else:
            self._stage.reveal(hidden, [Card(slot.value) for slot in table.slots])
            self._say(_announcement(hidden))
            self._revealed = True
            self._lay(EMPTY)

    def _puzzle(self, words: str, kept: Draft) -> None:
        self._stage.puzzled(words, self._table)
        self._say(words)
        self._lay(kept)

    def _lay(self, table: Draft) -> None:
        """Go on from these cards, and forget the words that led to them."""
        self._laid = self._table = replace(table, command=None)
        self._words = ()
        self._channel.pass_over()

    def _say(self, words: str) -> None:
        self._channel.speak(words)
        self._channel.forget()  # its own voice, and any doubt about sound that was lost


def _announcement(hidden: Card) -> str:
    return f"Your card is the {hidden.name}."
