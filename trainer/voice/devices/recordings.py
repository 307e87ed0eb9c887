"""Sound files that stand in for the microphone."""

import re
from itertools import zip_longest
from pathlib import Path

import numpy as np
import soundfile
import soxr

from trainer.core.errors import BadInput
from trainer.voice.audio import BLOCK, RATE, Samples
from trainer.voice.devices.conversion import Downmix

SUFFIXES = (".wav", ".flac", ".ogg", ".oga", ".opus")
NOT_SOUND = (".txt", ".csv", ".tsv", ".md", ".json", ".jsonl", ".ini", ".db")  # notes, and Windows' own files
LONGEST_MINUTES = 30
RATES = range(4_000, 384_001)


def recordings_in(folder: Path) -> list[Path]:
    """In name order, with 2 before 10. No possible recording is left out, as the hands would shift."""
    cure = "Give --audio a folder of WAV, FLAC or Ogg files, one for each hand."
    try:
        files = [each for each in folder.expanduser().iterdir() if each.name[0] != "." and not each.is_dir()]
    except OSError as error:
        raise BadInput(f"Cannot read the folder {folder}: {error.strerror}. {cure}") from error
    recordings = sorted((each for each in files if each.suffix.lower() not in NOT_SOUND), key=_natural_order)
    if not recordings:
        raise BadInput(f"There are no recordings in {folder}. {cure}")
    for path, following in zip_longest(recordings, recordings[1:]):
        if path.suffix.lower() not in SUFFIXES:
            raise BadInput(f"{path} is of a kind that cannot be read. Convert it or move it away. {cure}")
        if following and following.stem == path.stem:
            raise BadInput(
                f"{path} and {following.name} seem to be for the same hand. Move one of them away."
            )
    return recordings


def _natural_order(path: Path) -> tuple[list[str | int], str]:
    parts = re.split(r"(\d+)", path.stem.casefold())
    return [int(part) if part.isdecimal() else part for part in parts], path.name


class Recording:
    """A sound file, given block by block. It is read whole first, so a damaged one is never judged."""

    def __init__(self, path: Path) -> None:
        try:
            with path.open("rb") as raw, soundfile.SoundFile(raw.fileno(), closefd=False) as file:
                samples = _converted(file, path)
        except OSError as error:
            raise BadInput(f"Cannot read {path}: {error.strerror}. Check the file, or remove it.") from error
        except soundfile.SoundFileError as error:
            raise BadInput(
                f"{path} is damaged, or is not a recording. Save it again as WAV, FLAC or Ogg, or remove it."
            ) from error
        self._blocks = iter(np.pad(samples, (0, -len(samples) % BLOCK)).reshape(-1, BLOCK))

    def read(self) -> Samples | None:
        return next(self._blocks, None)

    def backlog(self) -> int:
        return 0

    def take_trouble(self) -> str | None:
        return None


def _converted(file: soundfile.SoundFile, path: Path) -> Samples:
    rate = file.samplerate
    if rate not in RATES:
        raise BadInput(
            f"{path} has {rate:,} samples a second. Save it again at a usual rate, such as 44,100."
        )
    if file.frames > LONGEST_MINUTES * 60 * rate:
        raise BadInput(
            f"{path} is over {LONGEST_MINUTES} minutes long, or its end is missing. "
            "Save each answer as a file of its own."
        )
    downmix = Downmix(rate, file.channels)
    resampler = soxr.ResampleStream(rate, RATE, 1)
    parts = []
    while len(frames := file.read(rate, "float32", always_2d=True)):
        parts.append(resampler.resample_chunk(downmix(frames)))
    parts.append(resampler.resample_chunk(np.zeros(0, np.float32), last=True))
    samples: Samples = np.concatenate(parts)
    return samples.clip(-1, 1, out=samples)
