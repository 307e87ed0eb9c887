import numpy as np
import pytest
import soundfile

from trainer.core.errors import BadInput
from trainer.voice.audio import BLOCK, RATE
from trainer.voice.devices.recordings import LONGEST_MINUTES, Recording, recordings_in


def tone(rate):
    return 0.4 * np.sin(2 * np.pi * 440 * np.arange(rate * 3 // 2) / rate)


def blocks_of(path):
    recording, blocks = Recording(path), []
    while (block := recording.read()) is not None:
        blocks.append(block)
    assert (recording.read(), recording.backlog(), recording.take_trouble()) == (None, 0, None)
    return blocks


@pytest.mark.parametrize(
    ("name", "subtype", "rate", "gains"),
    [
        ("a.wav", "PCM_16", 16000, [1]),
        ("a.wav", "PCM_U8", 8000, [1]),
        ("é ♥.wav", "FLOAT", 96000, [1, -1]),
        ("a.wav", "PCM_24", 48000, [0, 0, 1, 0]),
        ("a.flac", "PCM_16", 44100, [0, 1]),
        ("a.ogg", "VORBIS", 22050, [1, 1]),
        ("a.ogg", "OPUS", 48000, [1]),
    ],
)
def test_every_usual_form_gives_the_same_sound(tmp_path, name, subtype, rate, gains):
    soundfile.write(tmp_path / name, np.outer(tone(rate), gains), rate, subtype)
    blocks = blocks_of(tmp_path / name)
    assert [(len(block), block.dtype) for block in blocks] == [(BLOCK, np.float32)] * 47
    sound, padding = np.split(np.concatenate(blocks), [len(tone(RATE))])
    assert np.std(sound - tone(RATE)) < 0.02
    assert not padding.any()


def test_impossible_samples_are_brought_into_range(tmp_path):
    soundfile.write(tmp_path / "a.wav", [np.nan, np.inf, -7, 0.5] * 100, 44100, "FLOAT")
    assert np.abs(blocks_of(tmp_path / "a.wav")).max() <= 1


def test_a_recording_of_nothing_just_ends(tmp_path):
    soundfile.write(tmp_path / "a.wav", np.zeros(0), 44100)
    assert blocks_of(tmp_path / "a.wav") == []


@pytest.mark.parametrize("keep", [0, 0.002, 0.5])
def test_a_damaged_file_is_named(tmp_path, keep):
    path = tmp_path / "cut.flac"
    soundfile.write(path, tone(RATE), RATE)
    path.write_bytes(path.read_bytes()[: int(keep * path.stat().st_size)])
    with pytest.raises(BadInput, match=r"cut\.flac is damaged.*Save it again"):
        Recording(path)


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(BadInput, match=r"gone\.wav: No such file"):
        Recording(tmp_path / "gone.wav")


@pytest.mark.parametrize(
    ("length", "rate", "cause"),
    [(LONGEST_MINUTES * 60 * 4000 + 1, 4000, "minutes long"), (9, 1, "usual rate")],
)
def test_limits(tmp_path, length, rate, cause):
    soundfile.write(tmp_path / "a.flac", np.zeros(length, np.int16), rate)
    with pytest.raises(BadInput, match=cause):
        Recording(tmp_path / "a.flac")


def test_a_folder_gives_its_recordings_in_name_order(tmp_path):
    for name in ("b.WAV", "C.Flac", "a.ogg", "._a.ogg", "notes.txt"):
        (tmp_path / name).touch()
    (tmp_path / "old.wav").mkdir()
    assert [path.name for path in recordings_in(tmp_path)] == ["a.ogg", "b.WAV", "C.Flac"]


@pytest.mark.parametrize(
    ("name", "cause"),
    [("", "no recordings"), ("x", "Cannot read the folder"), ("a.txt", "Cannot read the folder")],
)
def test_a_folder_without_recordings_is_refused(tmp_path, name, cause):
    (tmp_path / "a.txt").touch()
    with pytest.raises(BadInput, match=f"{cause}.*WAV, FLAC or Ogg"):
        recordings_in(tmp_path / name)


@pytest.mark.parametrize("pattern", ["{}", "Take {}", "hand-{:02}", "New Recording ({})"])
def test_numbered_recordings_come_in_the_order_of_their_numbers(tmp_path, pattern):
    names = [pattern.format(number) + (".ogg" if number == 3 else ".wav") for number in range(1, 13)]
    for name in names:
        (tmp_path / name).touch()
    assert [path.name for path in recordings_in(tmp_path)] == names


@pytest.mark.parametrize("name", ["2.mp3", "2", "1.ogg"])
def test_a_file_that_would_shift_the_hands_is_refused_by_name(tmp_path, name):
    for each in ("1.wav", name, "3.wav"):
        (tmp_path / each).touch()
    with pytest.raises(BadInput, match=rf"[/\\]{name} "):
        recordings_in(tmp_path)
