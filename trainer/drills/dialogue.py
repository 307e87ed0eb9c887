"""One question: listen until there is an answer, asking about whatever is in doubt."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Literal, NamedTuple

from trainer.answers.decision import Decision, Expected
from trainer.answers.draft import Draft
from trainer.answers.follow_ups import FollowUp, typed_problem
from trainer.answers.question import Question
from trainer.drills.channel import Channel
from trainer.drills.ports import Hearing, Typing

AMEND_WINDOW_MS = 600
"""Speech that begins this soon after the last word cannot be a reaction to the verdict."""
EDGE_MS = 60
"""How far out a word's start or end may be. The user gets the benefit of it."""
ONSET_LAG_MS = 130
"""How long after speech begins the ear may take to notice it."""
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
        self.expected = Expected(Draft(self.form), cue=cue)
        self._draft = self.expected.start
        self._hearing = Hearing(())
        self._may_show_hidden = self._nudged = False
        self._active_ms = 0
        self._meaning = self._draft.meaning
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
            action, draft, _ = hearing.decision()
            draft = self.channel.read_typed(typing, self.expected) if typing.entered else draft
            command = draft.command if typing.entered or action == "obey" else None
            go = draft.go
            if command and command.value != "go":
                if result := self._obey(command.value, typing.entered):
                    return result
            elif typing.entered and draft.slots:
                if not self.channel.live:  # a pipe's times mean nothing, so it needs no "go"
                    self.channel.unread(typing)
                    return None
                self.channel.screen.message("The clock was not running, so that answer was not scored.")
            elif go or typing.entered:
                self.origin_ms = self.earliest_ms = self._active_ms = go.end_ms if go else hearing.now_ms
                self.channel.carry_on()
                return None
            elif action != "wait":
                self.channel.listen(after_ms=hearing.last_word_ms)

    def answer(self) -> Result:
        while True:
            before_ms = self._hearing.now_ms
            decision, typing = self._poll()
            if self.channel.interrupted:
                if typing.entered and not self.channel.live:
                    self.channel.unread(typing)
                return Result("interrupted", self._draft, max(before_ms, self.origin_ms))
            result = (
                self._take_typed(typing) if typing.entered or typing.ended else self._take_spoken(decision)
            )
            if result is None and not typing.entered:
                result = self._out_of_time(typing)
            if result is None:
                continue
            late = self.limit_ms and result.draft.end_ms - self.origin_ms > self.limit_ms
            return result._replace(ending="timeout") if result.ending == "answered" and late else result

    def reopens(self, result: Result) -> bool:
        """Wait out the window for a late correction or suit. If one comes, `answer` takes it from there."""
        if result.ending != "answered" or result.typed:
            return False
        deadline = self._hearing.last_word_ms + AMEND_WINDOW_MS + EDGE_MS
        while True:
            (_, draft, follow_up), _ = self._poll(show=False)
            hearing = self._hearing
            began = hearing.speech_from_ms
            if self.channel.interrupted or (began is not None and began > deadline):
                return False
            if began is not None:
                continue
            if follow_up or draft.correcting or draft.items != result.draft.items:
                return True
            if draft.talk and draft.talk.end_ms > result.draft.end_ms:
                return False
            deadline = hearing.last_word_ms + AMEND_WINDOW_MS + EDGE_MS  # after an "um", there may be more
            if hearing.now_ms > deadline + ONSET_LAG_MS or hearing.ended:
                return False

    def _poll(self, show: bool = True) -> tuple[Decision, Typing]:
        self._hearing, typing = self.channel.poll(keys=show)  # after a verdict, keys are for the next hand
        hearing, line = self._hearing, "" if typing.entered else typing.text
        decision = hearing.decision(self._may_show_hidden)
        self._draft = shown = decision.draft
        if shown.meaning != self._meaning:  # not at any speech, or a television would keep the drill going
            self._meaning, self._active_ms = shown.meaning, max(self._active_ms, hearing.last_word_ms)
        elif self.expected.asked:
            self._active_ms = max(self._active_ms, hearing.last_word_ms * (decision.follow_up is None))
        if line != self._line:
            self._line, self._active_ms = line, hearing.now_ms
        if line:
            shown = self.channel.read_typed(typing, self._expected_typed())
        elif hearing.speech_from_ms is not None and hearing.guess:
            shown = hearing.guess
        if show:
            shown = shown if shown.slots or not self.expected.asked else self.expected.start
            self.channel.screen.answering(shown, line, hearing.now_ms - self.origin_ms)
        return decision, typing

    def _expected_typed(self) -> Expected:
        """A typed line needs no cue, and is a whole answer unless it replies to a follow-up."""
        return self.expected if self.expected.asked else Expected(Draft(self.form))

    def _take_typed(self, typing: Typing) -> Result | None:
        if typing.ended:
            return self._result("stop", typed=True)
        self._active_ms = self._hearing.now_ms
        if not typing.text.strip() and self.channel.live:
            return None
        draft = self.channel.read_typed(typing, self._expected_typed())
        if draft.command:
            return self._obey(draft.command.value, typed=True)
        if self.channel.live and draft.restarted and not draft.slots:
            self._listen(Expected(Draft(self.form), cue=self.cue))
            return None
        if self.channel.live and self._too_soon(self.channel.ms(typing.moments[0])):
            return None
        if follow_up := typed_problem(draft, self._may_show_hidden):
            self._note_asked(follow_up)
            self.channel.screen.message(f"{follow_up.problem} Type the answer again.")
            return None
        # An answer that keeps its spoken times is a spoken one, though a card of it was typed.
        spoken = self.expected.asked is not None and draft.end_ms == self.expected.start.end_ms
        return Result("answered", draft, self._hearing.now_ms, typed=not spoken)

    def _take_spoken(self, decision: Decision) -> Result | None:
        action, draft, follow_up = decision
        if action == "obey" and draft.command:
            return self._obey(draft.command.value, typed=False)
        unanswered = self.expected.asked and draft.meaning == self.expected.start.meaning and not draft.full
        if action == "wait" or unanswered or (not draft.full and (self._nudged or not self.channel.live)):
            return self._result("unheard") if self._hearing.ended else None
        if self.channel.live and draft.slots and self._too_soon(draft.start_ms + EDGE_MS):
            self._listen(Expected(Draft(self.form), cue=self.cue))
            return None
        return self._follow_up(draft, follow_up) if follow_up else self._result("answered")

    def _too_soon(self, began_ms: int) -> bool:
        """Whether an answer began before the question could have been read. If so, the user is told."""
        if too_soon := began_ms <= self.earliest_ms:
            self.channel.screen.message("That began before the question, so it was not scored. Answer again.")
        return too_soon

    def _follow_up(self, draft: Draft, follow_up: FollowUp) -> Result | None:
        if not self.channel.live or self.follow_ups == MOST_FOLLOW_UPS:
            self.channel.screen.message(follow_up.problem)
            return self._result("unheard")
        self.follow_ups += 1
        self._note_asked(follow_up)
        # A full name is far easier to hear than a rank alone.
        twice = self.expected.asked is not None and follow_up.place is not None and self.form.kind == "cards"
        question = follow_up.spoken + " With its suit, please." * twice
        self.channel.tell(f"{follow_up.problem} {question}", question)
        self._listen(Expected(draft, follow_up))
        return None

    def _note_asked(self, follow_up: FollowUp) -> None:
        """Showing the hidden card is asked about once. With real cards it would leave a hand of four."""
        self._may_show_hidden |= follow_up.reason == "shows-hidden" and bool(self.question.cards)
        self._nudged |= follow_up.reason == "short"

    def _out_of_time(self, typing: Typing) -> Result | None:
        hearing, asked = self._hearing, self.expected.asked
        if hearing.speech_from_ms is not None and hearing.now_ms - hearing.speech_from_ms < REPLY_WAIT_MS:
            return None
        silent_ms = hearing.now_ms - self._active_ms
        if asked and asked.reason != "short":
            return self._result("unheard") if silent_ms > REPLY_WAIT_MS and not typing.text else None
        if self.limit_ms and hearing.now_ms - self.origin_ms > self.limit_ms and not self._draft.full:
            return self._result("timeout")
        return self._result("idle") if silent_ms > IDLE_MS and self.channel.live else None

    def _obey(self, command: str, typed: bool) -> Result | None:
        if command in ENDINGS:
            return self._result(ENDINGS[command], typed)
        self.repeats += command == "repeat"
        if aside := self.asides.get(command):
            aside()
        so_far = replace(self._draft, command=None)
        self._listen(self.expected if self.expected.asked else self.expected._replace(start=so_far))
        return None

    def _repeat(self) -> None:
        so_far, asked = [self.form.name(item) for item in self._draft.items if item], self.expected.asked
        reminder = asked.spoken if asked else f"So far: {', '.join(so_far)}." if so_far else ""
        if not self.channel.speaker or self.channel.speaker.problem:
            self.channel.screen.message(f"Again: {self.question.spoken}")
        self.channel.speak(self.question.spoken, reminder)

    def _listen(self, expected: Expected) -> None:
        self.expected = expected
        self.channel.listen(expected)
        self._active_ms = self.channel.now_ms()

    def _result(self, ending: Ending, typed: bool = False) -> Result:
        return Result(ending, self._draft, self._hearing.now_ms, typed)
