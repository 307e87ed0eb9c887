"""The verdict in words, for the screen and for the ear."""

from typing import NamedTuple

from trainer.answers.question import Judgement, Question, Slip
from trainer.log.format import Attempt

HEADLINES = {
    "right": "Right",
    "wrong": "Wrong",
    "skipped": "Skipped",
    "timeout": "Time's up",
    "unheard": "Not scored",
}


class Feedback(NamedTuple):
    headline: str  # "Right in 3.1 s"
    answer: str  # as it was given, if there was one
    details: tuple[str, ...]
    spoken: tuple[str, ...]

    @property
    def lines(self) -> tuple[str, ...]:
        return f"{self.headline}: {self.answer}" if self.answer else f"{self.headline}.", *self.details


def seconds(ms: int) -> str:
    return f"{ms / 1000:.1f}"


def feedback(
    attempt: Attempt, question: Question, judgement: Judgement | None, slip: Slip | None
) -> Feedback:
    headline = HEADLINES[attempt.outcome]
    if judgement is None:
        working = () if attempt.outcome == "unheard" else question.working
        return Feedback(headline, "", working, (f"{headline}.",))
    said = " ".join(question.form.label(each.item) for each in attempt.said)
    said = said if attempt.form == "plain" else "hide " + said.replace(" ", ", ", 1)
    details = [*([slip.sentence] if slip else []), *judgement.notes]
    if attempt.input != "pipe":
        details.append(_splits(attempt))
    taken = seconds(attempt.end_ms)
    spoken = (taken,) if judgement.right else (slip.spoken if slip else "", judgement.correction)
    return Feedback(f"{headline} in {taken} s", said, tuple(details), (f"{headline}.", *spoken))


def _splits(attempt: Attempt) -> str:
    giving = "typing" if attempt.input == "keys" else "speaking"
    splits = (
        f"Thinking {seconds(attempt.start_ms)} s, {giving} {seconds(attempt.end_ms - attempt.start_ms)} s."
    )
    if attempt.choose_ms is None:
        return splits
    ordering_ms = attempt.end_ms - attempt.choose_ms
    return f"{splits} Choosing {seconds(attempt.choose_ms)} s, ordering {seconds(ordering_ms)} s."
