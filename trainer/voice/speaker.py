"""The trainer's voice. It never raises and never keeps the caller waiting."""

import threading
import time
from collections import deque
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Self

import soxr

from trainer.core.errors import Fault
from trainer.voice.audio import as_pcm
from trainer.voice.echo import Played
from trainer.voice.phrases import Clip, PhraseCache, Synthesiser
from trainer.voice.worker import Worker

OPENING_S = 6.0
OVERRUN_S = 2.0  # how long after a clip should have ended the speaker is given up on
SPEAKER_GONE = "The speaker is not playing. Check that it is plugged in, then start again."


class Speaker:
    """Speaks for the length of a `with` block. Leaving the block cuts it short: to finish, call `wait`."""

    def __init__(self, cache: Path) -> None:
        self.problem: str | None = None
        self.last_played: Played | None = None
        self._cache = PhraseCache(cache / "phrases")
        self._change = threading.Condition()
        self._queue: deque[str] = deque()  # Each stays here until it is playing.
        self._to_prepare: deque[str] = deque()
        self._player: Worker | None = None
        self._playing = self._closed = False
        self._workers = ExitStack()
        self._threads: list[threading.Thread] = []

    def __enter__(self) -> Self:
        self._threads = [threading.Thread(target=job, daemon=True) for job in (self._speak, self._prepare)]
        for thread in self._threads:
            thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._close()
        for thread in self._threads:
            thread.join(1)

    @property
    def busy(self) -> bool:
        """From `say` until the last sample has left the speaker."""
        with self._change:
            return not self._closed and (self._playing or bool(self._queue))

    def say(self, *phrases: str) -> None:
        with self._change:
            if not self._closed:
                self._queue.extend(_speakable(phrases))
                self._change.notify_all()

    def prepare(self, *phrases: str) -> None:
        """Make these ahead of time, when the computer has nothing better to do."""
        with self._change:
            if not self._closed:
                self._to_prepare.extend(_speakable(phrases))
                self._change.notify_all()

    def hush(self) -> None:
        with self._change:
            self._queue.clear()
            if self._player and self._playing:
                self._player.send(b"")
            self._change.notify_all()

    def wait(self) -> None:
        """Until it is no longer busy."""
        with self._change:
            self._change.wait_for(lambda: not self.busy)

    def _close(self) -> None:
        with self._change:
            self._closed = True
            self._change.notify_all()
            workers = self._workers.pop_all()
        workers.close()

    def _keep(self, worker: Worker | Synthesiser) -> None:
        """See that it is stopped, even if the speaker closed while it was starting."""
        with self._change:
            self._workers.callback(worker.stop)
        if self._closed:
            self._close()

    def _speak(self) -> None:
        try:
            self._player = Worker("playback", failure=SPEAKER_GONE)
            self._keep(self._player)
            synthesiser = Synthesiser()
            self._keep(synthesiser)
            self._cache.prune()
            rate = self._player.receive(OPENING_S)
            while sound := self._next():
                clip = self._clip(sound, synthesiser)
                self._play(sound, clip, self._player, rate)
        except Fault as fault:
            if not self._closed:
                self.problem = str(fault)
        finally:
            self._close()

    def _next(self) -> str | None:
        with self._change:
            self._playing = False
            self._change.notify_all()
            self._change.wait_for(lambda: self._queue or self._closed)
            return None if self._closed else self._queue[0]

    def _clip(self, text: str, synthesiser: Synthesiser) -> Clip:
        if not (clip := self._cache.load(text)):
            clip = synthesiser.make(text)
            self._cache.save(text, clip)
        return clip

    def _play(self, sound: str, clip: Clip, player: Worker, rate: int) -> None:
        samples = soxr.resample(clip.samples, clip.rate, rate)
        audio = as_pcm(samples)
        with self._change:
            if not self._queue or self._queue[0] is not sound:  # hushed meanwhile
                return
            self._queue.popleft()
            self._playing = True
            player.send(audio)
        player.receive(len(samples) / rate + OVERRUN_S)
        self.last_played = Played(clip.samples, clip.rate, time.monotonic())

    def _prepare(self) -> None:
        synthesiser = None
        with suppress(Fault):  # If the voice is really broken, the next `say` will find that out.
            while text := self._next_to_prepare():
                if text not in self._cache:
                    if not synthesiser:
                        synthesiser = Synthesiser(unhurried=True)
                        self._keep(synthesiser)
                    self._clip(text, synthesiser)

    def _next_to_prepare(self) -> str | None:
        with self._change:
            self._change.wait_for(lambda: self._to_prepare or self._closed)
            return None if self._closed else self._to_prepare.popleft()


def _speakable(phrases: tuple[str, ...]) -> list[str]:
    return [" ".join(phrase.split()) for phrase in phrases if any(map(str.isalnum, phrase))]
