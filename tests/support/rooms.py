"""Synthetic speech and simulated noises, joined into what a microphone might hear."""

import json
import subprocess
import threading
import time
from queue import SimpleQueue

import numpy as np
import soundfile
from audio_rig import synthesise
from conftest import TRAINER

from trainer.voice.audio import RATE

ANSWER = "three of hearts, queen of diamonds, two of clubs, nine of spades"
NAMES = ANSWER.split(", ")
SHOWN = ["3H", "QD", "2C", "9S"]


def hiss(seconds, level=0.001):
    return level * np.random.default_rng(0).normal(size=round(seconds * RATE))


def joined(*parts, voice="rms"):
    """Text is spoken, a number is a pause in seconds, and samples are taken as they are."""

    def sound(part):
        if isinstance(part, str):
            return 0.5 * synthesise(part, voice)
        return part if isinstance(part, np.ndarray) else np.zeros(round(part * RATE))

    return np.concatenate([sound(part) for part in parts])


def in_room(*parts, voice="rms"):
    speech = joined(0.6, *parts, 1.5, voice=voice)
    return speech + hiss(len(speech) / RATE)


def riffle():
    clicks = np.zeros(RATE)
    clicks[np.random.default_rng(1).integers(RATE, size=52)] = 1
    return np.convolve(clicks, hiss(0.01, 0.2) * np.linspace(1, 0, RATE // 100))


def cough():
    seconds = np.arange(RATE // 3) / RATE
    rasp = np.convolve(hiss(1 / 3, 0.1)[: len(seconds)], np.hanning(12), "same")
    return rasp * np.exp(-9 * seconds) * (1 + 0.6 * np.sin(2 * np.pi * 140 * seconds))


def hum(samples):
    seconds = np.arange(len(samples)) / RATE
    return samples + sum(0.03 / n * np.sin(2 * np.pi * 50 * n * seconds) for n in (1, 2, 3, 5, 7))


def recordings(folder, clips):
    folder = folder / "audio"
    folder.mkdir(exist_ok=True)
    for number, clip in enumerate(clips):
        soundfile.write(folder / f"{number:02}.wav", clip.clip(-1, 1), RATE)
    return folder


class Live:
    """The installed command, listening to the sound server, with no keyboard."""

    def __init__(self, *arguments, command=None, **options):
        command = command or [TRAINER, *map(str, arguments), "--voice", "--json"]
        pipes = dict.fromkeys(("stdout", "stderr"), subprocess.PIPE)
        self._process = subprocess.Popen(
            command, stdin=subprocess.DEVNULL, encoding="utf-8", **pipes, **options
        )
        self.pid = self._process.pid
        self._events, self._messages = SimpleQueue(), SimpleQueue()
        for pipe, lines in ((self._process.stdout, self._events), (self._process.stderr, self._messages)):
            threading.Thread(target=self._pass_on, args=(pipe, lines), daemon=True).start()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._process.kill()
        self._process.wait()

    def next(self, name, past=()):
        while (event := json.loads(self._events.get(timeout=60) or "null")) and event["event"] in past:
            pass
        assert event
        assert event["event"] == name, event
        return event

    def has_news(self, within_s):
        deadline = time.monotonic() + within_s
        while self._events.empty() and time.monotonic() < deadline:
            time.sleep(0.002)
        return not self._events.empty()

    def told(self, words):
        while words not in (line := self._messages.get(timeout=60)):
            assert line, f"ended without saying {words!r}"
        return line

    def finish(self):
        return self._process.wait(60)

    @staticmethod
    def _pass_on(pipe, lines):
        with pipe:
            for line in pipe:
                lines.put(line)
        lines.put("")
