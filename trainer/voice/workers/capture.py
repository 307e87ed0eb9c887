"""Given part of a name, sends the microphone's (name, rate, channels), then (time, overflowed, audio)s."""

import time

from trainer.core.errors import Fault
from trainer.voice.workers.inputs import select_input
from trainer.voice.workers.link import Link, serve
from trainer.voice.workers.portaudio import load_sounddevice

PACKET_S = 0.025
BUFFER_S = 0.1  # A sound server hands audio over in quarters of this.


def capture(link: Link) -> None:
    sounddevice = load_sounddevice()
    chosen = select_input(sounddevice, link.receive())
    device = sounddevice.query_devices(chosen.device)
    rate, channels = round(device["default_samplerate"]), min(2, device["max_input_channels"])
    frames = round(rate * PACKET_S)
    try:
        stream = sounddevice.RawInputStream(rate, frames, chosen.device, channels, "float32", BUFFER_S)
        stream.start()
    except sounddevice.PortAudioError as error:
        raise Fault(
            f'The microphone "{chosen.name}" would not open. '
            "Close any program that is using it, or pick another with --device."
        ) from error
    link.send((chosen.name, rate, channels))
    while True:
        audio, overflowed = stream.read(frames)
        link.send((time.perf_counter(), overflowed, bytes(audio)))


if __name__ == "__main__":
    serve(capture)
