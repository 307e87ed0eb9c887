"""Takes the trainer's own voice and chime out of what the microphone hears."""

import time
from collections import deque
from collections.abc import Callable, Sequence
from typing import NamedTuple, Protocol

import numpy as np
from numpy.fft import irfft, rfft

from trainer.voice.audio import BLOCK, RATE, Samples, Source
from trainer.voice.devices.echo_path import EARLIEST, LATEST, TINY, Array, EchoPath, find_delay

REVERBERATION = RATE  # samples after which an echo has died away
CLOCK_SLACK_S = 0.1
SEARCHED_BLOCKS = 16
SEARCH_EVERY = 3 * BLOCK
ROOM_BLOCKS = 8 * RATE // BLOCK
QUIETEST_ROOM = 1e-5  # of full scale

BAND_STARTS = np.array([3, 12, 22, 40, 60, 85, 120, 170])  # in steps of 31 Hz
WINDOW = np.hanning(BLOCK) / np.sqrt(np.mean(np.hanning(BLOCK) ** 2))

# These are ratios of powers.
LOUDEST_ECHO = 100.0  # to what was played
ABOVE_ROOM = 6.0  # a sound, to the room's own
CANCELLED = 0.15  # what is left of a block, to what was heard, when the prediction is good
LEAST_LEFT, MOST_LEFT = 0.02, 0.75  # of an echo, after subtraction
MARGIN = 4.0  # the user's voice, to what is usually left
OPENING = 2.0  # what a sound needs besides, unless the user is already speaking
DISTORTION = 0.02  # what a small speaker spreads into each band, to the whole
FADING = 0.65  # an echo, to that of the block before, in the liveliest room

LEARNING_BLOCKS = 12  # of echo, before a path's predictions are relied on
HOLD_BLOCKS = 6  # for which the user is still let through, so that words keep their ends
MISSING_BLOCKS = 10  # for which a predicted echo may fail to come


class Sound(NamedTuple):
    """Something that the speaker played."""

    began: float  # by `time.perf_counter()`
    samples: Samples

    @property
    def ended(self) -> float:
        return self.began + len(self.samples) / RATE


class Player(Protocol):
    @property
    def played(self) -> Sequence[Sound]: ...


class EchoCanceller:
    """A Source that gives the microphone's blocks, with no delay, and without what the speaker played.

    It subtracts the predicted echo. Unless more is left than an echo could leave, it then gives noise like
    the room's in place of the block. Where there is no echo, as with a headset, blocks pass untouched.
    """

    def __init__(
        self, microphone: Source, speaker: Player, clock: Callable[[], float] = time.perf_counter
    ) -> None:
        self._microphone, self._speaker, self._clock = microphone, speaker, clock
        self._position = 0  # of the end of the latest block
        self._began = -np.inf  # when the microphone did, by the clock
        self._sounds: list[tuple[int, Samples]] = []  # those that may be heard now, and where each starts
        self._heard: deque[Array] = deque([np.zeros(BLOCK)] * SEARCHED_BLOCKS, SEARCHED_BLOCKS)
        self._left = self._heard.copy()  # of the same blocks, after subtraction
        self._room = Room()
        self._limit = EchoLimit()
        self._path: EchoPath | None = None
        self._proven = False  # whether the path has been seen to hold since the speaker last paused
        self._echo_power: Array = np.zeros(len(BAND_STARTS))
        self._left_share: Array = np.full(len(BAND_STARTS), MOST_LEFT)
        self._learnt = self._held = self._missing = 0

    def backlog(self) -> int:
        return self._microphone.backlog()

    def take_trouble(self) -> str | None:
        return self._microphone.take_trouble()

    def read(self) -> Samples | None:
        if (block := self._microphone.read()) is None:
            return None
        self._position += BLOCK
        self._heard.append(block)
        self._place_sounds()
        left, is_echo = self._cancel(block) if self._sounds else (block, False)
        self._left.append(left)
        self._room.take(left)
        return np.asarray(self._room.noise() if is_echo else left, np.float32)

    def _place_sounds(self) -> None:
        began = self._clock() - (self._position + self._microphone.backlog()) / RATE
        if not self._sounds and abs(began - self._began) > CLOCK_SLACK_S:
            self._began = began
        self._sounds = []
        for sound in reversed(self._speaker.played):
            start = round((sound.began - self._began) * RATE)
            if start + len(sound.samples) + LATEST + REVERBERATION < self._position:
                break
            if start + EARLIEST < self._position:
                self._sounds.append((start, sound.samples))

    def _played(self, start: int, stop: int) -> Array:
        played = np.zeros(stop - start)
        for place, samples in self._sounds:
            part = samples[max(0, start - place) : max(0, stop - place)]
            played[max(0, place - start) :][: len(part)] += part
        return played

    def _cancel(self, block: Samples) -> tuple[Array, bool]:
        """What is left of the block, and whether that may be nothing but echo."""
        room = self._room.power()
        left, most = self._subtract(self._path, block, room) if self._path else (block, 0 * room)
        if not self._path or self._learnt < LEARNING_BLOCKS:
            most = most + self._most(block, room)
        excess = (band_powers(left) / (most + ABOVE_ROOM * room)).max()
        is_more = excess > (1 if self._held else OPENING)
        is_loud = (band_powers(block) > ABOVE_ROOM * room).any()
        if is_loud and (is_more or not self._proven) and self._look_again(left):
            return left, True
        self._held = HOLD_BLOCKS if is_more else max(0, self._held - 1)
        return left, not self._held and bool(most.sum() > room.sum() / 10)

    def _most(self, block: Samples, room: Array) -> Array:
        """The most power that an echo could have, with no path known. Zero if it is lost in the room's."""
        most = self._limit(block, self._played(self._position - BLOCK - LATEST, self._position - EARLIEST))
        return np.where(most.sum() > ABOVE_ROOM * room.sum(), 10 * most, 0)

    def _subtract(self, path: EchoPath, block: Samples, room: Array) -> tuple[Array, Array]:
        """What is left of the block, and the most power that the echo could have left in it."""
        echo = path.predict(self._position)
        left = block - echo
        if echo.any():
            path.learn(left)
        self._echo_power = np.maximum(band_powers(echo), FADING * self._echo_power)
        heard_power, echo_power, left_power = (band_powers(each).sum() for each in (block, echo, left))
        is_due = echo_power > max(ABOVE_ROOM * room.sum(), self._echo_power.sum() / 4)
        self._learnt += is_due
        if left_power < CANCELLED * heard_power:
            self._proven, self._missing = True, 0
        elif not echo.any():
            self._proven = False
        elif is_due and heard_power < CANCELLED * echo_power:
            self._missing += 1
        if self._missing > MISSING_BLOCKS:  # as when a headset is plugged in
            self._path, self._limit, self._proven, self._missing = None, EchoLimit(), False, 0
        spread = self._echo_power + DISTORTION * self._echo_power.sum()
        most = MARGIN * spread * (self._left_share if self._proven else MOST_LEFT)
        most += np.add.reduceat(path.uncertainty(), BAND_STARTS)
        if left_power < self._echo_power.sum() and self._echo_power.sum() > ABOVE_ROOM * room.sum():
            is_more = band_powers(left) > self._left_share * spread + ABOVE_ROOM * room
            self._left_share = (self._left_share * np.where(is_more, 1.6, 0.96)).clip(LEAST_LEFT, MOST_LEFT)
        return (left if left_power < 2 * heard_power else block), most

    def _look_again(self, left: Array) -> bool:
        """Looks for an echo that is not being predicted. Returns whether it took one up."""
        heard = np.concatenate(self._heard)
        if self._path and self._path.realign(heard[-2 * BLOCK :], self._position):
            return True
        if (self._proven and self._position % SEARCH_EVERY) or (
            delay := find_delay(heard, self._position, self._played)
        ) is None:
            return False
        sound = self._played(self._position - delay - len(heard), self._position - delay)
        path = EchoPath(self._played, delay, float(heard @ heard / (sound @ sound + TINY)))
        lefts = []
        for age, block in enumerate(self._heard, 1 - SEARCHED_BLOCKS):
            lefts.append(block - path.predict(self._position + age * BLOCK))
            path.learn(lefts[-1])
        if self._path and np.var(lefts[-3:]) > np.var([self._left[-2], self._left[-1], left]) / 2:
            return False
        self._left_share[:], self._learnt = MOST_LEFT, 0
        self._path, self._proven, self._echo_power = path, False, band_powers(heard[-BLOCK:])
        return True


