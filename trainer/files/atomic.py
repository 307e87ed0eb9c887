"""Write a file whole or not at all."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """Give a binary stream whose content takes the place of `path` once the block ends without an error.

    The folder must exist. A link stays a link, and the file keeps its permissions. On any failure the old
    file is untouched, no draft is left, and the error is raised.
    """
    target = Path(os.path.realpath(path))
    draft = target.with_name(f".trainer-{os.urandom(6).hex()}.part")
    try:
        with draft.open("xb") as stream:
            with suppress(OSError):  # there may be no old file, and some disks keep no permissions
                shutil.copymode(target, draft)
            yield stream
            stream.flush()
            os.fsync(stream.fileno())
        draft.replace(target)
    finally:
        with suppress(OSError):
            draft.unlink()
