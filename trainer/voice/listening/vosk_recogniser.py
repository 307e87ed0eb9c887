"""Vosk, the quick recogniser: it follows speech as it is spoken, and can write only the words it is given."""

import json
from collections import Counter
from functools import lru_cache

import numpy as np
import vosk
from numpy.typing import NDArray

from trainer.answers.forms import Form
from trainer.answers.tokens import Word
from trainer.answers.vocabulary import Meaning, lexicon, phrases_for
from trainer.core.cards import DECK, RANKS
from trainer.core.wording import number_name
from trainer.voice.audio import RATE, as_pcm
from trainer.voice.listening.hypotheses import Hypothesis
from trainer.voice.listening.segments import SOFT_DB, SYLLABLE
from trainer.voice.listening.track import FRAME, FRAME_MS, Track

N_BEST = 50
# Vosk counts the word pairs in a list of phrases, so one that is repeated is likelier.
USUAL_WEIGHT = 4  # of the first way to say something, against the others, and of a card against other words
DEALT_WEIGHT = 10  # against a card or number that could be said, but is not among a few candidates

Frames = NDArray[np.int64]
"""The numbers of the track's frames that a recogniser is to hear, in order."""


@lru_cache(maxsize=4)
def grammar_for(form: Form) -> str:
    """Every card stays in, or one that was not dealt would be heard as one that was."""
    known = form.lexicon()
    counts = Counter(
        dict.fromkeys(lexicon("talk"), 1)
        | dict.fromkeys(("[unk]", "um", "uh"), DEALT_WEIGHT * USUAL_WEIGHT * 2)
    )
    for meaning in dict.fromkeys(known.values()):
        usual, *others = phrases_for(meaning, known)
        weight = DEALT_WEIGHT if meaning.kind in ("command", "address") or meaning.value == "undo" else 1
        counts.update({usual: USUAL_WEIGHT * weight, **dict.fromkeys(others, min(weight, USUAL_WEIGHT))})
    favour = DEALT_WEIGHT if len(form.candidates) <= len(RANKS) + 1 else 1
    for item, (usual, *others) in _names(form).items():
        weight = USUAL_WEIGHT * (favour if form.matches(item) or item in form.extras else 1)
        counts.update({usual: USUAL_WEIGHT * weight, **dict.fromkeys(others, weight)})
        if form.hiding != "never" and form.matches(item):
            hide = phrases_for(Meaning("marker", "hide"), known)[0]
            counts.update({f"{hide} {usual}": weight, f"{hide} the {usual}": weight})
    for extra in form.extras:  # One of these few is in every answer.
        counts[form.name(extra)] *= DEALT_WEIGHT
    return json.dumps(list(counts.elements()))


def _names(form: Form) -> dict[str, list[str]]:
    """The ways to say each item, the usual way first."""
    known = form.lexicon()
    names: dict[str, list[str]] = {}
    for phrase, (kind, value) in known.items():
        if kind in ("item", "choice", "rank"):
            names.setdefault(value, []).append(phrase)
    if form.kind == "number":
        return {str(number): [number_name(number)] for number in range(100)}
    for card in DECK if form.kind != "choice" else ():
        ranks, suit = names[card[0]], phrases_for(Meaning("suit", card.suit), known)[0]
        names[card] = [*(f"{rank} of {suit}" for rank in ranks), f"{ranks[0]} {suit}"]
    return names


class VoskRecogniser:
    """Hears one utterance as it grows. Once finished, it can hear no more."""

    def __init__(self, model: vosk.Model, form: Form, gain_db: float) -> None:
        self._vosk = vosk.KaldiRecognizer(model, RATE, grammar_for(form))
        self._vosk.SetWords(True)
        self._vosk.SetMaxAlternatives(N_BEST)
        self._gain_db = gain_db
        self._fed: Frames = np.arange(0)

    def suits(self, frames: Frames, gain_db: float) -> bool:
        """Whether it has heard nearly the start of these frames. A segment's edges move a little."""
        differing = np.setxor1d(self._fed, frames[frames <= self._fed.max(initial=-1)])
        return len(differing) < SYLLABLE and abs(gain_db - self._gain_db) < SOFT_DB

    def follow(self, track: Track, frames: Frames) -> None:
        fresh = frames[frames > self._fed.max(initial=-1)]
        self._fed = np.concatenate([self._fed, fresh])
        self._vosk.AcceptWaveform(as_pcm(track.samples(fresh) * 10 ** (self._gain_db / 20)))

    def guess(self) -> list[str]:
        partial: str = json.loads(self._vosk.PartialResult()).get("partial", "")
        return partial.split()

    def finish(self) -> list[Hypothesis]:
        """The n-best list, with times counted from the track's start."""
        alternatives = json.loads(self._vosk.FinalResult()).get("alternatives") or [{"confidence": 0}]
        return [
            Hypothesis(
                alternatives[0]["confidence"] - each["confidence"],
                tuple(
                    Word(word["word"], self._ms(word["start"]), self._ms(word["end"] - 0.001) + FRAME_MS)
                    for word in each.get("result", ())
                ),
            )
            for each in alternatives
        ]

    def _ms(self, seconds: float) -> int:
        return int(self._fed[min(int(seconds * RATE / FRAME), len(self._fed) - 1)]) * FRAME_MS
