"""The one loop that runs every drill: deal, listen, judge, log, tell."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from trainer.answers.forms import one_of
from trainer.answers.question import Drill, Hand, Question
from trainer.core.convention import Convention
from trainer.drills.advice import Adviser, Deal, Dealer, Remark
from trainer.drills.catalog import MAIN_DRILL
from trainer.drills.channel import Channel
from trainer.drills.dialogue import IDLE_MS, PUT_AWAY, REPLY_WAIT_MS, Dialogue, Result
from trainer.drills.ports import Status
from trainer.drills.scoring import Scorebook, Verdict
from trainer.log.format import MISSED, Attempt, Session

GLANCE_MS = 400
READING_MS_PER_WORD = 170
LONGEST_READING_MS = 7000
LAST_CHANCE_MS = 2500
"""Time to say "misheard" after a miss that would end the drill, or when there is nothing to read."""
LATE_ANSWER_MS = 1500
"""After a time-out, the next hand waits for this much quiet, so that a late answer is over."""
REACTION_MS = 400
"""After a time-out, an answer that begins this soon after the deal is still meant for the last hand."""
MOST_SILENT_MISSES = 3
SHORT_HINT = "Give the hidden card, then the three that carry the distance."
YES_OR_NO = one_of("yes", "no")


@dataclass
class Loop:
    session: Session
    drill: Drill
    channel: Channel
    book: Scorebook
    dealer: Dealer
    ask: Callable[[Hand], Question]
    sum_up: Callable[[Sequence[Attempt]], Remark]
    advisers: Sequence[Adviser] = ()
    cue: bool = False
    spent_ms: int = 0  # on the clock, over all finished hands
    heading: str = ""  # the drill's place in a longer practice
    talk: str = "normal"  # how much is said aloud: brief, normal or full
    asked: int = field(default=0, init=False)
    switch_to: Convention | None = field(default=None, init=False)  # an offer that the user took up
    stopped: bool = field(default=False, init=False)  # by the user
    _can_void: bool = field(default=False, init=False)
    _timed_out: bool = field(default=False, init=False)  # the last hand did
    _silent: list[tuple[Deal, Attempt]] = field(
        default_factory=list, init=False
    )  # time-outs with no sign of life
    _again: list[Deal] = field(default_factory=list, init=False)  # to be dealt before any new hand

    def run(self) -> None:
        self.channel.screen.begin(self._status())
        self.channel.carry_on()
        while not self._over():
            if self.channel.interrupted:
                self._recover()
            elif deal := self._again.pop(0) if self._again else self.dealer(self.book.attempts):
                self._play(deal, self.ask(deal.hand))
            else:
                return

    @property
    def sprint_left_ms(self) -> int | None:
        """A sprint counts only time on the clock, so hearing a correction costs nothing."""
        return self.session.sprint_ms and max(0, self.session.sprint_ms - self.spent_ms)

    @property
    def struck_out(self) -> bool:
        return self.session.sudden_death and any(each.outcome in MISSED for each in self.book.attempts[-1:])

    def _status(self) -> Status:
        right = sum(attempt.outcome == "right" for attempt in self.book.attempts)
        hint, listening = self._hint(), self.channel.listening
        return Status(
            self.session,
            self.drill,
            self.asked + 1,
            right,
            self.sprint_left_ms,
            hint,
            listening,
            self.heading,
        )

    def _hint(self) -> str:
        channel, hint = self.channel, SHORT_HINT if self.book.short else self.drill.hint
        if not channel.live:
            return hint
        if channel.listening:
            return f"{hint}\nOr say: repeat, skip, pause, misheard, stop."
        example = " (qh for Q♥)" if self.drill.name == MAIN_DRILL else ""
        # A screen that fills the window covers the warning that was printed.
        why = f"{channel.no_ear_reason}\n" if channel.no_ear_reason and channel.screen.live else ""
        return f"{why}{hint}\nType it{example} and press Enter. Or type: skip, pause, stop."

    def _over(self) -> bool:
        return (
            self.stopped
            or self.switch_to is not None
            or self.asked == self.session.count
            or self.struck_out
            or self.sprint_left_ms == 0
        )

    def _play(self, deal: Deal, question: Question) -> None:
        sprint_left_ms = self.sprint_left_ms
        limit_ms = min(filter(None, (self.session.limit_ms, sprint_left_ms)), default=None)
        asides = {"misheard": self._void, "progress": self._tell_progress}
        talk = Dialogue(self.channel, question, asides, self.cue, limit_ms)
        if called_off := self._start(deal, talk):
            self._obey(called_off.ending)
            return
        result = talk.answer()
        if result.ending == "stop":
            self.stopped = True
            return
        if result.ending == "timeout" and sprint_left_ms and limit_ms == sprint_left_ms:
            self.spent_ms += sprint_left_ms  # the hand that the end of a sprint cuts off is not a miss
            return
        result, verdict = self._settle(deal, talk, result)
        self._timed_out = result.ending == "timeout"
        if result.ending == "interrupted":
            self._put_back(deal)
        elif result.ending == "idle":
            self._pause_for_absence()
        else:
            self.spent_ms += verdict.attempt.end_ms
        if result.ending == "pause":
            self._obey("pause")
        if result.ending not in PUT_AWAY:
            self.asked += 1
            self.channel.screen.update(self._status())
            self._can_void |= verdict.attempt.outcome != "unheard"
            self._give_feedback(verdict)
            self._check_presence(deal, verdict.attempt)

    def _put_back(self, deal: Deal) -> None:
        """A list keeps its hand, and a pipe's next line is for it. Otherwise a hand once seen is spoilt."""
        if deal.source in ("listed", "retry") or not self.channel.live:
            self._again.append(deal)

    def _recover(self) -> None:
        """Wait until the user can fairly be timed again."""
        channel = self.channel
        if channel.deaf:
            reason = "Waiting for the microphone. Check that it is plugged in."
            reason += " Or press Enter to type your answers." * bool(channel.keyboard)
            reply = channel.wait_for(("stop",), YES_OR_NO, reason, None, until=lambda: not channel.deaf)
            self.stopped |= reply == "stop"
            if reply is None:
                return
        else:
            self._obey("pause")
        channel.carry_on()

    def _check_presence(self, deal: Deal, attempt: Attempt) -> None:
        """After a run of time-outs with no word or key, ask. They stand only if someone replies."""
        channel = self.channel
        if channel.live and not channel.present and attempt.outcome == "timeout":
            self._silent.append((deal, attempt))
            silent_ms = sum(each.end_ms for _, each in self._silent)
            if len(self._silent) >= MOST_SILENT_MISSES or silent_ms >= IDLE_MS:
                channel.speak("Are you still there?")
                reason = "Are you still there? " + ('Say "yes".' if channel.listening else "Press Enter.")
                self._obey(channel.wait_for(("yes", "pause", "stop"), YES_OR_NO, reason, REPLY_WAIT_MS))
                if self._silent and not channel.present:
                    self._pause_for_absence()
        if channel.present:
            self._silent, channel.present = [], False

    def _pause_for_absence(self) -> None:
        for deal, attempt in self._silent:
            self.book.void(attempt, "absent")
            self.channel.screen.voided(attempt)
            self.asked, self.spent_ms = self.asked - 1, self.spent_ms - attempt.end_ms
            self._put_back(deal)
        self._silent, self._can_void = [], False
        self.channel.screen.update(self._status())
        self._obey("pause")

    def _start(self, deal: Deal, talk: Dialogue) -> Result | None:
        channel, question = self.channel, talk.question
        channel.screen.update(self._status())
        if self.session.prompt == "real-cards":
            channel.start_clock(talk.expected)
            if called_off := talk.await_go():
                return called_off
        shown_at = channel.clock.now()
        channel.screen.question(deal, question)
        if self.session.prompt == "eyes-free":
            channel.speak(question.spoken)
        if self.session.prompt != "real-cards":
            channel.start_clock(talk.expected)
            talk.earliest_ms = channel.ms(shown_at) + REACTION_MS * self._timed_out
        channel.screen.clock_started()
        return None

    def _settle(self, deal: Deal, talk: Dialogue, result: Result) -> tuple[Result, Verdict]:
        """Log and show the verdict at once, then again for each late correction. Returns the last."""
        amending = False
        while True:
            verdict = self.book.enter(deal, talk, result, amending)
            self.channel.screen.update(self._status())
            self.channel.screen.verdict(verdict.attempt, verdict.feedback, amending)
            if self.channel.speaker:
                self.channel.speaker.prepare(*filter(None, verdict.feedback.spoken))
            if not talk.reopens(result):
                return result, verdict
            # The user has taken the answer back, so it must not stand if the drill dies now.
            self.book.enter(deal, talk, result._replace(ending="unheard"), amending=True)
            result, amending = talk.answer(), True
            self.stopped |= result.ending == "stop"

    def _give_feedback(self, verdict: Verdict) -> None:
        judgement = verdict.judgement
        remarks = [
            each for advise in self.advisers if judgement for each in advise(self.book.attempts, judgement)
        ]
        for remark in remarks:
            self.channel.screen.remark(remark)
        self.channel.speak(*verdict.feedback.spoken, *(remark.spoken for remark in remarks))
        if self.stopped:
            return
        if offer := next((remark.offer for remark in remarks if remark.offer), None):
            self._offer(offer)
            return
        if not self.channel.live:
            return
        right = verdict.attempt.outcome == "right"
        unread = [*(() if right else verdict.feedback.lines), *(remark.text for remark in remarks)]
        self._rest(unread, right)

    def _rest(self, unread: Sequence[str], right: bool) -> None:
        """Leave time to read, and to say "misheard", before the next hand."""
        watching = self.channel.screen.live and self.session.prompt == "screen"
        reading_ms = READING_MS_PER_WORD * len(" ".join(unread).split()) if watching else 0
        rest_ms = min(GLANCE_MS + reading_ms, LONGEST_READING_MS)
        late = self._timed_out and not self._over()
        if late:
            rest_ms = max(rest_ms, LATE_ANSWER_MS)
        if self._over():
            if right or not self.channel.listening:
                return
            rest_ms = LAST_CHANCE_MS
        if self.session.prompt != "real-cards" or self._over():
            commands = ("misheard", "progress", "pause", "stop", "resume", "go")
            any_key = not (late or self._over())
            self._obey(
                self.channel.wait_for(commands, YES_OR_NO, "", rest_ms, any_key, LATE_ANSWER_MS * late)
            )

    def _obey(self, command: str | None) -> None:
        """Act on a command given with no hand in play."""
        paused = False
        while True:
            if command == "pause":
                self.channel.speak("Paused.")
            elif command == "misheard":
                self._void()
            elif command == "progress":
                self._tell_progress()
            paused = command == "pause" or (paused and command in ("misheard", "progress"))
            self.stopped |= command == "stop"
            if not paused or not self.channel.live:
                return
            how = 'Say "resume"' if self.channel.listening else "Press Enter"
            commands = ("resume", "stop", "misheard", "progress")
            command = self.channel.wait_for(commands, YES_OR_NO, f"Paused. {how} to go on.", None)
            self.channel.carry_on()
            self._silent, self._timed_out, self.channel.present = [], False, False

    def _offer(self, convention: Convention) -> None:
        if not self.channel.live:
            self.channel.screen.message(f"To switch to {convention.describe()}, use: trainer config")
            return
        question = f"Switch to {convention.describe()}? Yes or no."
        self.channel.screen.waiting(question, "")
        self.channel.speak("Shall I switch?")
        reply = self.channel.wait_for(("yes", "no", "stop"), YES_OR_NO, question, REPLY_WAIT_MS)
        self.switch_to = convention if reply == "yes" else None
        self.stopped |= reply == "stop"

    def _void(self) -> None:
        scored = [each for each in self.book.attempts if each.outcome != "unheard"]
        voided = scored[-1] if self._can_void else None
        self._can_void = False
        if voided:
            self.book.void(voided, "misheard")
            self.channel.screen.update(self._status())
            self.channel.screen.voided(voided)
        self.channel.tell("That one won't count." if voided else "There is nothing to take back.")

    def _tell_progress(self) -> None:
        summary = self.sum_up(self.book.attempts)
        self.channel.tell(summary.text, summary.spoken)
