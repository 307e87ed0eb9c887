"""Have Moonshine write out some speech, leaning towards the words that could be said.

It only leans: held to the hand outright, it would turn talk, and cards that were not dealt, into answers.
"""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from trainer.voice.audio import RATE, Samples
from trainer.voice.listening.agreement import Agreement
from trainer.voice.listening.moonshine import END, START, Decoding, Moonshine
from trainer.voice.listening.speller import Speller

BEAM = 5
TOKENS_TRIED = 24
HOPELESS = 9.0  # Scores and costs are natural logarithms of chances.
MOST_TOKENS_A_SECOND = 9


class Transcript(NamedTuple):
    words: tuple[str, ...]
    score: float


class _Path(NamedTuple):
    words: tuple[str, ...]
    spelt: str  # the word under way


class _Step(NamedTuple):
    score: float
    parent: int
    token: int


def transcribe(model: Moonshine, samples: Samples, speller: Speller, vosk: Agreement) -> list[Transcript]:
    """The likeliest transcripts, best first."""
    decoding = Decoding(model, samples)
    beam = {_Path((), ""): _Step(0.0, 0, START)}
    finished: dict[tuple[str, ...], float] = defaultdict(lambda: -np.inf)
    for _ in range(4 + MOST_TOKENS_A_SECOND * len(samples) // RATE):
        rated = decoding.step([step.parent for step in beam.values()], [step.token for step in beam.values()])
        ways: dict[_Path, list[_Step]] = defaultdict(list)
        for parent, (path, step) in enumerate(beam.items()):
            for token in np.argpartition(rated[parent], -TOKENS_TRIED)[-TOKENS_TRIED:].tolist():
                score = step.score + float(rated[parent, token])
                text = " " if token == END else model.spellings.get(token, "?")
                for after, cost in _extended(path, text, speller):
                    cost += (vosk.in_all if token == END else vosk.so_far)(after.words) - vosk.so_far(
                        path.words
                    )
                    if token != END:
                        ways[after].append(_Step(score - cost, parent, token))
                    elif after.words:  # Any doubt at all makes it want to write nothing.
                        finished[after.words] = float(np.logaddexp(finished[after.words], score - cost))
        # Transcripts that differ only in case or punctuation are one, and go on as the likeliest of them.
        merged = {
            path: max(steps)._replace(score=float(np.logaddexp.reduce([step.score for step in steps])))
            for path, steps in ways.items()
        }
        best = sorted(merged.items(), key=lambda each: each[1], reverse=True)[:BEAM]
        bar = max([best[0][1].score, *finished.values()]) - HOPELESS
        if not (beam := {path: step for path, step in best if step.score > bar}):
            break
    return sorted(map(Transcript._make, finished.items()), key=lambda each: -each.score)


def _extended(path: _Path, text: str, speller: Speller) -> Iterator[tuple[_Path, float]]:
    """Where a token leads, at what cost. A word with two readings leads two ways."""
    letters = text.strip() if any(map(str.isalnum, text)) or (text == "'" and path.spelt) else ""
    if text == letters and speller.runs_on(path.spelt, letters):
        spelt = path.spelt + letters
        yield _Path(path.words, spelt), speller.least_cost(spelt) - speller.least_cost(path.spelt)
        return
    for words, cost in speller.readings(path.words, path.spelt):
        yield _Path(words, letters), cost - speller.least_cost(path.spelt) + speller.least_cost(letters)
