"""Downloads that are checked, and installed whole or not at all. Each Fault reads "cause. Cure"."""

import logging
import shutil
import tempfile
import time
import zipfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from urllib.parse import urlsplit

import pooch

from trainer.core.errors import Fault
from trainer.voice.models import Download, Progress

CONNECT_S = 3.0
STALLED_S = 20.0
ABANDONED_S = 120.0
STAGING = ".download-"


class _Meter:
    """The progress bar that pooch expects."""

    def __init__(self, size: int, progress: Progress) -> None:
        self._size, self._progress, self._done = size, progress, 0
        self._finished = False

    def update(self, count: int) -> None:
        if not self._finished:
            self._done += count
            self._progress(min(self._done, self._size), self._size)

    def reset(self) -> None:
        self._finished = True

    close = reset


def fetch(download: Download, addresses: list[str], folder: Path, progress: Progress) -> Path:
    """From the first address that gives the right file."""
    pooch.get_logger().setLevel(logging.ERROR)
    causes = []
    for address in addresses:
        host = urlsplit(address).hostname or address
        downloader = pooch.HTTPDownloader(
            _Meter(download.size, progress), chunk_size=1 << 16, timeout=(CONNECT_S, STALLED_S)
        )
        try:
            url, checksum = f"{address}/{download.path}", f"sha256:{download.sha256}"
            return Path(pooch.retrieve(url, checksum, download.name, folder, downloader=downloader))
        except OSError as error:
            if error.errno:  # The network's errors come wrapped, with no number: this is the disk.
                raise
            response = getattr(error, "response", None)
            refused = f"answered with error {response.status_code}" if response is not None else ""
            causes.append(f"{host} {refused or 'could not be reached, or broke off'}")
        except ValueError:
            causes.append(f"{host} sent a damaged file")
    raise Fault(f"{'; '.join(causes)}. Check the internet connection and try again")


def unzip(archive: Path, folder: Path) -> None:
    with zipfile.ZipFile(archive) as contents:
        contents.extractall(folder)


@contextmanager
def installing(folder: Path, is_whole: Callable[[Path], bool]) -> Iterator[Path]:
    """Gives a path to fill, in a scratch folder, which then takes the place of `folder` in one step."""
    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        _clear_abandoned(folder.parent)
        with tempfile.TemporaryDirectory(prefix=STAGING, dir=folder.parent) as scratch:
            staging = Path(scratch, folder.name)
            yield staging
            if not is_whole(folder):  # Another drill may have got there first.
                with suppress(FileNotFoundError):
                    folder.rename(Path(scratch, "damaged"))
                staging.rename(folder)
    except OSError as error:
        if not is_whole(folder):
            raise Fault(
                f"cannot write to {folder.parent} ({error.strerror}). "
                "Make room there or check its permissions, and try again"
            ) from error


def _clear_abandoned(parent: Path) -> None:
    """What a killed download left behind."""
    for scratch in parent.glob(f"{STAGING}*"):
        with suppress(OSError):
            written = max(each.stat().st_mtime for each in (scratch, *scratch.rglob("*")))
            if time.time() - written > ABANDONED_S:
                shutil.rmtree(scratch)
