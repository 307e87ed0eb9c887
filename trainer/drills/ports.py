"""What the loop needs from the world: an ear, a keyboard, a mouth, a screen and a log."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

from trainer.core.draft import Draft
from trainer.core.forms import Form
from trainer.core.question import Question
from trainer.core.tokens import Word
from trainer.drills.advice import Deal
from trainer.drills.records import Attempt, Line


class Hearing(NamedTuple):
    """Times are counted in audio samples from the clock's start."""

    words: tuple[Word, ...] = ()  # every finished phrase
    guess: tuple[Word, ...] = ()  # the phrase under way: for the screen only
    now_ms: int = 0
    speech_from_ms: int | None = None  # when the phrase under way began
    ended: bool = False  # a recording has run out
    trouble: str | None = None  # something to tell the user about the sound
    deaf: bool = False  # the microphone is away; it is being reopened


class Ear(Protocol):
    """It is told what could be said, and has no way to learn what is right."""

    live: bool

    def start(self, form: Form) -> None:
        """Start the clock now."""

    def forget(self) -> None:
        """Drop all that has been heard, the trainer's own voice included. The clock runs on."""

    def pass_over(self) -> None:
        """Drop the words so far, but nothing that is still to be made out."""

    def hear(self) -> Hearing:
        """Take in a few hundredths of a second more."""


class Typing(NamedTuple):
    text: str = ""
    moments: tuple[float, ...] = ()  # `time.monotonic()` for each character
    entered: bool = False
    ended: bool = False  # there will be no more


class Keyboard(Protocol):
    live: bool  # False for a pipe

    def look(self, wait_s: float) -> Typing:
        """The line so far. Once entered, it is handed over and a new one begins."""

    def touched(self) -> bool:
        """Whether a key is waiting to be looked at."""

    def clear(self) -> None: ...


class Mouth(Protocol):
    @property
    def busy(self) -> bool: ...

    @property
    def problem(self) -> str | None: ...

    def say(self, *phrases: str) -> None: ...

    def prepare(self, *phrases: str) -> None: ...

    def hush(self) -> None: ...


class Screen(Protocol):
    live: bool  # someone is watching it change

    def question(self, number: int, deal: Deal, question: Question) -> None: ...

    def clock_started(self) -> None: ...

    def answering(self, draft: Draft, typed: str, now_ms: int) -> None: ...

    def verdict(self, attempt: Attempt, lines: Sequence[str], amended: bool) -> None: ...

    def voided(self, attempt: Attempt) -> None: ...

    def waiting(self, reason: str, typed: str) -> None:
        """No hand is in play."""

    def message(self, text: str) -> None: ...


class Log(Protocol):
    def append(self, line: Line) -> None: ...
