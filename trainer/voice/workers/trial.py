"""Has the Vosk model in the folder given listen for cards in some noise, and replies if it survives."""

import json
import random
import sys

import vosk

from trainer.core.cards import DECK
from trainer.voice.workers.link import Link, serve


def try_model(link: Link) -> None:
    grammar = json.dumps([*(card.name for card in DECK), "[unk]"])
    recogniser = vosk.KaldiRecognizer(vosk.Model(sys.argv[1]), 16000, grammar)
    recogniser.SetWords(True)
    recogniser.AcceptWaveform(random.Random(0).randbytes(64_000))
    link.send(recogniser.FinalResult())


if __name__ == "__main__":
    serve(try_model)
