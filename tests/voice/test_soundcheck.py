import numpy as np
import pytest

from trainer.voice.audio import RATE
from trainer.voice.devices.soundcheck import SoundCheck, findings


def mains(hertz):
    return lambda count: sum(
        0.03 / n * np.sin(2 * np.pi * n * hertz * np.arange(count) / RATE) for n in (1, 2, 3)
    )


def hiss(level):
    return lambda count: np.random.default_rng(count).normal(0, level, count)


def rumble(count):
    return np.convolve(hiss(0.4)(count), np.ones(60) / 60, "same")


@pytest.mark.parametrize("voice", ["slt", "rms"])
@pytest.mark.parametrize(
    ("gain", "noise", "echo", "expected"),
    [
        (1, hiss(0.001), 0, []),
        (1, np.zeros, 0, []),
        (0.2, hiss(0.0005), 0, []),
        (1, lambda count: np.full(count, 0.05), 0, []),
        (0, np.zeros, 0, ["zeros"]),
        (0, hiss(0.001), 0, ["no-voice"]),
        (0, mains(50), 0, ["no-voice", "hum"]),
        (0.02, hiss(0.00005), 0, ["quiet"]),
        (12, hiss(0.001), 0, ["clipping"]),
        (1, mains(50.1), 0, ["hum"]),
        (1, mains(60), 0, ["hum"]),
        (1, hiss(0.04), 0, ["noisy"]),
        (1, rumble, 0, ["noisy"]),
        (1, hiss(0.001), 0.2, ["echo"]),
    ],
)
def test_each_fault_is_named_and_no_other(speak, voice, gain, noise, echo, expected):
    said = np.pad(speak("three of hearts, queen of diamonds, two of clubs", voice), RATE)
    parts = np.zeros(RATE * 3 // 2), echo * speak("this is the speaker"), gain * said
    check = SoundCheck(*((part + noise(len(part))).clip(-1, 1).astype(np.float32) for part in parts))
    assert findings(check) == expected
