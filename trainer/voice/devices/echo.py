"""Find the trainer's own voice in what the microphone heard."""

import time
from typing import NamedTuple

import numpy as np
import soxr

from trainer.voice.audio import RATE, Samples

LATEST_ECHO = RATE  # samples: wireless speakers are slow
EARLIEST_ECHO = -RATE // 4  # When a clip ended is known only roughly, and a key may have cut it short.
MATCHED_S = 2
BAND_HZ = (200, 4000)
STANDS_OUT = 10.0  # times the usual match at other delays
ECHO_TAIL = RATE // 50


class Sound(NamedTuple):
    """Something that the speaker played."""

    began: float  # by `time.perf_counter()`
    samples: Samples

    @property
    def ended(self) -> float:
        return self.began + len(self.samples) / RATE


class Played(NamedTuple):
    samples: Samples
    rate: int
    ended: float  # `time.monotonic()`

    def ended_ago(self) -> int:
        return round((time.monotonic() - self.ended) * RATE)


def echo_end(played: Played, ended: int, heard: Samples) -> int | None:
    """Where its echo ends in `heard`, perhaps beyond it, given where the speaker said that it ended."""
    sound = soxr.resample(played.samples[-MATCHED_S * played.rate :], played.rate, RATE)
    size = 1 << (len(heard) + len(sound) + LATEST_ECHO).bit_length()
    cross = np.fft.rfft(heard, size) * np.fft.rfft(sound, size).conj()
    hertz = np.fft.rfftfreq(size, 1 / RATE)
    # Comparing phases alone leaves one sharp peak, whatever the speaker and the room do to the tone.
    phases = cross / (np.abs(cross) + 1e-9) * ((hertz > BAND_HZ[0]) & (hertz < BAND_HZ[1]))
    delays = np.arange(EARLIEST_ECHO, LATEST_ECHO)
    match = np.abs(np.fft.irfft(phases, size)).take(ended - len(sound) + delays, mode="wrap")
    if match.max() <= STANDS_OUT * np.sqrt(np.mean(match**2)):
        return None
    return ended + int(delays[match.argmax()]) + ECHO_TAIL
