"""What the loop needs from the world: a clock, an ear, a keyboard, a speaker, a screen and a log."""

from typing import NamedTuple, Protocol

from trainer.answers.draft import Draft
from trainer.answers.forms import Form
from trainer.answers.question import Drill, Question
from trainer.answers.tokens import Word
from trainer.drills.advice import Deal, Remark
from trainer.drills.feedback import Feedback
from trainer.log.format import Attempt, Line, Session


class Clock(Protocol):
    def now(self) -> float:
        """Seconds from any fixed moment."""

    def sleep(self, seconds: float) -> None: ...

    def freezes(self) -> int:
        """How many times the process has been frozen, as by a shut lid or SIGSTOP."""


class Hearing(NamedTuple):
    """What the ear has heard since the clock started. Its times come from counting audio samples."""

    words: tuple[Word, ...] = ()  # every finished phrase
    guess: tuple[Word, ...] = ()  # the phrase under way: for the screen only
    now_ms: int = 0
    speech_from_ms: int | None = None  # when the phrase under way began
    ended: bool = False  # a recording has run out
    trouble: str | None = None  # something to tell the user about the sound
    deaf: bool = False  # the microphone is away; it is being reopened


class Ear(Protocol):
    """Turns speech into words. It is told what could be said, and never what is right."""

    live: bool  # False for recordings

    def start(self, form: Form) -> None:
        """Start the clock now."""

    def forget(self) -> None:
        """Drop all that has been heard, the trainer's own voice included. The clock runs on."""

    def pass_over(self) -> None:
        """Drop the finished phrases, and keep the one under way."""

    def hear(self) -> Hearing:
        """Listen for a few hundredths of a second more, and return all that has been heard."""


class Typing(NamedTuple):
    text: str = ""
    moments: tuple[float, ...] = ()  # `Clock.now()` for each character, and for Enter
    entered: bool = False
    ended: bool = False  # there will be no more


class Keyboard(Protocol):
    live: bool  # False for a pipe

    def look(self, wait_s: float) -> Typing:
        """The line so far. Once entered, it is handed over and a new one begins."""

    def touched(self) -> bool:
        """Whether a key is waiting to be looked at."""

    def clear(self) -> None:
        """Drop the unfinished line, because its question is over."""


class Speaker(Protocol):
    @property
    def busy(self) -> bool: ...

    @property
    def problem(self) -> str | None:
        """Why it cannot speak just now."""

    def say(self, *phrases: str) -> None: ...

    def prepare(self, *phrases: str) -> None: ...

    def hush(self) -> None: ...


class Status(NamedTuple):
    """How a drill stands."""

    session: Session
    drill: Drill
    number: int  # of the hand in play, or else the next
    right: int
    sprint_left_ms: int | None
    hint: str  # how to answer
    listening: bool


class Screen:
    """Shows nothing. A subclass overrides whatever it wants to show."""

    live = False  # whether someone is watching it change

    def begin(self, status: Status) -> None:
        """A drill is starting."""
        self.status = status

    def update(self, status: Status) -> None:
        self.status = status

    def question(self, deal: Deal, question: Question) -> None: ...

    def clock_started(self) -> None: ...

    def answering(self, draft: Draft, typed: str, now_ms: int) -> None:
        """The answer so far. This is called many times a second."""

    def verdict(self, attempt: Attempt, feedback: Feedback, amended: bool) -> None: ...

    def remark(self, remark: Remark) -> None:
        """A tip or a personal best, after a verdict."""
        self.message(remark.text)

    def voided(self, attempt: Attempt) -> None:
        """An earlier attempt no longer counts."""

    def waiting(self, reason: str, typed: str) -> None:
        """No hand is in play. This is called many times a second."""

    def message(self, text: str) -> None: ...

    def report(self, *lines: str) -> None:
        """The drill is over, and this is its summary."""


class Log(Protocol):
    def append(self, line: Line) -> None: ...
