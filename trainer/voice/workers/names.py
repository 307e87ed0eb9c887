"""Sends the names of the microphones."""

from trainer.voice.workers.inputs import list_inputs
from trainer.voice.workers.link import Link, serve
from trainer.voice.workers.portaudio import load_sounddevice


def send_names(link: Link) -> None:
    link.send([each.name for each in list_inputs(load_sounddevice())])


if __name__ == "__main__":
    serve(send_names)
