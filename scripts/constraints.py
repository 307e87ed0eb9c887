"""Check that constraints.txt needs no compiler on any supported system or, with --renew, write it afresh.

Needs uv: pip install uv
"""

import os
import subprocess
import sys
from collections import defaultdict
from itertools import product
from pathlib import Path

from pythons import SUPPORTED

ROOT = Path(__file__).resolve().parent.parent
CONSTRAINTS = ROOT / "constraints.txt"
PLATFORMS = (
    "x86_64-manylinux_2_35",
    "aarch64-manylinux_2_35",
    "aarch64-apple-darwin",
    "x86_64-apple-darwin",
    "x86_64-pc-windows-msvc",
)
OLDEST_MACOS = "13.0"
PURE_PYTHON_WITHOUT_A_WHEEL = "srt"
HEADING = """\
# The versions that ./practise and ./check install. Written by scripts/constraints.py --renew.
# A range stands where Pythons or systems need different releases.
"""


def resolve(platform: str, python: str, *options: str) -> dict[str, str]:
    command = ["uv", "pip", "compile", "pyproject.toml", "--extra=dev", "--quiet", "--no-header"]
    command += ["--no-annotate", "--only-binary=:all:", f"--no-binary={PURE_PYTHON_WITHOUT_A_WHEEL}"]
    command += [f"--python-platform={platform}", f"--python-version={python}", *options]
    environment = {**os.environ, "MACOSX_DEPLOYMENT_TARGET": OLDEST_MACOS}
    result = subprocess.run(command, cwd=ROOT, env=environment, stdout=subprocess.PIPE, text=True)
    if result.returncode:
        sys.exit(f"Python {python} on {platform} cannot be served.")
    print(f"Python {python} on {platform}: no compiler needed")
    return dict(line.split("==") for line in result.stdout.split())


def pin(name: str, versions: set[str]) -> str:
    ordered = sorted(versions, key=lambda version: [int(n) for n in version.split(".") if n.isdigit()])
    return f"{name}=={ordered[0]}\n" if len(ordered) == 1 else f"{name}>={ordered[0]},<={ordered[-1]}\n"


def renew() -> None:
    found = defaultdict(set)
    for platform, python in product(PLATFORMS, SUPPORTED):
        for name, version in resolve(platform, python).items():
            found[name].add(version)
    # pyobjc pins its own hundred frameworks, and certificates should always be the newest.
    names = sorted(name for name in found if not name.startswith(("pyobjc-", "certifi")))
    CONSTRAINTS.write_text(HEADING + "".join(pin(name, found[name]) for name in names), encoding="utf-8")


def check() -> None:
    for platform, python in product(PLATFORMS, SUPPORTED):
        resolve(platform, python, f"--constraint={CONSTRAINTS.name}")


if __name__ == "__main__":
    renew() if "--renew" in sys.argv else check()
