"""Sends the speaker's rate, then plays each clip that it is given and replies when the sound has ended.

A clip is 16-bit mono audio. An empty one cuts short the clip that is playing, and gets no reply.
The reply is "played". It also sends "alive" a few times a second, for as long as the device takes sound.
"""

import io
import threading
import time
from queue import SimpleQueue
from typing import Any

from trainer.core.errors import Fault
from trainer.voice.workers.link import Link, load_sounddevice, serve

PACKET_S = 0.02
BUFFER_S = 0.08
ALIVE_EVERY_S = 0.25
LONGEST_DELAY_S = 0.6  # Some back ends report nonsense.


class Playback:
    """Plays silence between clips, as wireless speakers lose the start of every new stream."""

    def __init__(self, link: Link) -> None:
        self._link = link
        self._clip: io.BytesIO | None = None
        self._delays: SimpleQueue[float] = SimpleQueue()
        self.filled = threading.Event()

    def fill(self, buffer: Any, frames: int, times: Any, status: Any) -> None:
        self.filled.set()
        clip = self._clip
        audio = clip.read(len(buffer)) if clip else b""
        buffer[:] = audio.ljust(len(buffer), b"\0")
        if clip and len(audio) < len(buffer):
            self._clip = None
            self._delays.put(times.outputBufferDacTime - times.currentTime)

    def take_clips(self) -> None:
        while True:
            if audio := self._link.receive():
                self._clip = io.BytesIO(audio)
            elif clip := self._clip:
                clip.seek(0, io.SEEK_END)

    def report_ends(self, stream: Any) -> None:
        while True:
            time.sleep(min(max(self._delays.get(), stream.latency), LONGEST_DELAY_S) + PACKET_S)
            self._link.send("played")


def play(link: Link) -> None:
    sounddevice = load_sounddevice()
    playback = Playback(link)
    ended = threading.Event()
    try:
        rate = round(sounddevice.query_devices(kind="output")["default_samplerate"])
        stream = sounddevice.RawOutputStream(
            rate,
            round(rate * PACKET_S),
            channels=1,
            dtype="int16",
            latency=BUFFER_S,
            callback=playback.fill,
            finished_callback=ended.set,
        )
        stream.start()
    except sounddevice.PortAudioError as error:
        raise Fault("No speaker was found. Plug one in, or check the system's sound settings.") from error
    link.send(rate)
    threading.Thread(target=playback.take_clips, daemon=True).start()
    threading.Thread(target=playback.report_ends, args=[stream], daemon=True).start()
    while not ended.wait(ALIVE_EVERY_S):
        if playback.filled.is_set():
            playback.filled.clear()
            link.send("alive")


if __name__ == "__main__":
    serve(play)
