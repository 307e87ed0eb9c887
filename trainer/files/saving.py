"""Write a file that the user named: all of it or none, and never over something of theirs."""

import os
from codecs import BOM_UTF8
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from io import TextIOWrapper
from pathlib import Path
from typing import TextIO

from trainer.core.errors import BadInput, Fault
from trainer.files.atomic import replacing


@contextmanager
def saving(path: Path, suffixes: Sequence[str], signature: str, force: bool) -> Iterator[TextIO]:
    """Give a text stream for `path`. Without `force`, any old file there must start with `signature`."""
    if path.suffix.lower() not in suffixes:
        example = (path.stem or "progress") + suffixes[0]
        raise BadInput(f"Give a file name that ends in {suffixes[0]}, such as {example}, not {path}.")
    target = Path(os.path.realpath(path.expanduser()))
    try:
        if not target.parent.is_dir():
            raise BadInput(f"There is no folder called {path.parent}. Make it, or choose another.")
        if target.exists():
            _check_replaceable(path, target, signature.encode(), force)
        with replacing(target) as stream:
            text = TextIOWrapper(stream, encoding="utf-8", errors="replace", newline="")
            yield text
            text.detach()
    except OSError as error:
        raise Fault(
            f"Could not write {path}: {error.strerror}. Close it if it is open, free some space, "
            "or choose another place."
        ) from error


def _check_replaceable(path: Path, target: Path, signature: bytes, force: bool) -> None:
    if not target.is_file():
        raise BadInput(f"{path} is not an ordinary file. Choose another name.")
    with target.open("rb") as existing:
        start = existing.read(len(BOM_UTF8 + signature))
    if start and not force and not start.removeprefix(BOM_UTF8).startswith(signature):
        raise BadInput(
            f"{path} already holds something else. Choose another name, or add --force to replace it."
        )
