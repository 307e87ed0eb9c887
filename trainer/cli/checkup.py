"""Try each part that a spoken drill needs, and say what to change."""

from pathlib import Path

from trainer.cli.downloads import ensure_vosk
from trainer.cli.output import print_lines
from trainer.core.errors import Fault
from trainer.voice.microphone import Microphone, microphone_names


def check_everything(device: str | None, model: Path | None, mute: bool) -> bool:
    try:
        print_lines(f"Speech model: {ensure_vosk(model)}")
        print_lines("Microphones:", *(f"  {name}" for name in microphone_names()))
        with Microphone(device) as microphone:
            print_lines(f"Using: {microphone.name}")
    except Fault as fault:
        print_lines(str(fault))
        return False
    return True
