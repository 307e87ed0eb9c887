"""One question: listen until there is an answer, asking about whatever is in doubt."""

from collections.abc import Callable, Mapping
from typing import Literal, NamedTuple

from trainer.answers.draft import Draft
from trainer.answers.follow_ups import Query, query_for, typed_problem, with_reply
from trainer.answers.parser import breath_ms, lexicon_for, read, starts_over
from trainer.answers.question import Question
from trainer.answers.tokens import Word, tokenize
from trainer.drills.channel import Channel
from trainer.drills.ports import Hearing, Typing

AMEND_WINDOW_MS = 600
"""Speech that begins this soon after the last word cannot be a reaction to the verdict."""
EDGE_MS = 60
"""How far out a word's start or end may be. The user gets the benefit of it."""
ONSET_LAG_MS = 130
"""How long after speech begins the ear may take to notice it."""
UNFINISHED_WAIT_MS = 650
QUERY_WAIT_MS = 700
CORRECTION_WAIT_MS = 2500
GARBLED_WAIT_MS = 3500
REPLY_WAIT_MS = 10_000
IDLE_MS = 180_000
MOST_FOLLOW_UPS = 3

Ending = Literal["answered", "skip", "timeout", "unheard", "pause", "idle", "interrupted", "stop"]
PUT_AWAY = ("pause", "idle", "interrupted")  # endings after which the hand is not counted as asked
ENDINGS: dict[str, Ending] = {"skip": "skip", "pause": "pause", "stop": "stop"}


class Result(NamedTuple):
    ending: Ending
    draft: Draft
    decided_ms: int
    typed: bool = False


