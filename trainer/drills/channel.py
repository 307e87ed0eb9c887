"""The trainer's link to the user: speech and keys in, the screen and the speaker out."""

from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass, field
from math import inf

from trainer.answers.decision import Candidate, Decision, Expected
from trainer.answers.draft import Draft
from trainer.answers.forms import Form, one_of
from trainer.answers.tokens import Token, Word, typed_words
from trainer.answers.vocabulary import grammar_file
from trainer.drills.clock import system_clock
from trainer.drills.feedback import in_words
from trainer.drills.ports import Clock, Ear, Hearing, Keyboard, Screen, Speaker, Typing
from trainer.drills.timing import Span
from trainer.log.format import Input

KEY_WAIT_S = 0.05
TALKER_WAIT_MS = 3000  # how much longer a wait may last because someone is speaking
PAUSE_MS = 450  # Someone who has been quiet for less may have more to say.
SPEAKER_WAIT_S = 3.0  # how much later than the microphone the speaker may come back
LONGEST_LINE = 2000
NO_ANSWER = one_of()  # for a wait in which only commands mean anything
STAND_INS = {"next": ("resume", "go", "skip"), "resume": ("next", "go")}  # These also end a wait.
CONFIRMING_S = 10  # A doubtful command that is heard twice within this time is obeyed.
REMEMBERED_SPEECHES = 50


