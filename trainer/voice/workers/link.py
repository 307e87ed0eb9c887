"""What the workers share: their end of the link to the trainer, and the sound library."""

import os
import pickle
import threading
from collections.abc import Callable
from queue import SimpleQueue
from typing import Any, NoReturn

from trainer.core.errors import BadInput, Fault
from trainer.system.cures import how_to_install
from trainer.system.streams import take_stdin


class Link:
    def __init__(self) -> None:
        self._inbox: SimpleQueue[Any] = SimpleQueue()
        self._pipe = os.fdopen(os.dup(1), "wb")
        self._orders = os.fdopen(take_stdin(), "rb")
        self._sending = threading.Lock()
        os.dup2(2, 1)  # Whatever a library prints must stay out of the messages.
        threading.Thread(target=self._listen, daemon=True).start()

    def send(self, message: object) -> None:
        with self._sending:
            pickle.dump(message, self._pipe)
            self._pipe.flush()

    def receive(self) -> Any:
        return self._inbox.get()

    def _listen(self) -> None:
        try:
            while True:
                self._inbox.put(pickle.load(self._orders))
        finally:
            os._exit(0)  # The pipe closes however the trainer ends, even by kill -9.


def serve(work: Callable[[Link], None]) -> NoReturn:
    link = Link()
    try:
        work(link)
    except (BadInput, Fault) as error:
        link.send(error)
    finally:
        os._exit(0)  # The libraries' own tidying up can hang.


def load_sounddevice() -> Any:
    try:
        import sounddevice
    except OSError as error:
        raise Fault(f"The sound library PortAudio is missing. {how_to_install('portaudio')}") from error
    return sounddevice
