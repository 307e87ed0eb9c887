"""Given (text, file), has the system's voice speak into the file, and replies when it is written."""

import os
import sys
import threading
from typing import Any

from trainer.core.errors import Fault
from trainer.voice.workers.link import Link, serve

WORDS_A_MINUTE = 185


def new_engine() -> Any:
    import pyttsx3

    try:
        return pyttsx3.Engine()
    except Exception as error:  # Each system's driver fails in its own way.
        raise Fault(
            "No speaking voice is installed. On Debian or Ubuntu: sudo apt install espeak-ng"
        ) from error


def english_voice(engine: Any) -> str | None:
    """None if the system's own choice will do. eSpeak always starts in English."""
    if engine.driver_name == "espeak":
        return None
    english = [
        voice.id
        for voice in engine.getProperty("voices")
        if "English" in voice.name or any(str(code).startswith("en") for code in voice.languages)
    ]
    if not english or engine.getProperty("voice") in english:
        return None
    # macOS lists its joke voices first.
    return str(next((each for each in english if "Samantha" in each or "Daniel" in each), english[0]))


def speak_into(engine: Any, text: str, file: str) -> None:
    finished = threading.Event()
    engine.connect("finished-utterance", lambda **_: finished.set())
    engine.connect("error", lambda **_: finished.set())
    engine.setProperty("rate", WORDS_A_MINUTE)
    engine.save_to_file(text, file)
    engine.runAndWait()
    if engine.driver_name == "espeak":  # It returns before it has finished.
        finished.wait()


def synthesise(link: Link) -> None:
    if "--unhurried" in sys.argv and sys.platform != "win32":
        os.nice(19)
    voice = english_voice(new_engine())
    while True:
        engine = new_engine()  # On Windows, an engine's second utterance is silent.
        if voice:
            engine.setProperty("voice", voice)
        speak_into(engine, *link.receive())
        link.send("written")
        del engine  # An old eSpeak engine, as it goes, would disconnect the new one.


if __name__ == "__main__":
    serve(synthesise)
