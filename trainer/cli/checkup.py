"""Try each part that a spoken drill needs, carrying on past any that fail, and say what to change."""

import shlex
from contextlib import ExitStack
from pathlib import Path

from trainer.answers.decision import Expected
from trainer.answers.draft import Draft
from trainer.answers.forms import some_of
from trainer.cli.terminal.meter import level_meter
from trainer.cli.terminal.output import print_lines, show_progress, warn
from trainer.core.cards import DECK, Card, labels
from trainer.core.errors import Fault
from trainer.drills.ports import Ear
from trainer.files.folders import cache_folder
from trainer.files.settings import load_settings
from trainer.voice.audio import Samples
from trainer.voice.devices.microphone import Microphone, microphone_names
from trainer.voice.devices.soundcheck import ADVICE, Recorder, SoundCheck, findings
from trainer.voice.devices.speaker import Speaker
from trainer.voice.ear import SourceEar
from trainer.voice.listening.listener import Models
from trainer.voice.models.load import load_models, vosk_folder
from trainer.voice.models.store import forget_checks, vosk_runs

CARDS = tuple(map(Card, ("3H", "QD", "6C", "AS")))
FORM = some_of(DECK, len(CARDS))  # The listener is not told which cards were asked for.
GREETING = "This is the trainer's voice."
ROOM_S = 1.5
WAIT_S = 10.0  # for the first word
LONGEST_S = 30.0
DOWNLOAD_S = 1800.0
UNCLEAR = (
    "Say each card in full, at an even pace. A drill will hear you better than this: it has only five cards "
    "to tell apart, and asks when it is unsure."
)


class Checkup:
    def __init__(self, mute: bool) -> None:
        self._mute = mute
        self._failed = False
        self._advice: list[str] = []

    def run(self, device: str | None, model: Path | None) -> bool:
        """Whether everything works."""
        wanted = device or load_settings().get("device")
        models = self._check_models(model)
        with ExitStack() as opened:
            if recorder := self._open_microphone(wanted, opened):
                try:
                    self._check_sound(recorder, models)
                except Fault as fault:
                    self._fail("Microphone", str(fault))
            else:
                self._check_speaker()
        if self._advice:
            print_lines("", "What to change:", *(f"  {line}" for line in self._advice))
        if self._failed:
            print_lines("", "Then run trainer doctor again. Typing always works: trainer drill --keys")
        elif device and device != load_settings().get("device"):
            print_lines("", f"Ready. To keep this microphone: trainer config device {shlex.quote(device)}")
        else:
            print_lines("", "Ready. Start with: trainer drill")
        return not self._failed

    def _fail(self, part: str, text: str) -> None:
        self._failed = True
        print_lines(f"✗ {part}: {text}")

    def _check_models(self, model: Path | None) -> Models | None:
        cache = cache_folder()
        forget_checks(cache)
        try:
            folder = vosk_folder(cache, model, warn, show_progress)
            if not vosk_runs(folder):
                raise Fault(
                    f"{folder} would not run. Give --model a copy whose path has only English letters."
                )
            models = load_models(cache, model, warn, show_progress, DOWNLOAD_S)
        except Fault as fault:
            self._fail("Speech model", str(fault))
            return None
        print_lines(f"✓ Speech model: {folder}")
        runs = models.second_opinion().result()
        print_lines("✓ Second-opinion model" if runs else "- Second-opinion model: not working, but optional")
        return models

    def _open_microphone(self, wanted: str | None, opened: ExitStack) -> Recorder | None:
        names: list[str] = []
        recorder = None
        try:
            names = microphone_names()
            microphone = opened.enter_context(Microphone(wanted))
            print_lines(f"✓ Microphone: {microphone.name}")
            recorder = Recorder(microphone)
        except Fault as fault:
            self._fail("Microphone", str(fault))
        if names:
            print_lines("  --device takes part of any of these names:", *(f"    {name}" for name in names))
        return recorder

    def _check_speaker(self) -> None:
        if self._mute:
            print_lines("- Speaker: not tried, because of --mute")
            return
        with Speaker(cache_folder()) as speaker:
            speaker.say(GREETING)
            speaker.wait()
        if speaker.problem:
            self._fail("Speaker", speaker.problem)
        else:
            print_lines("✓ Speaker: if you heard no voice just now, turn up the volume.")

    def _check_sound(self, recorder: Recorder, models: Models | None) -> None:
        print_lines("", "Please keep quiet for a moment.")
        ear = SourceEar(recorder, models) if models else None
        recorder.end_clip()
        room = _record(recorder, ROOM_S)
        self._check_speaker()
        echo = recorder.end_clip()
        print_lines("", "Now say, as you would in a drill:", f"  {', '.join(card.name for card in CARDS)}")
        heard = _listen(recorder, ear) if ear else None
        voice = recorder.end_clip() if ear else _record(recorder, WAIT_S)
        found = findings(SoundCheck(room, echo, voice, recorder.dropped))
        self._advice = [ADVICE[name] for name in found]
        if is_clear := set(found) <= {"echo"}:
            print_lines("✓ Sound: your voice is loud and clear.")
        if heard == CARDS:
            print_lines(f"✓ Heard: {labels(CARDS)}")
        elif heard is not None:
            self._fail("Heard", f"{_shown(heard)}, not {labels(CARDS)}" if heard else "no cards")
            if is_clear:
                self._advice.append(UNCLEAR)


def _record(recorder: Recorder, seconds: float) -> Samples:
    with level_meter() as show:
        while recorder.seconds < seconds:
            recorder.read()
            show(recorder.level, "")
    return recorder.end_clip()


def _listen(recorder: Recorder, ear: Ear) -> tuple[str | None, ...]:
    """Until four cards have been said, or the user has stopped. None is a card that was not made out."""
    ear.start(Expected(Draft(FORM)))
    with level_meter() as show:
        while True:
            hearing = ear.hear()
            action, draft, _ = hearing.decision()
            show(recorder.level, _shown((hearing.guess or draft).items))
            silent = recorder.seconds > WAIT_S and not draft.slots and hearing.speech_from_ms is None
            if action in ("accept", "ask") or silent or recorder.seconds > LONGEST_S:
                return draft.items


def _shown(items: tuple[str | None, ...]) -> str:
    return " ".join(FORM.label(item) if item else "?" for item in items)
