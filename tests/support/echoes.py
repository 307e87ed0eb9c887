"""A simulated speaker, room and microphone, for the echo canceller. No clock runs."""

import json

import numpy as np
import soxr
import vosk

from trainer.voice.audio import BLOCK, RATE, as_pcm
from trainer.voice.devices.echo import EchoCanceller, Sound


def level(samples):
    return np.sqrt(np.mean(np.square(samples)))


def reverberated(samples, seconds, seed=0):
    """As heard across a room that rings for this long, with as much reflected sound as direct."""
    if not seconds:
        return samples
    moments = np.arange(round(seconds * RATE)) / RATE
    response = np.random.default_rng(seed).normal(size=len(moments)) * 1000 ** (-moments / seconds)
    response[:40] = 0
    response /= np.linalg.norm(response)
    response[0] = 1
    size = len(samples) + len(response)
    return np.fft.irfft(np.fft.rfft(samples, size) * np.fft.rfft(response / np.sqrt(2), size))[: len(samples)]


class Scene:
    """Both the microphone and the speaker. Times are in seconds."""

    def __init__(self, seconds, noise=0.001, seed=0):
        self.heard = noise * np.random.default_rng(seed).normal(size=round(seconds * RATE) // BLOCK * BLOCK)
        self._sounds, self._position = [], 0

    def play(self, at, samples, gain=1.0, delay=0.1, ringing=0.0, drift=0.0, overdrive=0.0, room=0):
        """The trainer plays this, and its echo is heard."""
        self._sounds.append(Sound(at, samples))
        echo = np.tanh(overdrive * samples) / overdrive if overdrive else samples
        echo = reverberated(np.pad(echo, (0, RATE)), ringing, room)
        if drift:
            echo = soxr.resample(echo, RATE, RATE * (1 + drift))
        self.say(at * (1 + drift) + delay, gain * echo)

    def say(self, at, samples):
        stretch = self.heard[round(at * RATE) :][: len(samples)]
        stretch += samples[: len(stretch)]

    def cancelled(self):
        """All that the canceller gives."""
        self.heard, self._position = self.heard.clip(-1, 1).astype(np.float32), 0
        canceller = EchoCanceller(self, self, lambda: self._position / RATE)
        return np.concatenate([canceller.read() for _ in range(len(self.heard) // BLOCK)])

    @property
    def played(self):
        return [sound for sound in self._sounds if sound.began <= self._position / RATE]

    def read(self):
        self._position += BLOCK
        return self.heard[self._position - BLOCK : self._position]

    def backlog(self):
        return 0


def words_in(samples, model, vocabulary, noise):
    """What Vosk hears, when listening out for these words. It finds some in any hiss, which are left out."""
    recogniser = vosk.KaldiRecognizer(model, RATE, json.dumps([*vocabulary, "[unk]"]))
    recogniser.SetWords(True)
    parts = np.array_split(samples, 40)
    results = [recogniser.Result() for part in parts if recogniser.AcceptWaveform(as_pcm(part))]
    words = [
        word for each in (*results, recogniser.FinalResult()) for word in json.loads(each).get("result", ())
    ]
    stretches = (samples[round(word["start"] * RATE) : round(word["end"] * RATE)] for word in words)
    return [
        word["word"]
        for word, stretch in zip(words, stretches, strict=True)
        if np.median(np.abs(stretch)) > noise
    ]
