"""How to get a missing part, or leave to use the microphone, on the user's own system."""

import shutil
import sys
from typing import Literal

Part = Literal["voice", "portaudio", "runtime"]

SET_UP_AGAIN = "Delete the trainer's .venv folder and start it again, or install the trainer afresh."
_INSTALL: dict[str, dict[Part, str]] = {
    "win32": {
        "voice": "Add an English voice in Settings, Time & language, Speech.",
        "portaudio": SET_UP_AGAIN,
        "runtime": "Install Microsoft's Visual C++ runtime, from https://aka.ms/vs/17/release/vc_redist.x64.exe",
    },
    "darwin": {
        "voice": "Add an English voice in System Settings, Accessibility, Spoken Content.",
        "portaudio": SET_UP_AGAIN,
        "runtime": SET_UP_AGAIN,
    },
}
_LINUX_PACKAGES: dict[str, dict[Part, str]] = {
    "apt install": {"voice": "espeak-ng", "portaudio": "libportaudio2", "runtime": "libatomic1"},
    "dnf install": {"voice": "espeak-ng", "portaudio": "portaudio", "runtime": "libatomic"},
    "pacman -S": {"voice": "espeak-ng", "portaudio": "portaudio", "runtime": "gcc-libs"},
    "zypper install": {"voice": "espeak-ng", "portaudio": "libportaudio2", "runtime": "libatomic1"},
}
_PERMISSION = {
    "win32": "Windows may be keeping it private: in Settings, Privacy & security, Microphone, turn on "
    '"Microphone access" and "Let desktop apps access your microphone".',
    "darwin": "macOS may be keeping it private: in System Settings, Privacy & Security, Microphone, turn on "
    "your terminal, then quit the terminal and open it again.",
}


def how_to_install(part: Part) -> str:
    """A sentence, to end a message with. "runtime" is the C++ libraries that compiled packages need."""
    if sys.platform in _INSTALL:
        return _INSTALL[sys.platform][part]
    for installer, packages in _LINUX_PACKAGES.items():
        if shutil.which(installer.split()[0]):
            return f"To install it: sudo {installer} {packages[part]}"
    return f"Install your system's package for it, which Debian calls {_LINUX_PACKAGES['apt install'][part]}."


def with_microphone_permission(message: str) -> str:
    """`message`, followed by where the microphone's privacy switch is, if this system has one."""
    return f"{message} {_PERMISSION.get(sys.platform, '')}".rstrip()
