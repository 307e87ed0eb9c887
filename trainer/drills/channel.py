"""The trainer's link to the user: speech and keys in, the screen and the speaker out."""

from collections.abc import Callable, Collection
from dataclasses import dataclass, field

from trainer.answers.decision import Candidate, Expected
from trainer.answers.draft import Draft
from trainer.answers.forms import Form
from trainer.answers.tokens import Word, typed_words
from trainer.drills.clock import system_clock
from trainer.drills.ports import Clock, Ear, Hearing, Keyboard, Screen, Speaker, Typing
from trainer.log.format import Input

KEY_WAIT_S = 0.05
TALKER_WAIT_MS = 3000
SPEAKER_WAIT_S = 3.0  # how much later than the microphone the speaker may come back
LONGEST_LINE = 2000


@dataclass
class Channel:
    screen: Screen
    ear: Ear | None = None
    keyboard: Keyboard | None = None
    speaker: Speaker | None = None
    clock: Clock = field(default_factory=system_clock)
    no_ear_reason: str = ""  # why the microphone could not be opened
    deaf: bool = field(default=False, init=False)  # the microphone is away for now
    present: bool = field(default=False, init=False)  # set by any word or key
    expected: Expected = field(init=False)  # what words are now read as
    _keys_will_do: bool = field(default=False, init=False)  # the user has chosen not to wait for it
    _freezes: int = field(default=0, init=False)  # those that have been dealt with
    _unread: Typing | None = field(default=None, init=False)
    _speaker_problem: str | None = field(default=None, init=False)  # as last shown
    _zero: float = field(default=0.0, init=False)

    @property
    def live(self) -> bool:
        """Whether a person is there to reply, and not a recording or a pipe."""
        return any(each.live for each in (self.ear, self.keyboard) if each)

    @property
    def listening(self) -> bool:
        return self.ear is not None and not self.deaf

    @property
    def interrupted(self) -> bool:
        """Whether a freeze or the loss of the microphone has made it unfair to time the user."""
        if self.ear and not self.ear.live:
            return False
        return self.clock.freezes() > self._freezes or (self.deaf and not self._keys_will_do)

    def carry_on(self) -> None:
        """The user is ready to be timed, with or without the microphone."""
        self._freezes, self._keys_will_do = self.clock.freezes(), self.deaf

    def input(self, typed: bool) -> Input:
        if self.ear and not typed:
            return "voice" if self.ear.live else "recording"
        return "keys" if self.live else "pipe"

    def start_clock(self, expected: Expected) -> None:
        self.expected = expected
        if self.ear:
            self.ear.start(expected)
        if self.keyboard:
            self.keyboard.clear()
        self._zero = self.clock.now()

    def now_ms(self) -> int:
        """The time since `start_clock`, for time-outs. A spoken answer is timed by the ear."""
        return self.ms(self.clock.now())

    def listen(self, expected: Expected | None = None, after_ms: int | None = None) -> None:
        """Drop all speech that began before this moment, or before now. The clock runs on."""
        self.expected = expected or self.expected
        if self.ear:
            self.ear.listen(self.expected, after_ms)

    def poll(self, keys: bool = True) -> tuple[Hearing, Typing]:
        """Wait a moment, and return all that has been heard and typed so far."""
        hearing = self._hear()
        if not (keys or self.ear):
            self.clock.sleep(KEY_WAIT_S / 5)
        typing = Typing()
        if self.keyboard and keys:
            typing, self._unread = self._unread or self.keyboard.look(0 if self.ear else KEY_WAIT_S), None
        self.present |= typing.entered or bool(typing.text)
        if typing.entered and (problem := _unreadable(typing.text)):
            self.screen.message(problem)
            typing = Typing()
        return hearing or Hearing([Candidate(0, self.expected.start)], self.now_ms()), typing

    def unread(self, typing: Typing) -> None:
        """Leave a piped line for the next `poll`."""
        self._unread = typing

    def speak(self, *phrases: str) -> None:
        """Returns when the speech ends, or a key cuts it short."""
        if not self.speaker or not any(phrases):
            return
        self.speaker.say(*filter(None, phrases))
        while self.speaker.busy:
            if self._key_pressed():
                self.speaker.hush()
            self.clock.sleep(0.005)
        if (problem := self.speaker.problem) and problem != self._speaker_problem:
            self.screen.message(problem)
        self._speaker_problem = problem

    def tell(self, text: str, spoken: str | None = None) -> None:
        self.screen.message(text)
        self.speak(text if spoken is None else spoken)

    def _typed_words(self, typing: Typing) -> list[Word]:
        """Each word is timed by the keys that began and ended it.

        A key pressed before the clock started counts as pressed with the next one after it.
        """
        words: list[Word] = []
        earliest = next((moment for moment in typing.moments if moment >= self._zero), self._zero)
        text, position, last = typing.text.lower(), 0, len(typing.moments) - 1
        for word in typed_words(text, cards=self.expected.start.form.takes_cards):
            first = max(position, text.find(word.text, position))
            position = first + len(word.text)
            moments = (typing.moments[min(place, last)] for place in (first, position - 1))
            start, end = (max(0, self.ms(max(moment, earliest))) for moment in moments)
            words.append(Word(word.text, start, end))
        return words

    def read_typed(self, typing: Typing, expected: Expected) -> Draft:
        """Until Enter, a last word that means nothing is taken to be half typed."""
        words = self._typed_words(typing)
        draft = expected.parse(words, typed=True)
        half_typed = not typing.entered and words and draft.talk and draft.talk.text == words[-1].text
        return expected.parse(words[:-1], typed=True) if half_typed else draft

    def wait_for(
        self,
        wanted: Collection[str],
        form: Form,
        reason: str,
        limit_ms: int | None,
        any_key: bool = False,
        quiet_ms: int = 0,
        until: Callable[[], bool] = lambda: False,
    ) -> str | None:
        """Wait, with no hand in play, for one of some commands or choices. Enter alone gives "".

        So does `any_key`, which is then left to begin the next line. Gives None when `until` holds,
        or after the limit, once the user is not typing and has not spoken for `quiet_ms`.
        """
        spoke_ms = 0
        self.start_clock(Expected(Draft(form)))
        while not until():
            if any_key and self._key_pressed():
                return ""
            hearing, typing = self.poll(keys=not any_key)
            self.screen.waiting(reason, "" if typing.entered else typing.text)
            if typing.ended:
                return "stop"
            if typing.entered and len(line := typing.text.strip().lower()) < 2:
                return next((each for each in wanted if line and each.startswith(line)), "")
            action, draft, _ = hearing.decision()
            draft = self.read_typed(typing, self.expected) if typing.entered else draft
            said = draft.command or (draft.slots[-1] if draft.slots else None)
            speaking = hearing.speech_from_ms is not None
            if said and said.value in wanted and (typing.entered or action in ("obey", "accept")):
                return said.value
            if action != "wait":
                self.listen(after_ms=hearing.last_word_ms)
            spoke_ms = hearing.now_ms if speaking else spoke_ms
            grace_ms = TALKER_WAIT_MS + quiet_ms if spoke_ms and hearing.now_ms <= spoke_ms + quiet_ms else 0
            if limit_ms is not None and not typing.text and hearing.now_ms >= limit_ms + grace_ms:
                break
        return None

    def ms(self, moment: float) -> int:
        """A moment of `clock` as a time since `start_clock`."""
        return round((moment - self._zero) * 1000)

    def _key_pressed(self) -> bool:
        pressed = self.keyboard is not None and self.keyboard.touched()
        self.present |= pressed
        return pressed

    def _hear(self) -> Hearing | None:
        if not self.ear:
            return None
        hearing = self.ear.hear()
        likeliest = min(hearing.candidates, key=lambda each: each.cost).draft
        self.present |= bool(likeliest.meaning or likeliest.ignored)
        if hearing.deaf != self.deaf:
            self.deaf, self._keys_will_do = hearing.deaf, False
            self._announce_microphone()
        elif hearing.trouble:
            self.screen.message(hearing.trouble)
        return hearing

    def _announce_microphone(self) -> None:
        deadline = self.clock.now() + (0 if self.deaf else SPEAKER_WAIT_S)
        while (
            self.speaker and self.speaker.problem and self.clock.now() < deadline and not self._key_pressed()
        ):
            self.clock.sleep(KEY_WAIT_S)
        self.tell("I have lost the microphone." if self.deaf else "The microphone is back.")
        self.listen()


def _unreadable(line: str) -> str | None:
    if len(line) > LONGEST_LINE:
        return f"That line is over {LONGEST_LINE:,} characters. Give one answer on each line."
    if "\N{REPLACEMENT CHARACTER}" in line:
        return "That line is not UTF-8 text. Give the answer again in plain letters, such as 10h."
    return None
