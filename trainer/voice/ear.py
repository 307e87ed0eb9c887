"""Gives a drill the listener's words, timed by the drill's clock and without the trainer's own voice."""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from trainer.answers.forms import Form
from trainer.answers.tokens import Word
from trainer.drills.ports import Hearing
from trainer.voice.audio import BLOCK, RATE, Samples, Source
from trainer.voice.devices.echo import LATEST_ECHO, Played, echo_end
from trainer.voice.devices.recordings import Recording
from trainer.voice.devices.soundcheck import ADVICE
from trainer.voice.listening.listener import Listener, Models
from trainer.voice.listening.track import FRAME, FRAME_MS

LEAD_IN = RATE // 2  # samples from before the clock's start, to show what the room is like
EARLY_MS = 160  # Speech that began sooner than this before the clock is not meant for it.
NEAR_GAP_MS = 200
SYLLABLE_MS, WORD_MS = 125, 300  # the shortest gaps that could hold one
MOST_BEHIND = 10 * RATE  # samples. With more unread, the program was frozen, and skips to the present.
ECHO_BLOCKS = 4 * RATE // BLOCK
ECHO_CHECK_EVERY = 3 * BLOCK


class SourceEar:
    """An Ear on a microphone or one recording. Positions are samples from the source's start."""

    def __init__(self, source: Source, models: Models, live: bool = True) -> None:
        self.live = live
        self.own_voice: Callable[[], Played | None] = lambda: None
        self._source, self._listener = source, Listener(models)
        self._recent: deque[Samples] = deque(maxlen=ECHO_BLOCKS)
        self._position = self._zero = self._from = 0
        self._offset = 0  # of a position from the track's count
        self._echo: tuple[Played, int] | None = None  # what may yet come back, and where it was played
        self._gaps_ms: list[tuple[int, int]] = []  # by the clock: where each loss of sound began and ended

    def start(self, form: Form) -> None:
        self._listener.expect(form)
        self.forget()
        self._zero = self._from

    def forget(self) -> None:
        self._from = self._position + self._source.backlog()
        self._listener.forget(self._listener.track.end)
        self._gaps_ms, self._is_early = [], self._from > 0
        played = self.own_voice()
        ago = played.ended_ago() if played else LATEST_ECHO
        self._echo = (played, self._from - ago) if played and ago < LATEST_ECHO else None

    def pass_over(self) -> None:
        self._listener.pass_over()

    def hear(self) -> Hearing:
        while (block := self._read()) is not None and self._position <= self._from - LEAD_IN:
            pass
        block_began_ms = self._ms(self._position - BLOCK)
        behind = self._source.backlog()
        skipped = (behind - LEAD_IN) // BLOCK if behind > MOST_BEHIND else 0
        for _ in range(skipped):
            block = self._read()
        listener, trouble = self._listener, self._source.take_trouble()
        deaf = trouble == "away"
        if block is None:
            listener.flush()
        else:
            listener.take(block)
            self._offset = self._position - listener.track.end * FRAME
            self._shut_out_echo()
        now_ms = self._ms(self._position)
        if (skipped or deaf or trouble == "dropped") and self._position > self._from:
            trouble = None if self._gaps_ms else trouble
            goes_on = self._gaps_ms and self._gaps_ms[-1][1] == block_began_ms
            self._gaps_ms.append((self._gaps_ms.pop()[0] if goes_on else block_began_ms, now_ms))
        began_ms = (
            None if listener.speaking_from is None else self._clock_ms(listener.speaking_from * FRAME_MS)
        )
        if self._is_early and self._shut_out_early_speech(began_ms):
            return Hearing(now_ms=now_ms, ended=block is None, deaf=deaf)
        words = _doubting_gaps([self._on_clock(word) for word in listener.words], self._gaps_ms)
        guess = tuple(map(self._on_clock, listener.guess))
        return Hearing(words, guess, now_ms, began_ms, block is None, ADVICE.get(trouble or ""), deaf=deaf)

    def _read(self) -> Samples | None:
        block = self._source.read()
        if block is not None:
            self._recent.append(block)
            self._position += BLOCK
        return block

    def _shut_out_echo(self) -> None:
        if not self._echo or self._position < self._from or self._position % ECHO_CHECK_EVERY:
            return
        played, ended = self._echo
        recent = np.concatenate(self._recent)
        first = self._position - len(recent)
        if (end := echo_end(played, ended - first, recent)) is not None:
            self._listener.forget(-((self._offset - first - end) // FRAME))
            self._echo, self._is_early = None, first + end < self._from - EARLY_MS * RATE // 1000
        elif self._position > ended + LATEST_ECHO:
            self._echo = None

    def _shut_out_early_speech(self, began_ms: int | None) -> bool:
        """Drops speech that began before the clock. Returns whether some of it is still going on."""
        listener, too_early_ms = self._listener, self._ms(self._from) - EARLY_MS
        spans = [(self._clock_ms(start * FRAME_MS), end) for start, end in listener.phrases]
        early = [end for start_ms, end in spans if start_ms < too_early_ms]
        if early and (len(early) < len(spans) or began_ms is None):
            listener.forget(early[-1])
        self._is_early = bool(early) or self._position < self._from
        return self._is_early

    def _ms(self, position: int) -> int:
        return max(0, (position - self._zero) * 1000 // RATE)

    def _clock_ms(self, track_ms: int) -> int:
        return track_ms + (self._offset - self._zero) * 1000 // RATE

    def _on_clock(self, word: Word) -> Word:
        return replace(word, start_ms=self._clock_ms(word.start_ms), end_ms=self._clock_ms(word.end_ms))


def _doubting_gaps(words: list[Word], gaps_ms: Sequence[tuple[int, int]]) -> tuple[Word, ...]:
    """Marks as unsure the words that a gap may have cut, and the last before a gap that could hide a word."""
    doubted: set[Word] = set()
    for start, end in gaps_ms:
        reach = NEAR_GAP_MS if end - start >= SYLLABLE_MS else 0
        doubted.update(
            word for word in words if start - reach <= word.end_ms and word.start_ms <= end + reach
        )
        if end - start >= WORD_MS:  # It may have been taken back.
            doubted.update([word for word in words if word.start_ms < start][-1:])
    return tuple(replace(word, sure=False) if word in doubted else word for word in words)


class RecordingsEar:
    """An Ear that hears one file for each question, and carries nothing over from the file before."""

    live = False

    def __init__(self, paths: Sequence[Path], models: Models) -> None:
        self._ears: Iterator[SourceEar] = (SourceEar(Recording(path), models, live=False) for path in paths)

    def start(self, form: Form) -> None:
        self._ear = next(self._ears)
        self._ear.start(form)

    def forget(self) -> None:
        self._ear.forget()

    def pass_over(self) -> None:
        self._ear.pass_over()

    def hear(self) -> Hearing:
        return self._ear.hear()
