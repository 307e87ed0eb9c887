"""A live microphone, as a stream of blocks whose count keeps time with the clock."""

import threading
import time
from collections import deque
from typing import Self

import numpy as np

from trainer.core.errors import Fault
from trainer.voice.audio import BLOCK, RATE, Samples
from trainer.voice.conversion import Downmix, Resampler
from trainer.voice.timeline import Timeline
from trainer.voice.worker import Worker

OPENING_S = 6.0  # A Bluetooth headset can take two seconds to start.
STALLED_S = 2.0
KEPT_BLOCKS = 60 * RATE // BLOCK  # Anything left unread for longer turns to silence.
FIRST_ZEROS_BLOCKS = 3 * RATE // BLOCK
LATER_ZEROS_BLOCKS = 15 * RATE // BLOCK  # Some headsets give zeros whenever the user is quiet.

NO_SOUND = "No sound is coming from the microphone. Check that it is plugged in, then start again."


def microphone_names() -> list[str]:
    """What `device` can be part of."""
    worker = Worker("names", failure="The sound system is not answering. Restart it, or the computer.")
    try:
        return list(worker.receive(OPENING_S))
    finally:
        worker.stop()


class Microphone:
    """A Source, open for the length of a `with` block. `device` is part of a name."""

    def __init__(self, device: str | None = None) -> None:
        self.name = device or "default"
        self._device = device
        self._arrival = threading.Condition()
        self._blocks: deque[tuple[Samples, bool]] = deque(maxlen=KEPT_BLOCKS)  # with "was any of it lost?"
        self._captured = self._read = 0  # blocks
        self._lost_until = 0.0  # blocks
        self._zeros_left = FIRST_ZEROS_BLOCKS
        self._trouble: str | None = None
        self._fault: Fault | None = None
        self._closed = False

    def __enter__(self) -> Self:
        """Returns once audio is really arriving."""
        self._worker = Worker("capture", failure=NO_SOUND)
        try:
            self._worker.send(self._device)
            self.name, self._rate, self._channels = self._worker.receive(OPENING_S)
            self._downmix = Downmix(self._rate, self._channels)
            self._resample = Resampler(self._rate)
            arrived, _, audio = self._worker.receive(OPENING_S)
        except BaseException:
            self._worker.stop()
            raise
        first = self._mono(audio)
        self._timeline = Timeline(self._rate, began=arrived - len(first) / self._rate)
        self._placed = 0  # samples at the device's rate
        self._take(first, arrived, overflowed=False)
        threading.Thread(target=self._collect, daemon=True).start()
        return self

    def __exit__(self, *_: object) -> None:
        with self._arrival:
            self._closed = True
            self._arrival.notify_all()
        self._worker.stop()

    def read(self) -> Samples | None:
        """None once closed. Raises Fault if the microphone has gone, after all that it did capture."""
        with self._arrival:
            self._arrival.wait_for(lambda: self._blocks or self._fault or self._closed)
            if self._closed:
                return None
            if self._fault and not self._blocks:
                raise self._fault
            forgotten = self._captured - self._read > len(self._blocks)
            block, lost = (np.zeros(BLOCK, np.float32), True) if forgotten else self._blocks.popleft()
            self._read += 1
        if lost:
            self._trouble = "dropped"
        else:
            self._zeros_left = LATER_ZEROS_BLOCKS if block.any() else self._zeros_left - 1
            if self._zeros_left == 0:
                self._trouble = self._trouble or "zeros"
        return block

    def backlog(self) -> int:
        """Includes the audio that is still on its way from the device."""
        by_the_clock = round((time.perf_counter() - self._timeline.began) * RATE)
        return max(by_the_clock, self._captured * BLOCK) - self._read * BLOCK

    def take_trouble(self) -> str | None:
        """Each gap is reported as it is read, and each long run of zeros once."""
        trouble, self._trouble = self._trouble, None
        return trouble

    def _collect(self) -> None:
        fault = Fault(NO_SOUND)
        try:
            while True:
                arrived, overflowed, audio = self._worker.receive(STALLED_S)
                self._take(self._mono(audio), arrived, overflowed)
        except Fault as error:
            fault = error
        finally:
            with self._arrival:
                self._fault = fault
                self._arrival.notify_all()

    def _mono(self, audio: bytes) -> Samples:
        return self._downmix(np.frombuffer(audio, np.float32).reshape(-1, self._channels))

    def _take(self, samples: Samples, arrived: float, overflowed: bool) -> None:
        lost, packets = self._timeline.place(samples, arrived, overflowed)
        if lost is not None:
            self._lost_until = (self._placed + lost) / self._rate * RATE / BLOCK
            for done in range(0, lost, self._rate):
                self._add(np.zeros(min(self._rate, lost - done), np.float32))
        for packet in packets:
            self._add(packet)

    def _add(self, samples: Samples) -> None:
        self._placed += len(samples)
        for block in self._resample(samples):
            with self._arrival:
                self._blocks.append((block, self._captured < self._lost_until))
                self._captured += 1
                self._arrival.notify_all()
