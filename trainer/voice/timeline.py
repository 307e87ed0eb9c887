"""Keeping a microphone's count of samples true to the clock on the wall."""

from trainer.voice.audio import Samples

LATE_S = 0.08  # later than this, audio is either held up or lost
GAIN_S = 0.005
JITTER_S = 0.02
STEADY_S = 0.1
LONGEST_HOLD_S = 1.0
DRIFT = 0.002  # how much slower than the computer's clock a sound card's may run


class Timeline:
    """Tells audio that is merely late from audio that is lost. Drivers don't always say, nor how much.

    Audio that was held up comes in a rush and catches up. After a loss, it stays steadily behind.
    """

    def __init__(self, rate: int, began: float) -> None:
        self.began = began  # when the first sample was captured, judged by the promptest arrivals
        self._rate = rate
        self._count = 0
        self._held: list[Samples] = []
        self._overflowed = False
        self._least_late = 0.0
        self._since_gain_s = self._steady_s = 0.0

    def place(self, samples: Samples, arrived: float, overflowed: bool) -> tuple[int | None, list[Samples]]:
        """How many samples were lost, if any were, and the audio that comes after the gap."""
        self._count += len(samples)
        length = len(samples) / self._rate
        late = arrived - self.began - self._count / self._rate
        self._overflowed |= overflowed
        if late < LATE_S and not self._overflowed:
            self.began += min(late, DRIFT * length)
            return None, self._release(samples)
        if not self._held or late < self._least_late - GAIN_S:
            self._least_late, self._since_gain_s, self._steady_s = late, 0.0, 0.0
        self._since_gain_s += length
        self._steady_s += length if late < self._least_late + JITTER_S else 0
        if self._steady_s < STEADY_S and self._since_gain_s < LONGEST_HOLD_S:
            self._held.append(samples)
            return None, []
        lost = round(max(0, self._least_late) * self._rate)
        self._count += lost
        return lost, self._release(samples)

    def _release(self, samples: Samples) -> list[Samples]:
        released, self._held, self._overflowed = [*self._held, samples], [], False
        return released