class EchoLimit:
    """Bounds an echo whose path is unknown. At each delay, it is no stronger than what has been heard."""

    def __init__(self) -> None:
        self._gains = np.full(((LATEST - EARLIEST) // BLOCK + 1, len(BAND_STARTS)), LOUDEST_ECHO)
        self._heard: deque[Array] = deque(maxlen=3)
        self._played: Array = np.zeros_like(self._gains)
        self._most: Array = np.zeros(len(BAND_STARTS))

    def __call__(self, block: Samples, played: Array) -> Array:
        """The most power that the echo in this block could have. `played` is all that it could be of."""
        self._heard.append(band_powers(block))
        # An echo falls across blocks, so what was played is set against those on either side too.
        self._gains = np.minimum(self._gains, (np.sum(self._heard, axis=0) + TINY) / (self._played + TINY**2))
        self._played = band_powers(played.reshape(-1, BLOCK))
        self._most = np.maximum((self._gains * self._played).max(axis=0), FADING * self._most)
        return np.asarray(self._most)


class Room:
    """The room's own sound, judged by the quieter of the last few seconds' blocks."""

    def __init__(self) -> None:
        self._blocks: deque[Array] = deque([np.zeros(BLOCK)], ROOM_BLOCKS)
        self._spectrum: Array = np.zeros(BLOCK // 2 + 1)
        self._age = SEARCHED_BLOCKS  # of the spectrum, in blocks
        self._random = np.random.default_rng(0)

    def take(self, block: Array) -> None:
        self._blocks.append(block)
        self._age += 1

    def power(self) -> Array:
        """In each band."""
        if self._age >= SEARCHED_BLOCKS:
            blocks = np.array(self._blocks)
            quiet = blocks[blocks.var(axis=1).argsort()[len(blocks) // 20 : len(blocks) // 5 + 1]]
            self._spectrum = np.mean(np.abs(rfft(quiet * WINDOW)) ** 2, axis=0) + BLOCK * QUIETEST_ROOM**2
            self._age = 0
        return np.add.reduceat(self._spectrum, BAND_STARTS)

    def noise(self) -> Array:
        """A block that sounds like the room."""
        return irfft(np.sqrt(self._spectrum) * np.exp(2j * np.pi * self._random.random(len(self._spectrum))))


def band_powers(blocks: Array) -> Array:
    return np.add.reduceat(np.abs(rfft(blocks * WINDOW)) ** 2, BAND_STARTS, axis=-1)
