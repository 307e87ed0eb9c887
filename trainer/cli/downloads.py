"""Getting the speech models, with a progress bar the first time."""

import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import cache
from pathlib import Path

from trainer.cli.folders import cache_folder
from trainer.cli.output import warn
from trainer.core.errors import Fault
from trainer.voice.models import Progress, fetch_second_opinion, vosk_folder


def ensure_vosk(chosen: Path | None) -> Path:
    with _progress_bar("speech model") as progress:
        return vosk_folder(chosen, cache_folder(), progress)


def ensure_second_opinion() -> Path | None:
    """None if it cannot be had: drills work without it."""
    try:
        with _progress_bar("second-opinion model") as progress:
            return fetch_second_opinion(cache_folder(), progress)
    except Fault as fault:
        _warn_once(f"{fault} Until then, you may be asked to repeat yourself more often.")
        return None


_warn_once = cache(warn)


@contextmanager
def _progress_bar(what: str) -> Iterator[Progress]:
    """Shows nothing unless a download begins."""
    with ExitStack() as stack:

        @cache
        def begin(total: int) -> Progress:
            warn(f"Downloading the {what} ({total / 1e6:.0f} MB). This happens only once.")
            return stack.enter_context(_bar()) if sys.stderr.isatty() else lambda done, total: None

        yield lambda done, total: begin(total)(done, total)


@contextmanager
def _bar() -> Iterator[Progress]:
    from rich import progress
    from rich.console import Console

    columns = progress.BarColumn(), progress.DownloadColumn(), progress.TimeRemainingColumn(compact=True)
    with progress.Progress(
        *columns, console=Console(stderr=True), transient=True, redirect_stdout=False
    ) as bar:
        task = bar.add_task("")
        yield lambda done, total: bar.update(task, completed=done, total=total)
