"""The checkout's own Python environment, `.venv`: making it, filling it and knowing when it is up to date."""

from __future__ import annotations

import json
import os
import re
import shutil
import subprocess
import sys
import zlib
from pathlib import Path

import pythons
import system_packages
from system_packages import say

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PROGRAMS = VENV / ("Scripts" if sys.platform == "win32" else "bin")
PYTHON = PROGRAMS / ("python.exe" if sys.platform == "win32" else "python")
SECOND_OPINION = "onnxruntime"
# What pip says, and what it means. With no connection it also finds no version, so that comes last.
PIP_FAILURES = {
    r"No space left|not enough space|Disk quota": "The disk is full. Make room, and try again.",
    r"Long Path|WinError 206": "This folder's path is too long. Move it nearer the top of the disk.",
    r"Permission denied|WinError (5|32)\b": "A file is locked. Close any other trainer, and try again.",
    r"SSLError|CERTIFICATE_VERIFY": "A secure connection was refused. Check the computer's date, and any "
    "proxy or antivirus program, or try another network.",
    r"Connection ?(Error|broken|reset)|ProxyError|timed out|Could not fetch": "The download failed. Check "
    "the internet connection, and try again.",
    r"No matching distribution|ResolutionImpossible|Failed (building wheel|to build)": "One of them is not "
    f"made for this Python on this system. {pythons.how_to_get_python()}",
}


def is_set_up(purpose: str) -> bool:
    """Whether `mark_set_up` has been called, and nothing that matters has changed since."""
    try:
        mark = json.loads((VENV / f"set-up-{purpose}").read_bytes())
        no_better_python = mark["pythons"] is None or mark["pythons"] == pythons.installed_paths()
        same_choice = os.environ.get("TRAINER_PYTHON") in (None, mark.get("named"))
        return bool(mark["fingerprint"] == _fingerprint() and no_better_python and same_choice)
    except (OSError, ValueError, TypeError):
        return False


def mark_set_up(purpose: str) -> None:
    named = os.environ.get("TRAINER_PYTHON")
    others = None if named or _has(SECOND_OPINION) else pythons.installed_paths()
    mark = {"fingerprint": _fingerprint(), "pythons": others, "named": named}
    (VENV / f"set-up-{purpose}").write_text(json.dumps(mark))


def _fingerprint() -> list[object]:
    lists = b"".join((ROOT / name).read_bytes() for name in ("pyproject.toml", "constraints.txt"))
    home = re.findall(r"^home = (.*)", (VENV / "pyvenv.cfg").read_text(encoding="utf-8"), re.MULTILINE)
    is_there = PYTHON.exists() and all(any(Path(folder).glob("python*")) for folder in home)
    return [str(ROOT), os.path.realpath(PYTHON), is_there, zlib.crc32(lists), system_packages.SOUND]


def set_up(requirement: str, packages: list[str]) -> list[str]:
    """Installs the system's packages, then Python's. Returns any of the former that could not be had."""
    if not os.access(ROOT, os.W_OK):
        sys.exit(f"You may not write to {ROOT}. Copy it to a folder of your own, and try again there.")
    present = _working_python()
    python = _best_python(present)
    venv_package = [] if python.makes_venvs else [f"python{python.version}-venv"]
    missing = system_packages.install(venv_package + packages)
    if set(venv_package) & set(missing):
        sys.exit(f"Python needs {venv_package[0]}. {system_packages.how_to_install(missing)}")
    say(f"About to install the trainer's Python packages into {VENV} (this takes a minute or two).")
    if python is not present and subprocess.call(
        [python.path, "-m", "venv", "--clear", VENV], stdout=sys.stderr
    ):
        sys.exit(f"{VENV} could not be made: see the message above.")
    (VENV / "made-in").write_text(f"{ROOT}\n", encoding="utf-8")
    if complaint := _pip_install("--prefer-binary", "--use-pep517", "--editable", requirement):
        sys.exit(f"{complaint}\nThe packages could not be installed. {explain(complaint)}")
    if not _has(SECOND_OPINION):  # Markers cannot tell macOS 14, which has it, from macOS 13.
        _pip_install("--only-binary=:all:", SECOND_OPINION)
    return missing


def explain(complaint: str) -> str:
    """The cause of pip's failure, and its cure."""
    causes = (cause for pattern, cause in PIP_FAILURES.items() if re.search(pattern, complaint))
    return next(causes, "The message above says why.")


def _working_python() -> pythons.Python | None:
    """The environment's own, unless its folder has been moved or its Python upgraded."""
    made_in = VENV / "made-in"
    moved = made_in.exists() and made_in.read_text(encoding="utf-8") != f"{ROOT}\n"
    python = None if moved or not _has("pip") else pythons.describe(PYTHON)
    return None if python and python.flaw else python


def _best_python(present: pythons.Python | None) -> pythons.Python:
    """The environment's own is kept unless another has more, or TRAINER_PYTHON names another version."""
    if named := os.environ.get("TRAINER_PYTHON"):
        python = pythons.describe(shutil.which(named) or named) or sys.exit(
            f"TRAINER_PYTHON, {named}, does not run."
        )
        return present if present and present.version == python.version else pythons.choose([python])
    if present and present.has_everything:
        return present
    paths = [*pythons.installed_paths(), *([sys.executable] if sys.prefix == sys.base_prefix else [])]
    found = [pythons.describe(path) for path in dict.fromkeys(paths) if VENV not in Path(path).parents]
    return pythons.choose([python for python in (present, *found) if python])


def _has(package: str) -> bool:
    find = f"import importlib.util, sys; sys.exit(not importlib.util.find_spec('{package}'))"
    return PYTHON.exists() and not subprocess.run([PYTHON, "-c", find], capture_output=True).returncode


def _pip_install(*arguments: str) -> str:
    """Returns pip's complaint if it fails, and else nothing."""
    command = [PYTHON, "-X", "utf8", "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    result = subprocess.run(
        [*command, "--constraint", "constraints.txt", *arguments],
        cwd=ROOT,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
        errors="replace",
    )
    return (
        (result.stderr.strip() or f"pip ended with status {result.returncode}.") if result.returncode else ""
    )
