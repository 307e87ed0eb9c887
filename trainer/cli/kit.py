"""Open the screen, keyboard, microphone and speaker, and carry on with whichever of them work."""

import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from trainer.cli.folders import cache_folder
from trainer.cli.keyboard import open_keyboard
from trainer.cli.options import at_most_one
from trainer.cli.output import warn
from trainer.cli.screens import PlainScreen
from trainer.core.errors import Fault
from trainer.drills.channel import Channel
from trainer.drills.ports import Ear

if TYPE_CHECKING:
    from trainer.voice.ear import SourceEar


@dataclass(frozen=True)
class Wishes:
    voice: bool = False
    keys: bool = False
    mute: bool = False
    must_speak: bool = False  # even to a pipe
    audio: Path | None = None
    device: str | None = None
    model: Path | None = None
    json: bool = False

    def __post_init__(self) -> None:
        at_most_one(keys=self.keys, voice=self.voice)
        at_most_one(keys=self.keys, audio=self.audio)

    @property
    def recordings(self) -> int:
        """How many stand in for the microphone."""
        if not self.audio:
            return 0
        from trainer.voice.recordings import recordings_in

        return len(recordings_in(self.audio))


@contextmanager
def open_channel(wishes: Wishes, screen: PlainScreen) -> Iterator[Channel]:
    with ExitStack() as opened:
        channel = Channel(screen, needs_ear=wishes.voice)
        microphone = None if wishes.keys or wishes.audio else _open_microphone(wishes, channel, opened)
        channel.ear = _open_recordings(wishes.audio, wishes.model) if wishes.audio else microphone
        if not wishes.audio and (channel.ear is None or sys.stdin.isatty()):
            channel.keyboard = opened.enter_context(open_keyboard())
        if not wishes.mute and not wishes.audio and (channel.live or wishes.must_speak):
            from trainer.voice.speaker import Speaker

            channel.mouth = speaker = opened.enter_context(Speaker(cache_folder()))
            if microphone:
                microphone.own_voice = lambda: speaker.last_played
        yield channel


def _open_recordings(folder: Path, model: Path | None) -> Ear:
    from trainer.cli.ears import recorded_ear

    return recorded_ear(folder, model)


def _open_microphone(wishes: Wishes, channel: Channel, opened: ExitStack) -> "SourceEar | None":
    from trainer.cli.ears import microphone_ear

    try:
        return opened.enter_context(microphone_ear(wishes.device, wishes.model))
    except Fault as fault:
        if wishes.voice:
            raise
        channel.why_deaf = str(fault)
        warn(f"{fault} For now, type your answers.")
        return None
