from typing import Any

from trainer.core.errors import Fault


def load_sounddevice() -> Any:
    try:
        import sounddevice
    except OSError as error:
        raise Fault(
            "The sound library PortAudio is missing. On Debian or Ubuntu: sudo apt install libportaudio2"
        ) from error
    return sounddevice