class Dialogue:
    """`asides` are the commands that leave the hand in play, and what to do for each."""

    def __init__(
        self,
        channel: Channel,
        question: Question,
        asides: Mapping[str, Callable[[], None]],
        cue: bool = False,
        limit_ms: int | None = None,
    ) -> None:
        self.channel, self.question, self.form = channel, question, question.form
        self.asides = {"repeat": self._repeat, **asides}
        self.cue, self.limit_ms = cue, limit_ms
        self.follow_ups = self.repeats = 0
        self.origin_ms = 0  # where the clock's zero lies on the ear's clock
        self.earliest_ms = 0  # on the ear's clock: nothing begun by then can be meant for this question
        self._hearing = Hearing()
        self._carried: tuple[Word, ...] = ()  # said before an aside
        self._asked: tuple[Draft, Query] | None = None
        self._may_show_hidden = False
        self._active_ms = 0
        self._draft = self._shown = Draft(self.form)
        self._words_read: tuple[tuple[Word, ...], ...] = ()
        self._line = ""  # being typed

    def await_go(self) -> Result | None:
        """With real cards, the clock starts at "go" or Enter. A result means that the user called it off."""
        while True:
            hearing, typing = self.channel.poll()
            start = 'Say "go"' if self.channel.listening else "Press Enter"
            reason = f"Deal five cards. {start} as you turn them over."
            self.channel.screen.waiting(reason, "" if typing.entered else typing.text)
            if typing.ended:
                return Result("stop", self._draft, 0)
            words = hearing.words
            draft = self.channel.read_typed(typing, self.form) if typing.entered else read(words, self.form)
            command = draft.command
            goes = [token for token in tokenize(words, lexicon_for(self.form)) if token.value == "go"]
            if command and command.value != "go" and command.sure:
                if result := self._obey(command.value, typing.entered):
                    return result
                self._carried = ()
            elif typing.entered and draft.slots:
                if not self.channel.live:  # a pipe's times mean nothing, so it needs no "go"
                    self.channel.unread(typing)
                    return None
                self.channel.screen.message("The clock was not running, so that answer was not scored.")
            elif goes or typing.entered:
                self.origin_ms = self.earliest_ms = self._active_ms = (
                    goes[-1].end_ms if goes else hearing.now_ms
                )
                self.channel.carry_on()
                return None
            elif words and hearing.speech_from_ms is None:
                self.channel.pass_over()

    def answer(self) -> Result:
        while True:
            before_ms = self._hearing.now_ms
            hearing, typing = self._poll()
            if self.channel.interrupted:
                if typing.entered and not self.channel.live:
                    self.channel.unread(typing)
                return Result("interrupted", self._draft, max(before_ms, self.origin_ms))
            result = (
                self._take_typed(typing) if typing.entered or typing.ended else self._take_spoken(hearing)
            )
            if result is None and not typing.entered:
                result = self._out_of_time(hearing, typing)
            if result is None:
                continue
            if (
                result.ending == "answered"
                and self.limit_ms
                and result.draft.end_ms - self.origin_ms > self.limit_ms
            ):
                return result._replace(ending="timeout")
            return result

    def reopens(self, result: Result) -> bool:
        """Wait out the window for a late correction or suit. If one comes, `answer` takes it from there."""
        if result.ending != "answered" or result.typed:
            return False
        while True:
            words, last_ms = self._hearing.words, self._last_word_ms()
            deadline = last_ms + AMEND_WINDOW_MS + EDGE_MS
            hearing, _ = self._poll(show=False)
            began = hearing.speech_from_ms
            if self.channel.interrupted:
                return False
            if hearing.words != words:
                if any(word.start_ms > deadline for word in _since(last_ms, hearing.words)[:1]):
                    return False
                if self._draft.correcting or _as_heard(self._draft) != _as_heard(result.draft):
                    return True
                if self._draft.talk and self._draft.talk.end_ms > last_ms:
                    return False
                continue
            closed = hearing.now_ms > deadline + ONSET_LAG_MS if began is None else began > deadline
            if closed or hearing.ended:
                return False

    def _poll(self, show: bool = True) -> tuple[Hearing, Typing]:
        hearing, typing = self.channel.poll(keys=show)  # after a verdict, keys are for the next hand
        self._hearing = hearing
        if (hearing.words, hearing.guess) != self._words_read:
            self._words_read = (hearing.words, hearing.guess)
            self._draft = self._read(hearing.words)
            self._shown = self._read(hearing.words + hearing.guess) if hearing.guess else self._draft
        if hearing.words:
            self._active_ms = max(self._active_ms, hearing.words[-1].end_ms)
        line = "" if typing.entered else typing.text
        if line != self._line:  # the screen follows whichever changed last, speech or keys
            self._line, self._active_ms = line, hearing.now_ms
            self._shown = self.channel.read_typed(typing, self.form) if line else self._draft
        if show:
            shown = self._asked[0] if self._asked and not self._shown.slots else self._shown
            self.channel.screen.answering(shown, line, hearing.now_ms - self.origin_ms)
        return hearing, typing

    def _read(self, heard: tuple[Word, ...]) -> Draft:
        words = self._carried + _since(self.origin_ms, heard)
        return with_reply(*self._asked, words) if self._asked else read(words, self.form, self.cue)

    def _last_word_ms(self) -> int:
        return self._hearing.words[-1].end_ms if self._hearing.words else 0

    def _take_typed(self, typing: Typing) -> Result | None:
        if typing.ended:
            return self._result("stop", typed=True)
        self._active_ms = self._hearing.now_ms
        if not typing.text.strip() and self.channel.live:
            return None
        draft = self.channel.read_typed(typing, self.form)
        if draft.command and draft.command.value not in ("go", "resume"):
            return self._obey(draft.command.value, typed=True)
        words = self.channel.typed_words(typing, self.form)
        if self.channel.live and starts_over(words, self.form):
            self._asked, self._carried = None, ()
            self._listen_afresh()
            return None
        if self.channel.live and self._too_soon(self.channel.ms(typing.moments[0])):
            return None
        if self._asked:
            draft = with_reply(*self._asked, words, typed=True)
        if query := typed_problem(draft, self._may_show_hidden):
            self._note_asked(query)
            self.channel.screen.message(f"{query.problem} Type the answer again.")
            return None
        # An answer that keeps its spoken times is a spoken one, though a card of it was typed.
        spoken = self._asked is not None and draft.end_ms == self._asked[0].end_ms
        return Result("answered", draft, self._hearing.now_ms, typed=not spoken)

    def _take_spoken(self, hearing: Hearing) -> Result | None:
        draft = self._draft
        if hearing.speech_from_ms is not None:
            return None
        quiet_ms = GARBLED_WAIT_MS if hearing.ended else hearing.now_ms - self._last_word_ms()
        if draft.command and draft.command.sure and draft.command.value not in ("go", "resume"):
            return self._obey(draft.command.value, typed=False) if quiet_ms >= breath_ms(self.form) else None
        if draft.full or draft.garbled:
            if self.channel.live and self._too_soon(draft.start_ms + EDGE_MS):
                self._listen_afresh()
                return None
            query = query_for(draft, self._may_show_hidden)
            if quiet_ms < self._patience_ms(draft, query):
                return None
            return self._follow_up(draft, query) if query else self._result("answered")
        return self._result("unheard") if hearing.ended else None

    def _too_soon(self, began_ms: int) -> bool:
        """Whether an answer began before the question could have been read. If so, the user is told."""
        if too_soon := began_ms <= self.earliest_ms:
            self.channel.screen.message("That began before the question, so it was not scored. Answer again.")
        return too_soon

    def _patience_ms(self, draft: Draft, query: Query | None) -> int:
        """How much quiet shows that the user has finished."""
        if not draft.full:
            return GARBLED_WAIT_MS
        if draft.correcting or (query and draft.hesitation):
            return CORRECTION_WAIT_MS
        if query:
            return QUERY_WAIT_MS
        if draft.may_go_on:
            return UNFINISHED_WAIT_MS
        return breath_ms(self.form) if self.form.kind == "number" else 0

    def _follow_up(self, draft: Draft, query: Query) -> Result | None:
        if not self.channel.live or self.follow_ups == MOST_FOLLOW_UPS:
            self.channel.screen.message(query.problem)
            return self._result("unheard")
        self.follow_ups += 1
        self._note_asked(query)
        # A full name is far easier to hear than a rank alone.
        twice = self._asked is not None and query.place is not None and self.form.kind == "cards"
        question = query.spoken + " With its suit, please." * twice
        self.channel.tell(f"{query.problem} {question}", question)
        self._asked, self._carried = (draft, query), ()
        self._listen_afresh()
        return None

    def _note_asked(self, query: Query) -> None:
        """Showing the hidden card is asked about once. With real cards it would leave a hand of four."""
        self._may_show_hidden |= query.reason == "shows-hidden" and bool(self.question.cards)

    def _out_of_time(self, hearing: Hearing, typing: Typing) -> Result | None:
        if hearing.speech_from_ms is not None and hearing.now_ms - hearing.speech_from_ms < REPLY_WAIT_MS:
            return None
        silent_ms = hearing.now_ms - self._active_ms
        if self._asked:
            return self._result("unheard") if silent_ms > REPLY_WAIT_MS and not typing.text else None
        if self.limit_ms and hearing.now_ms - self.origin_ms > self.limit_ms and not self._draft.full:
            return self._result("timeout")
        return self._result("idle") if silent_ms > IDLE_MS and self.channel.live else None

    def _obey(self, command: str, typed: bool) -> Result | None:
        if command in ENDINGS:
            return self._result(ENDINGS[command], typed)
        words = self._carried + _since(self.origin_ms, self._hearing.words)
        spoken = None if typed else self._draft.command
        self._carried = words[: words.index(spoken.words[0])] if spoken else words
        self.repeats += command == "repeat"
        if aside := self.asides.get(command):
            aside()
        self._listen_afresh()
        return None

    def _repeat(self) -> None:
        so_far = [self.form.name(item) for item in self._draft.items if item]
        reminder = self._asked[1].spoken if self._asked else f"So far: {', '.join(so_far)}." if so_far else ""
        if not self.channel.speaker or self.channel.speaker.problem:
            self.channel.screen.message(f"Again: {self.question.spoken}")
        self.channel.speak(self.question.spoken, reminder)

    def _listen_afresh(self) -> None:
        self.channel.forget()
        self._words_read = ()
        self._hearing = self._hearing._replace(words=(), guess=())
        self._active_ms = self.channel.now_ms()

    def _result(self, ending: Ending, typed: bool = False) -> Result:
        return Result(ending, self._draft, self._hearing.now_ms, typed)


def _since(moment_ms: int, words: tuple[Word, ...]) -> tuple[Word, ...]:
    """The words that lie mostly after a moment. Counting won't do: earlier words may be revised."""
    return tuple(word for word in words if word.start_ms + word.end_ms >= 2 * moment_ms)


def _as_heard(draft: Draft) -> list[tuple[str, bool]]:
    return [(slot.value, slot.sure) for slot in draft.slots]
