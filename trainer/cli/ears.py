"""The ears, with the user's cache folder and saved microphone, and messages on the terminal."""

from pathlib import Path
from typing import Any

from trainer.cli.folders import cache_folder
from trainer.cli.output import show_progress, warn
from trainer.cli.settings import load_settings
from trainer.voice import load


def start_loading(model: Path | None) -> None:
    load.start_loading(cache_folder(), model)


def microphone_ear(device: str | None, model: Path | None) -> Any:
    wanted = device or load_settings().get("device")
    return load.microphone_ear(wanted, cache_folder(), model, warn, show_progress)


def recorded_ear(folder: Path, model: Path | None) -> Any:
    return load.recorded_ear(folder, cache_folder(), model, warn, show_progress)
