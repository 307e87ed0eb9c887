"""Vosk, fed the user's phrases with the pauses between them cut short."""

import json
from collections.abc import Iterable
from typing import Any

import numpy as np
import vosk
from numpy.typing import NDArray

from trainer.voice.audio import RATE, as_pcm
from trainer.voice.listening.agreement import Heard
from trainer.voice.listening.foreground import Scene
from trainer.voice.listening.track import FRAME, Track

FRAMES_A_FEED = 12
SHIFTED_FRAMES = 8  # A phrase's edges move a little as more is learnt of the room.

Tape = NDArray[np.int64]
"""The numbers of the frames that a recogniser is to hear, in order."""


def tape_of(scene: Scene, within: range) -> Tape:
    spans = [np.arange(start - scene.margin, end + scene.margin) for start, end in scene.phrases]
    frames = np.unique(np.concatenate([np.arange(0), *spans]))
    return frames[(frames >= within.start) & (frames < within.stop)]


class Recogniser:
    """Hears one tape, as it grows. Once finished, it can hear no more."""

    def __init__(self, model: vosk.Model, grammar: str, gain: float) -> None:
        self._vosk = vosk.KaldiRecognizer(model, RATE, grammar)
        self._vosk.SetWords(True)
        self._gain = gain
        self._fed: Tape = np.arange(0)
        self._results: list[dict[str, Any]] = []

    def suits(self, tape: Tape, gain: float) -> bool:
        """Whether what it has been fed is near enough the start of this tape."""
        if not len(self._fed):
            return True
        differing = np.setxor1d(self._fed, tape[tape <= self._fed[-1]])
        return len(differing) <= SHIFTED_FRAMES and 1 / 4 < gain / self._gain < 4

    def follow(self, track: Track, tape: Tape) -> None:
        fresh = tape[tape > self._fed[-1]] if len(self._fed) else tape
        self._fed = np.concatenate([self._fed, fresh])
        for first in range(0, len(fresh), FRAMES_A_FEED):
            samples = track.samples(fresh[first : first + FRAMES_A_FEED])
            if self._vosk.AcceptWaveform(as_pcm(samples * self._gain)):
                self._results += json.loads(self._vosk.Result()).get("result", [])

    def guess(self) -> list[str]:
        partial: str = json.loads(self._vosk.PartialResult()).get("partial", "")
        return [*(each["word"] for each in self._results), *partial.split()]

    def finish(self) -> list[Heard]:
        results = self._results + json.loads(self._vosk.FinalResult()).get("result", [])
        return [
            Heard(each["word"], *self._frames((each["start"], each["end"] - 0.001)), each["conf"])
            for each in results
        ]

    def _frames(self, seconds: Iterable[float]) -> tuple[int, int]:
        first, last = (self._fed[min(int(each * RATE / FRAME), len(self._fed) - 1)] for each in seconds)
        return int(first), int(last) + 1
