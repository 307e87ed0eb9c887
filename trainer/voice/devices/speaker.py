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
from trainer.voice.devices.echo import Played
from trainer.voice.devices.synthesis import Clip, PhraseCache, Synthesiser
from trainer.voice.workers.worker import OPENING_S, REOPEN_EVERY_S, STALLED_S, Worker

SPEAKER_GONE = "The speaker is not playing. Check that it is plugged in."


class Speaker:
    """Speaks for the length of a `with` block. Leaving the block cuts it short: to finish, call `wait`.

    While `problem` is set, nothing is said. It clears if a speaker that went away comes back.
    """

    def __init__(self, cache: Path) -> None:
        self.problem: str | None = None
        self.last_played: Played | None = None
        self._cache = PhraseCache(cache / "phrases")
        self._change = threading.Condition()
        self._queue: deque[str] = deque()  # Each stays here until it is playing.
        self._to_prepare: deque[str] = deque()
        self._player: Worker | None = None
        self._rate = 0  # the player's, while it is open
        self._playing: Clip | None = None
        self._closed = False
        self._synthesisers = ExitStack()

    def __enter__(self) -> Self:
        jobs = self._keep_player_open, self._speak, self._prepare
        self._threads = [threading.Thread(target=job, daemon=True) for job in jobs]
        for thread in self._threads:
            thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._close()
        for thread in self._threads:
            thread.join(1)

    @property
    def busy(self) -> bool:
        """True from `say` until the last sample has left the speaker."""
        with self._change:
            return not self._closed and bool(self._playing or self._queue)

    def say(self, *phrases: str) -> None:
        with self._change:
            if not self._closed and not self.problem:
                self._queue.extend(_speakable(phrases))
                self._change.notify_all()

    def prepare(self, *phrases: str) -> None:
        """Make these ahead of time, when the computer has nothing better to do."""
        with self._change:
            self._to_prepare.extend(_speakable(phrases))
            self._change.notify_all()

    def hush(self) -> None:
        with self._change:
            self._queue.clear()
            if self._player and self._playing:
                self._player.send(b"")
            self._change.notify_all()

    def wait(self) -> None:
        """Returns once all that was to be said has been played or dropped."""
        with self._change:
            self._change.wait_for(lambda: not self.busy)

    def _close(self, problem: str | None = None) -> None:
        with self._change:
            if not self._closed:
                self._closed, self.problem = True, problem or self.problem
            self._change.notify_all()
            synthesisers = self._synthesisers.pop_all()
        synthesisers.close()
        if self._player:
            self._player.stop()

    def _new_synthesiser(self, unhurried: bool = False) -> Synthesiser:
        """Starts one that will be stopped, even if the speaker closed while it was starting."""
        synthesiser = Synthesiser(unhurried)
        with self._change:
            self._synthesisers.callback(synthesiser.stop)
        if self._closed:
            self._close()
        return synthesiser

    def _keep_player_open(self) -> None:
        has_opened = False
        while True:
            try:
                with self._change:
                    if self._closed:
                        return None
                    self._player = player = Worker("playback", failure=SPEAKER_GONE)
                self._set_state(player.receive(OPENING_S), None)
                has_opened = True
                while True:
                    if player.receive(STALLED_S) == "played":
                        self._finish_clip()
            except Fault as fault:
                if not has_opened:  # Trying for ever would tax a computer that has no speaker.
                    return self._close(str(fault))
                self._set_state(0, SPEAKER_GONE)
            with self._change:
                self._change.wait_for(lambda: self._closed, REOPEN_EVERY_S)

    def _set_state(self, rate: int, problem: str | None) -> None:
        with self._change:
            if not self._closed:
                self._rate, self.problem, self._playing = rate, problem, None
            if problem:
                self._queue.clear()
            self._change.notify_all()

    def _finish_clip(self) -> None:
        with self._change:
            if self._playing:
                self.last_played, self._playing = Played(*self._playing, time.monotonic()), None
            self._change.notify_all()

    def _speak(self) -> None:
        try:
            synthesiser = self._new_synthesiser()
            self._cache.prune()
            while text := self._next():
                self._play(text, self._clip(text, synthesiser))
        except Fault as fault:
            self._close(str(fault))
        finally:
            self._close()

    def _next(self) -> str | None:
        with self._change:
            self._change.wait_for(lambda: self._closed or (self._queue and self._rate and not self._playing))
            return None if self._closed else self._queue[0]

    def _clip(self, text: str, synthesiser: Synthesiser) -> Clip:
        if not (clip := self._cache.load(text)):
            clip = synthesiser.make(text)
            self._cache.save(text, clip)
        return clip

    def _play(self, text: str, clip: Clip) -> None:
        with self._change:
            if self._player and self._queue and self._queue[0] is text:  # unless it was dropped meanwhile
                self._queue.popleft()
                self._playing = clip
                self._player.send(as_pcm(soxr.resample(clip.samples, clip.rate, self._rate)))

    def _prepare(self) -> None:
        synthesiser = None
        with suppress(Fault):  # If the voice is really broken, the next `say` will find that out.
            while text := self._next_to_prepare():
                if text not in self._cache:
                    synthesiser = synthesiser or self._new_synthesiser(unhurried=True)
                    self._clip(text, synthesiser)

    def _next_to_prepare(self) -> str | None:
        with self._change:
            self._change.wait_for(lambda: self._to_prepare or self._closed)
            return None if self._closed else self._to_prepare.popleft()


def _speakable(phrases: tuple[str, ...]) -> list[str]:
    return [" ".join(phrase.split()) for phrase in phrases if any(map(str.isalnum, phrase))]
