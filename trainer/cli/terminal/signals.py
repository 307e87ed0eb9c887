"""Keep the terminal in order when the process is told to end, or is stopped and continued."""

import errno
import os
import signal
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from types import FrameType

DOUBLE_TAP_S = 0.7
ENDINGS = [
    getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT") if hasattr(signal, name)
]


@contextmanager
def orderly_ending() -> Iterator[None]:
    """Signals become exceptions, so that the summary is given and the terminal is put back."""
    last = -DOUBLE_TAP_S

    def interrupt(number: int, _: object) -> None:
        nonlocal last
        if time.monotonic() - last < DOUBLE_TAP_S:
            return  # it would interrupt the tidying up
        last = time.monotonic()
        raise KeyboardInterrupt if number == signal.SIGINT else SystemExit(128 + number)

    with ExitStack() as restore:
        for number in ENDINGS:
            if signal.getsignal(number) != signal.SIG_IGN:  # as under nohup
                restore.callback(signal.signal, number, signal.signal(number, interrupt))
        try:
            yield
        except OSError as error:
            if error.errno != errno.EIO:
                raise
            # The window has been closed. Python would try once more to write to it on the way out.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            raise SystemExit(1) from error


@contextmanager
def on_waking(action: Callable[[], None]) -> Iterator[None]:
    """Call `action` when the process continues after SIGSTOP. A shell may have used the terminal."""
    if sys.platform == "win32":
        yield
        return
    before = signal.getsignal(signal.SIGCONT)

    def wake(number: int, frame: FrameType | None) -> None:
        action()
        if callable(before):
            before(number, frame)

    signal.signal(signal.SIGCONT, wake)
    try:
        yield
    finally:
        signal.signal(signal.SIGCONT, before)
