"""A drill's screen in a terminal. It fills the window, and leaves the verdicts behind when it ends."""

from collections.abc import Sequence

from rich.text import Text

from trainer.cli.canvas import Canvas, Row
from trainer.cli.pictures import card_text
from trainer.cli.scene import Scene, Told, heard_so_far, lay_out
from trainer.cli.screens import Heading, PlainScreen
from trainer.core.cards import Card
from trainer.core.draft import Draft
from trainer.core.question import Question
from trainer.drills.advice import Deal
from trainer.drills.records import Attempt

PLACES = ("1st", "2nd", "3rd", "4th", "5th")
TICK_MS = 100


class LiveScreen(PlainScreen):
    live = True

    def __init__(self) -> None:
        super().__init__()
        self._canvas = Canvas()
        self._history: list[Told] = []
        self._laid_out: object = None
        self._drawn: object = None
        self._rows: tuple[list[Row], list[Row]] = [], []

    def begin(self, heading: Heading) -> None:
        self._heading, self._clock, self._reason = heading, "", ""
        self._question: Question | None = None
        self._scene = Scene(heading.hand_number(1), convention=heading.convention)

    def report(self, *lines: str) -> None:
        self._canvas.close()
        history, self._history, self._drawn = self._history, [], None
        for told in history:
            for part in told.parts():
                self._canvas.console.print(part)
        super().report(*lines)

    def question(self, number: int, deal: Deal, question: Question) -> None:
        self._question, self._clock, self._reason = question, "", ""
        self._scene = self._with_answer((), hides=False)._replace(
            title=self._heading.hand_number(number),
            focus=self._heading.focus(deal),
            prompt=question.prompt,
            heard="",
            notice="",
            judged=False,
        )
        self._draw(self._scene)

    def answering(self, draft: Draft, typed: str, now_ms: int) -> None:
        self._clock = self._heading.clock(now_ms // TICK_MS * TICK_MS)
        if self._scene.judged:  # a late correction has reopened the hand
            self._history.pop()
        scene = self._with_answer(draft.items, draft.hides)
        self._draw(scene._replace(heard=heard_so_far(draft), typed=self._line(typed), judged=False))

    def verdict(self, attempt: Attempt, lines: Sequence[str], amended: bool) -> None:
        self._history.append(Told(attempt.outcome, tuple(lines)))
        self._clock = ""
        scene = self._with_answer([said.item for said in attempt.said], attempt.form != "plain")
        self._draw(scene._replace(heard="", typed=None, notice="", judged=True))

    def voided(self, attempt: Attempt) -> None:
        for place, told in reversed(list(enumerate(self._history))):
            if told.outcome not in ("unheard", "voided"):
                _, colon, answer = told.lines[0].partition(":")
                self._history[place] = Told("voided", (f"Not counted{colon or '.'}{answer}",))
                return

    def waiting(self, reason: str, typed: str) -> None:
        scene = self._scene._replace(typed=self._line(typed) if reason else typed or None)
        if reason != self._reason and reason:
            # The cards are put away, so that a pause gives no extra time with them.
            self._clock, title = "", self._heading.hand_number(self._heading.loop.asked + 1)
            scene = scene._replace(title=title, prompt=reason, cards=(), heard="", notice="", judged=False)
        self._reason = reason
        self._draw(scene)

    def message(self, text: str) -> None:
        if not self._canvas.open:  # as when the summary cannot be spoken
            super().message(text)
        elif self._scene.judged:
            last = self._history[-1]
            self._history[-1] = last._replace(lines=(*last.lines, *text.splitlines()))
            self._draw(self._scene)
        else:
            self._draw(self._scene._replace(notice=text))

    def _line(self, typed: str) -> str | None:
        """A spoken drill shows no line to type on until a key is pressed."""
        return typed if typed or not self._heading.loop.channel.ear else None

    def _with_answer(self, items: Sequence[str | None], hides: bool) -> Scene:
        assert self._question
        places = ("hide", *PLACES) if hides else PLACES
        cards: Sequence[Card | None] = self._question.cards
        captions = [dict(zip(items, places, strict=False)).get(card, "") for card in cards]
        if self._heading.session.prompt == "real-cards":  # each turns face up as it is named
            cards = [Card(item) if item else None for item in (*items, *[None] * 5)[:5]]
            captions = ["hide", *PLACES[:4]]
        elif self._question.form.candidates != cards:  # the answer is not one of the pictured cards
            captions = [""] * len(cards)
        return self._scene._replace(cards=tuple(cards), captions=tuple(captions))

    def _draw(self, scene: Scene) -> None:
        told = self._history[-1] if self._history else None
        if told and not scene.judged:
            told = told._replace(label="Last hand: ")
        self._scene = scene = scene._replace(told=told, score=self._heading.score, hint=self._heading.hint())
        self._canvas.measure()
        state = scene, self._canvas.size
        if state != self._laid_out:
            self._laid_out, self._rows = state, lay_out(scene, self._canvas)
        if (state, self._clock) != self._drawn:
            self._drawn = state, self._clock
            clock = Text.assemble((self._clock, "bold"), "   ", card_text(scene.heard), no_wrap=True)
            self._canvas.show([*self._rows[0], *self._canvas.render(clock), *self._rows[1]])
