"""Get the models and the microphone ready together, so that listening starts as soon as it can."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from trainer.cli.downloads import ensure_second_opinion, ensure_vosk
from trainer.cli.settings import load_settings

if TYPE_CHECKING:
    from trainer.voice.audio import Source
    from trainer.voice.ear import RecordingsEar, SourceEar
    from trainer.voice.listener import Models
    from trainer.voice.moonshine import Moonshine

T = TypeVar("T")


@contextmanager
def microphone_ear(device: str | None, model: Path | None) -> Iterator["SourceEar"]:
    from trainer.voice.microphone import Microphone

    with Microphone(device or load_settings().get("device")) as microphone:
        yield ear_on(microphone, model)


def ear_on(source: "Source", model: Path | None) -> "SourceEar":
    from trainer.voice.ear import SourceEar

    return SourceEar(source, _models(model))


def recorded_ear(folder: Path, model: Path | None) -> "RecordingsEar":
    from trainer.voice.ear import RecordingsEar
    from trainer.voice.recordings import recordings_in

    return RecordingsEar(recordings_in(folder), _models(model))


def _models(model: Path | None) -> "Models":
    from trainer.voice.listener import Models
    from trainer.voice.recogniser import load_vosk

    first = load_vosk(ensure_vosk(model))
    folder = ensure_second_opinion()
    return Models(first, cache(lambda: _load_second_opinion(folder)))


def _load_second_opinion(folder: Path | None) -> "Moonshine | None":
    from trainer.voice.moonshine import Moonshine

    return Moonshine(folder) if folder else None