@dataclass
class Speech:
    """What the trainer said without a break. Moments are by `Clock.now`."""

    text: str
    began: float
    ended: float = inf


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
    expected: Expected = field(default=Expected(Draft(NO_ANSWER)), init=False)  # what words are now read as
    _keys_will_do: bool = field(default=False, init=False)  # the user has chosen not to wait for it
    _freezes: int = field(default=0, init=False)  # those that have been dealt with
    _unread: Typing | None = field(default=None, init=False)
    _speaker_problem: str | None = field(default=None, init=False)  # as last shown
    _speeches: list[Speech] = field(default_factory=list, init=False)
    _cut_by: str | None = field(default=None, init=False)  # the command that ended `speak`
    _doubted: dict[str, float] = field(default_factory=dict, init=False)  # when each command last was
    _zero: float = field(default=0.0, init=False)

    @property
    def live(self) -> bool:
        """Whether a person is there to reply, and not a recording or a pipe."""
        return any(each.live for each in (self.ear, self.keyboard) if each)

    @property
    def listening(self) -> bool:
        return self.ear is not None and not self.deaf

    @property
    def recorded(self) -> bool:
        return self.ear is not None and not self.ear.live

    @property
    def verb(self) -> str:
        """How the user gives a command."""
        return "say" if self.listening else "type"

    @property
    def speaking(self) -> bool:
        """Whether the trainer is."""
        return bool(self._speeches) and self._speeches[-1].ended == inf

    @property
    def interrupted(self) -> bool:
        """Whether a freeze or the loss of the microphone has made it unfair to time the user."""
        if self.recorded:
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
        self.expected, self._cut_by = expected, None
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
        self._follow_speaker()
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

    def say(self, *phrases: str) -> None:
        """Start saying these, after whatever is being said, and return at once."""
        spoken = [in_words(phrase) for phrase in phrases if phrase]
        if not self.speaker or not spoken:
            return
        self._follow_speaker()
        if not self.speaking:
            self._speeches = [*self._speeches[-REMEMBERED_SPEECHES:], Speech("", self.clock.now())]
        self._speeches[-1].text += " ".join(["", *spoken]).lower()
        self.speaker.say(*spoken)
        self._follow_speaker()

    def prepare(self, *phrases: str) -> None:
        """These may soon be said."""
        if self.speaker:
            self.speaker.prepare(*(in_words(phrase) for phrase in phrases if phrase))

    def hush(self) -> None:
        if self.speaker and self.speaking:
            self.speaker.hush()
            self._follow_speaker()

    def chime(self) -> None:
        self.hush()
        if self.speaker:
            self.speaker.chime()
            self._show_problem(self.speaker.problem)

    def tell(self, text: str, spoken: str | None = None) -> None:
        """Show this, and start saying it."""
        self.screen.message(text)
        self.say(text if spoken is None else spoken)

    def ask(self, text: str, spoken: str | None = None) -> None:
        """As `tell`, for a follow-up or a nudge. A pipe cannot reply, so it only gets a message."""
        (self.screen.asked if self.live else self.screen.message)(text)
        self.hush()
        self.say(text if spoken is None else spoken)

    def speak(self, *phrases: str) -> None:
        """Say these, and return when they end or a key or command cuts them short.

        The next `wait_for` gives that command. On stage there are none, since spectators may say anything.
        """
        if self._cut_by in ("pause", "stop"):
            return
        self._cut_by = None
        self.say(*phrases)
        on_stage = self.expected.start.form.on_stage
        self._cut_by = self.hear_out(() if on_stage else ("next", "pause", "stop")) or None

    def hear_out(self, wanted: Collection[str], form: Form = NO_ANSWER) -> str | None:
        """Wait for the trainer to finish speaking. Gives the command that cuts it short, or "" for a key."""
        if wanted and self.speaking:
            return self.wait_for(wanted, form, "", None, any_key=True, until=lambda: not self.speaking)
        while self.speaking:
            if self._key_pressed():
                self.hush()
            self.clock.sleep(0.005)
            self._follow_speaker()
        return None

    def talking(self, since_ms: int) -> list[Span]:
        """When the trainer has been speaking, by the clock, from this moment on."""
        now = self.clock.now()
        spans = (Span(self.ms(each.began), self.ms(min(each.ended, now))) for each in self._speeches)
        return [Span(max(start, since_ms), end) for start, end in spans if end > since_ms]

    def is_own_word(self, heard: Token) -> bool:
        """Whether the trainer was saying these very words at the time, so that they may be its echo."""
        moment = self._zero + heard.start_ms / 1000
        return any(each.began <= moment < each.ended and heard.text in each.text for each in self._speeches)

    def command_in(self, hearing: Hearing, decision: Decision) -> str | None:
        """The spoken command to obey. Gives "" for one to forget, as an echo or too doubtful."""
        if decision.action == "wait" or not (heard := hearing.command):
            return None
        if self.is_own_word(heard):
            return ""
        now = self.clock.now()
        if decision.action == "obey" or now < self._doubted.pop(heard.value, -inf) + CONFIRMING_S:
            return heard.value
        if not self.live:
            return ""
        self._doubted[heard.value] = now
        self.screen.asked(f'Did you say "{heard.text}"? If so, say it once more.')
        self.say("" if self.speaking else "Once more?")
        return ""

    def list_commands(self, commands: Iterable[str]) -> None:
        self.tell(f"You can {self.verb}: {_usual_words(commands)}.")

    def decline(self, command: str, wanted: Collection[str]) -> None:
        """Reply to a command that is none of those that make sense just now."""
        if command == "commands":
            self.hush()
            self.list_commands(wanted)
        else:
            text = f"Not just now. You can {self.verb}: {_usual_words(wanted)}."
            self.tell(text, "" if self.speaking else "Not just now.")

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
        quiet_ms: int = PAUSE_MS,
        until: Callable[[], bool] = lambda: False,
        least_ms: int = 0,
        after_ms: int | None = None,
    ) -> str | None:
        """Wait, with no hand in play, for one of some commands or choices, which cuts any speech short.

        Enter or a space gives "". So does `any_key`, which is then left to begin the next line.
        Gives None when `until` holds, or `limit_ms` after the trainer has finished speaking. That is put off
        until `least_ms` have passed, and while the user is typing or has spoken within `quiet_ms`.
        With `after_ms`, the clock runs on, and speech since that moment counts.
        """
        said, self._cut_by = self._cut_by, None
        if said in wanted:
            return said
        if after_ms is None:
            self.start_clock(Expected(Draft(form)))
        else:
            self.listen(Expected(Draft(form)), after_ms)
            if self.keyboard:
                self.keyboard.clear()
        began = talked = self.now_ms()
        spoke, line = -inf, ""
        while not until():
            pressed = self._key_pressed()
            if pressed:
                self.hush()
                if any_key:
                    return ""
            hearing, typing = self.poll(keys=not any_key and (pressed or bool(line) or not self.live))
            self.screen.waiting(reason, "" if typing.entered else typing.text)
            said = self._typed_reply(typing, wanted) if typing.entered else self._reply(hearing, wanted)
            if typing.ended or said is not None or (pressed and not (line or typing.text)):
                self.hush()
                return "stop" if typing.ended else said or ""
            now, line = self.now_ms(), "" if typing.entered else typing.text
            talked = now if self.speaking else talked
            spoke = now if hearing.speech_from_ms is not None or hearing.command else spoke
            if limit_ms is not None and not line:
                due = max(talked + limit_ms, began + least_ms)
                if now >= min(max(due, spoke + quiet_ms), due + TALKER_WAIT_MS + quiet_ms):
                    break
        return None

    def _reply(self, hearing: Hearing, wanted: Collection[str]) -> str | None:
        action, draft, _ = decision = hearing.decision()
        command = self.command_in(hearing, decision)
        if command is None and action == "wait":
            return None
        self.listen(after_ms=hearing.last_word_ms)
        if command:
            return self._if_wanted(command, wanted)
        choice = draft.slots[-1] if action == "accept" else None
        return choice.value if choice and choice.value in wanted and not self.is_own_word(choice) else None

    def _typed_reply(self, typing: Typing, wanted: Collection[str]) -> str | None:
        """A first letter will do."""
        if len(line := typing.text.strip().lower()) < 2:
            return next((each for each in wanted if line and each.startswith(line)), "")
        draft = self.read_typed(typing, self.expected)
        if draft.command:
            return self._if_wanted(draft.command.value, wanted)
        if draft.slots and draft.slots[-1].value in wanted:
            return draft.slots[-1].value
        self.screen.message(f"No hand is in play. You can type: {_usual_words(wanted)}.")
        return None

    def _if_wanted(self, command: str, wanted: Collection[str]) -> str | None:
        if command in wanted:
            return command
        meant = next((each for each in wanted if command in STAND_INS.get(each, ())), None)
        if not meant:
            self.decline(command, wanted)
        return meant

    def _follow_speaker(self) -> None:
        """Note when the speech ends, and show why if it could not be heard."""
        if self.speaker and self.speaking and not self.speaker.busy:
            self._speeches[-1].ended = self.clock.now()
            self._show_problem(self.speaker.problem)

    def _show_problem(self, problem: str | None) -> None:
        if problem and problem != self._speaker_problem:
            self.screen.message(problem)
        self._speaker_problem = problem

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


def _usual_words(commands: Iterable[str]) -> str:
    """The usual way to say each command or choice."""
    phrases = grammar_file("drill")["command"]
    return ", ".join(phrases.get(each, [each])[0].replace(" i ", " I ") for each in commands)


def _unreadable(line: str) -> str | None:
    if len(line) > LONGEST_LINE:
        return f"That line is over {LONGEST_LINE:,} characters. Give one answer on each line."
    if "\N{REPLACEMENT CHARACTER}" in line:
        return "That line is not UTF-8 text. Give the answer again in plain letters, such as 10h."
    return None
