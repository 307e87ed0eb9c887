"""Find the Pythons on this computer, and choose the one that suits the trainer best."""

from __future__ import annotations

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

SUPPORTED = ("3.11", "3.12", "3.13", "3.14", "3.15")
RECOMMENDED = "3.13"  # the newest that has every optional part on every system
MAC_FOLDERS = ("/Library/Frameworks/Python.framework/Versions/{}/bin", "/opt/homebrew/bin", "/usr/local/bin")
DESCRIBE = """\
import importlib.util, json, sys, sysconfig
print(json.dumps([
    sys.executable, "%d.%d" % sys.version_info[:2], sysconfig.get_platform(),
    sys.maxsize > 2**32, sys.implementation.name == "cpython" and "t" not in getattr(sys, "abiflags", "")
    and not sysconfig.get_config_var("Py_GIL_DISABLED"), bool(importlib.util.find_spec("ensurepip")),
]))"""


class Python(NamedTuple):
    path: str
    version: str
    platform: str  # as sysconfig names it
    is_64_bit: bool = True
    is_standard: bool = True  # CPython, and not free-threaded
    makes_venvs: bool = True

    @property
    def number(self) -> tuple[int, ...]:
        return tuple(map(int, self.version.split(".")))

    @property
    def has_everything(self) -> bool:
        """Whether pyproject.toml's markers give it the optional packages."""
        return self.number <= ((3, 13) if self.platform.startswith("macosx") else (3, 14))

    @property
    def flaw(self) -> str | None:
        """Why the trainer cannot run on it, if it cannot."""
        if self.number < (3, 11):
            return "is too old"
        if self.platform == "win-arm64":
            return "is for Arm, and the speech recogniser needs the x64 one, which Windows on Arm also runs"
        if not self.is_64_bit:
            return "is for 32 bits"
        return None if self.is_standard else "is not the standard build"


def describe(path: str | Path) -> Python | None:
    """None if it does not run."""
    try:
        command = [str(path), "-c", DESCRIBE]
        reply = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, timeout=60, check=True)
        return Python(*json.loads(reply.stdout))
    except (OSError, ValueError, subprocess.SubprocessError):
        return None


def installed_paths() -> list[str]:
    """Where there seem to be Pythons, the user's usual one first. None of them is run."""
    if sys.platform == "win32":
        found = [shutil.which("python"), *_registered_paths()]
    else:
        found = [shutil.which("python3")]
        for version in reversed(SUPPORTED):
            folders = [folder.format(version) for folder in MAC_FOLDERS if sys.platform == "darwin"]
            found.append(shutil.which(f"python{version}", path=os.pathsep.join(os.get_exec_path() + folders)))
        if sys.platform == "darwin":  # Apple's is too old, and offers to install Xcode when it is run.
            found = [path for path in found if path != "/usr/bin/python3"]
    return list(dict.fromkeys(filter(None, found)))


def _registered_paths() -> list[str]:
    """Those that Windows' `py` knows, which need not be on the PATH."""
    if not shutil.which("py"):
        return []
    listing = subprocess.run(["py", "-0p"], stdin=subprocess.DEVNULL, capture_output=True).stdout
    # By tag, since the listing's paths come in no one encoding.
    tags = re.findall(r"^ *(-\S+)", listing.decode("ascii", "replace"), re.MULTILINE)
    ask = "import json, sys; print(json.dumps(sys.executable))"
    replies = (subprocess.run(["py", tag, "-c", ask], capture_output=True).stdout for tag in tags)
    return [json.loads(reply) for reply in replies if reply]


def choose(pythons: list[Python]) -> Python:
    """The first of those that have the most. Exits, with the cure, if none will do."""
    usable = [python for python in pythons if not python.flaw]
    if not usable:
        flaws = dict.fromkeys(f"The Python {python.version} here {python.flaw}." for python in pythons)
        sys.exit(" ".join(["The trainer needs Python 3.11 or later.", *flaws, how_to_get_python()]))
    return max(usable, key=lambda each: (each.has_everything, each.version in SUPPORTED, each.makes_venvs))


def how_to_get_python() -> str:
    if sys.platform == "linux":
        return f"Install your system's package python{RECOMMENDED}, python3.12 or python3.11, and try again."
    installer = "Windows installer (64-bit)" if sys.platform == "win32" else "macOS installer"
    return f'Get Python {RECOMMENDED}\'s "{installer}" from https://www.python.org/downloads/, and try again.'
