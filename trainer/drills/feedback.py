"""The verdict in words, for the screen and for the ear."""

from typing import NamedTuple

from trainer.core.question import Judgement, Question, Slip
from trainer.drills.records import Attempt

HEADLINES = {
    "right": "Right",
    "wrong": "Wrong",
    "skipped": "Skipped",
    "timeout": "Time's up",
    "unheard": "Not scored",
}


class Feedback(NamedTuple):
    lines: tuple[str, ...]  # the first is the headline
    spoken: tuple[str, ...]


def seconds(ms: int) -> str:
    return f"{ms / 1000:.1f}"


def feedback(
    attempt: Attempt, question: Question, judgement: Judgement | None, slip: Slip | None
) -> Feedback:
    headline = HEADLINES[attempt.outcome]
    if judgement is None:
        working = () if attempt.outcome == "unheard" else question.working
        return Feedback((f"{headline}.", *working), (f"{headline}.",))
    said = " ".join(question.form.label(each.item) for each in attempt.said)
    said = said if attempt.form == "plain" else "hide " + said.replace(" ", ", ", 1)
    lines = [f"{headline} in {seconds(attempt.end_ms)} s: {said}"]
    lines += [*([slip.sentence] if slip else []), *judgement.notes]
    if attempt.input != "pipe":
        lines.append(_splits(attempt))
    if judgement.right:
        return Feedback(tuple(lines), (f"{headline}.", seconds(attempt.end_ms)))
    return Feedback(tuple(lines), (f"{headline}.", slip.spoken if slip else "", judgement.correction))


def _splits(attempt: Attempt) -> str:
    giving = "typing" if attempt.input == "keys" else "speaking"
    splits = (
        f"Thinking {seconds(attempt.start_ms)} s, {giving} {seconds(attempt.end_ms - attempt.start_ms)} s."
    )
    if attempt.choose_ms is None:
        return splits
    ordering_ms = attempt.end_ms - attempt.choose_ms
    return f"{splits} Choosing {seconds(attempt.choose_ms)} s, ordering {seconds(ordering_ms)} s."
