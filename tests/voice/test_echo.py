"""The echo canceller, on synthetic speech in simulated rooms, and once through a real sound server."""

import numpy as np
import pytest
from audio_rig import synthesise
from echoes import Scene, level, words_in

from trainer.voice.audio import BLOCK, RATE
from trainer.voice.devices.echo import EchoCanceller
from trainer.voice.devices.microphone import Microphone
from trainer.voice.devices.speaker import Speaker
from trainer.voice.devices.synthesis import chime
from trainer.voice.models.load import load_vosk

TEXT = "Next, stop, or pause. Hide the eight of hearts, and show the queen of diamonds and the two of clubs."
WORDS = ("next", "stop", "pause", "misheard", "eight", "queen", "two", "hearts", "diamonds", "clubs")
NOISE = 0.001
ROOMS = {
    "a wire": {},
    "a second late": {"delay": 1.05},
    "a living room": {"ringing": 0.3},
    "a hall": {"ringing": 0.8, "delay": 0.4},
    "a fast clock": {"ringing": 0.3, "drift": -1e-4},
    "a slow clock": {"ringing": 0.3, "drift": 1e-4, "delay": 0.7},
    "a small speaker": {"ringing": 0.3, "overdrive": 2},
}


@pytest.fixture(scope="module")
def heard_in(vosk_model):
    model = load_vosk(vosk_model)
    return lambda samples: words_in(samples, model, WORDS, NOISE)


def phrase():
    return 0.5 * synthesise(TEXT, "kal16")


def word(text, loudness=0.1):
    samples = synthesise(text, "rms")
    return samples * loudness / level(samples)


def block_levels(samples):
    return samples.reshape(-1, BLOCK).std(axis=1)


@pytest.mark.parametrize("room", ROOMS)
def test_its_own_voice_and_chime_become_the_sound_of_the_room(room, heard_in):
    scene = Scene(22, NOISE)
    scene.play(1, phrase(), **ROOMS[room])
    scene.play(11, chime().samples, **ROOMS[room])
    scene.play(14, phrase(), **ROOMS[room])
    cancelled = scene.cancelled()
    assert "diamonds" in heard_in(scene.heard[: 9 * RATE])
    assert heard_in(cancelled) == []
    assert block_levels(cancelled).min() > NOISE / 2
    assert np.mean(block_levels(cancelled) > 3 * NOISE) < 0.01


@pytest.mark.parametrize("room", ROOMS)
def test_a_user_10_db_above_the_echo_is_heard(room, heard_in):
    scene, gain = Scene(22, NOISE), 0.1 / level(phrase()) / np.sqrt(10)
    for at in (1, 14):
        scene.play(at, phrase(), gain, **ROOMS[room])
    said = {5.5: "next", 15.2: "stop", 17: "misheard", 19: "pause"}
    for at, text in said.items():
        scene.say(at, word(text))
    assert heard_in(scene.cancelled()) == list(said.values())


@pytest.mark.parametrize("noise", [0, NOISE])
def test_with_a_headset_the_microphone_is_untouched(noise):
    scene = Scene(14, noise)
    scene.play(1, phrase(), gain=0)
    scene.play(11, phrase(), gain=0)
    for at in (2.5, 5, 11.1):
        scene.say(at, word("next"))
    known = round(2.5 * RATE)
    assert np.array_equal(scene.cancelled()[known:], scene.heard[known:])


@pytest.mark.parametrize("noise", [0, NOISE])
def test_a_word_just_after_the_first_chime_is_not_taken_for_its_echo(noise, heard_in):
    scene = Scene(4, noise)
    scene.play(1, chime().samples, gain=0)
    scene.say(1.3, word("misheard"))
    assert heard_in(scene.cancelled()) == ["misheard"]


@pytest.mark.parametrize("change", [{"delay": 0.35}, {"gain": 1.2}, {"room": 1}, {"gain": 0}], ids=str)
def test_it_follows_a_change_of_delay_volume_place_or_device(change, heard_in):
    scene, before = Scene(18, NOISE), {"gain": 0.3, "ringing": 0.3}
    scene.play(1, phrase(), **before)
    scene.play(10, phrase(), **before | change)
    scene.say(14, word("stop", 0.2))
    assert heard_in(scene.cancelled()) == ["stop"]


def test_through_a_sound_server_that_wires_the_speaker_to_the_microphone(sound_server, tmp_path, heard_in):
    server = sound_server(echo=True)
    tape = server.record_speaker()
    with Speaker(tmp_path) as speaker, Microphone() as microphone:
        canceller, blocks = EchoCanceller(microphone, speaker), []
        speaker.say(*TEXT.split(","))
        while speaker.busy:
            blocks.append(canceller.read())
        server.play(np.pad(word("misheard"), (RATE // 2, 0)))
        blocks += [canceller.read() for _ in range(4 * RATE // BLOCK)]
    assert len(tape.loud_times()) > 300
    assert heard_in(np.concatenate(blocks)) == ["misheard"]
