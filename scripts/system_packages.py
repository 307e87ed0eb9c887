"""Install Debian's and Ubuntu's packages, with sudo only if one is missing."""

from __future__ import annotations

import os
import shutil
import subprocess
import sys

SOUND = ["libportaudio2", "libasound2-plugins", "espeak-ng", "libatomic1"]


def say(message: str) -> None:
    """On standard error, so that `--json` gives only JSON even on a first run."""
    print(message, file=sys.stderr, flush=True)


def has_apt() -> bool:
    return sys.platform == "linux" and bool(shutil.which("apt-get"))


def is_installed(package: str) -> bool:
    command = ["dpkg-query", "-W", "-f", "${db:Status-Status}\n", package]
    return b"installed" in subprocess.run(command, capture_output=True).stdout.split()


def install(packages: list[str]) -> list[str]:
    """Installs as many as can be had, and returns the rest. Does nothing on a system that has no apt."""
    if not has_apt():
        return []
    missing = [package for package in packages if not is_installed(package)]
    sudo = [] if os.geteuid() == 0 else ["sudo"]
    if not missing or (sudo and not shutil.which("sudo")):
        return missing
    say(f"About to install these system packages, and what they need: {' '.join(missing)}")
    if sudo:
        say("That takes sudo, which may ask for your password.")
        if subprocess.call(["sudo", "true"]):
            return missing

    def apt_get(*arguments: str) -> bool:
        command = [*sudo, "env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq"]
        command += ["-o", "DPkg::Lock::Timeout=300", *arguments]
        return not subprocess.call(command, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL)

    apt_get("update")  # One broken source need not stop the others.
    # --no-remove: nothing of the user's, such as their sound server, makes way for these.
    apt_install = "install", "--yes", "--no-install-recommends", "--no-remove"
    if not apt_get(*apt_install, *missing):
        for package in missing:
            apt_get(*apt_install, package)
    return [package for package in missing if not is_installed(package)]


def how_to_install(packages: list[str]) -> str:
    return f"Run this as root, then try again: apt-get update && apt-get install {' '.join(packages)}"
