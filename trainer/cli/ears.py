"""Get the models and the microphone ready together, so that listening starts as soon as it can."""

from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from trainer.cli.downloads import ensure_second_opinion, ensure_vosk
from trainer.cli.folders import cache_folder
from trainer.cli.settings import load_settings
from trainer.voice.models import installed_vosk, load_vosk

if TYPE_CHECKING:
    import vosk

    from trainer.voice.audio import Source
    from trainer.voice.ear import RecordingsEar, SourceEar
    from trainer.voice.listener import Models
    from trainer.voice.moonshine import Moonshine

_background = ThreadPoolExecutor(1)


@cache
def start_loading(model: Path | None) -> "Future[vosk.Model | None]":
    """None if it has to be downloaded, which waits until there is known to be a microphone."""
    import vosk  # here, since imports in two threads only slow each other

    def load() -> vosk.Model | None:
        folder = installed_vosk(model, cache_folder())
        return load_vosk(folder) if folder else None

    return _background.submit(load)


@contextmanager
def microphone_ear(device: str | None, model: Path | None) -> Iterator["SourceEar"]:
    start_loading(model)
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
    """The second opinion loads while the user looks at the first hand."""
    from trainer.voice.listener import Models

    first = start_loading(model).result() or load_vosk(ensure_vosk(model))
    folder = ensure_second_opinion()
    second = cache(lambda: _background.submit(_load_second_opinion, folder))
    return Models(first, second)


def _load_second_opinion(folder: Path | None) -> "Moonshine | None":
    from trainer.voice.moonshine import Moonshine

    return Moonshine(folder) if folder else None
