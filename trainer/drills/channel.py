"""The user, by voice and keys at once."""

import time
from collections.abc import Collection
from dataclasses import dataclass, field, replace

from trainer.core.draft import Draft
from trainer.core.errors import Fault
from trainer.core.forms import Form
from trainer.core.reading import read
from trainer.core.tokens import Word, typed_words
from trainer.drills.ports import Ear, Hearing, Keyboard, Mouth, Screen, Typing
from trainer.drills.records import Input

KEY_WAIT_S = 0.05
TALKER_WAIT_MS = 3000


@dataclass
class Channel:
    screen: Screen
    ear: Ear | None = None
    keyboard: Keyboard | None = None
    mouth: Mouth | None = None
    needs_ear: bool = False  # otherwise, losing the microphone leaves the keys
    _zero: float = field(default=0.0, init=False)

    @property
    def live(self) -> bool:
        """Whether a person is there to reply, and not a recording or a pipe."""
        return any(each.live for each in (self.ear, self.keyboard) if each)

    def input(self, typed: bool) -> Input:
        if self.ear and not typed:
            return "voice" if self.ear.live else "recording"
        return "keys" if self.live else "pipe"

    def start_clock(self, form: Form) -> None:
        if self.ear:
            self.ear.start(form)
        if self.keyboard:
            self.keyboard.clear()
        self._zero = time.monotonic()

    def now_ms(self) -> int:
        """By the wall clock, which is good enough for time-outs."""
        return self._ms(time.monotonic())

    def forget(self) -> None:
        if self.ear:
            self.ear.forget()

    def poll(self) -> tuple[Hearing, Typing]:
        hearing = self._hear()
        typing = self.keyboard.look(0 if self.ear else KEY_WAIT_S) if self.keyboard else Typing()
        return hearing or Hearing(now_ms=self.now_ms()), typing

    def speak(self, *phrases: str) -> None:
        """Returns when the speech ends, or a key cuts it short."""
        if not self.mouth or not any(phrases):
            return
        self.mouth.say(*filter(None, phrases))
        while self.mouth.busy:
            if self.keyboard and self.keyboard.live and self.keyboard.touched():
                self.mouth.hush()
            time.sleep(0.005)
        if self.mouth.problem:
            self.screen.message(self.mouth.problem)
            self.mouth = None

    def tell(self, text: str, spoken: str | None = None) -> None:
        self.screen.message(text)
        self.speak(text if spoken is None else spoken)

    def read_typed(self, typing: Typing, form: Form) -> Draft:
        """Each word is timed by the keys that began and ended it."""
        words: list[Word] = []
        text, position, last = typing.text.lower(), 0, len(typing.moments) - 1
        for word in typed_words(text, cards="cards" in form.grammars):
            first = max(position, text.find(word.text, position))
            position = first + len(word.text)
            start, end = (self._ms(typing.moments[min(place, last)]) for place in (first, position - 1))
            words.append(replace(word, start_ms=start, end_ms=end))
        return read(words, form, typed=True)

    def wait_for(self, wanted: Collection[str], form: Form, reason: str, limit_ms: int | None) -> str | None:
        """Wait, with no hand in play, for one of some commands or choices. Enter alone gives "".

        At the limit, gives None as soon as the user is neither speaking nor typing.
        """
        self.start_clock(form)
        while True:
            hearing, typing = self.poll()
            self.screen.waiting(reason, typing.text)
            if typing.ended:
                return "stop"
            if typing.entered and not typing.text.strip():
                return ""
            draft = self.read_typed(typing, form) if typing.entered else read(hearing.words, form)
            said = draft.command or (draft.slots[-1] if draft.slots else None)
            speaking = hearing.speech_from_ms is not None
            if said and said.sure and said.value in wanted and (typing.entered or not speaking):
                return said.value
            if hearing.words and not speaking:
                self.forget()
            if limit_ms is not None and not typing.text:
                if hearing.now_ms >= limit_ms + (TALKER_WAIT_MS if speaking else 0):
                    return None

    def _hear(self) -> Hearing | None:
        try:
            hearing = self.ear.hear() if self.ear else None
        except Fault as fault:
            if self.needs_ear or not self.keyboard:
                raise
            self.screen.message(f"{fault} Carrying on with the keys.")
            self.ear = None
            return None
        if hearing and hearing.trouble:
            self.screen.message(hearing.trouble)
        return hearing

    def _ms(self, moment: float) -> int:
        return max(0, round((moment - self._zero) * 1000))
