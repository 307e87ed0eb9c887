"""Keeping a microphone's count of samples true to the clock on the wall."""

import numpy as np

from trainer.voice.audio import Samples

LATE_S = 0.08  # later than this, audio is either held up or lost
CATCH_UP_S = 0.06  # held-up audio comes in a rush, which is over if it gains nothing for this long
DRIFT = 0.002  # how much slower than the computer's clock a sound card's may run


class Timeline:
    """Tells audio that is merely late from audio that is lost. Drivers don't always say, nor how much."""

    def __init__(self, rate: int, began: float) -> None:
        self.began = began  # when the first sample was captured, judged by the promptest arrivals
        self._rate = rate
        self._count = 0
        self._held: list[Samples] = []
        self._overflowed = False
        self._least_late = 0.0
        self._gained_at = 0.0

    def place(self, samples: Samples, arrived: float, overflowed: bool) -> tuple[int | None, list[Samples]]:
        """How many samples were lost, if any were, and the audio that comes after the gap."""
        self._count += len(samples)
        late = arrived - self.began - self._count / self._rate
        self.began += min(late, DRIFT * len(samples) / self._rate)
        self._overflowed |= overflowed
        if late < LATE_S and not self._overflowed:
            return None, self._release(samples)
        if not self._held or late < self._least_late - 0.005:
            self._least_late, self._gained_at = late, arrived
        if arrived - self._gained_at < CATCH_UP_S:
            self._held.append(samples)
            return None, []
        lost = int(np.rint(max(0, self._least_late) * self._rate))
        self._count += lost
        return lost, self._release(samples)

    def _release(self, samples: Samples) -> list[Samples]:
        released, self._held, self._overflowed = [*self._held, samples], [], False
        return released
