import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from trainer.voice.audio import BLOCK, RATE
from trainer.voice.devices.conversion import Downmix, Resampler, Timeline


def tone(hertz, rate, seconds=1.0):
    return (0.5 * np.sin(2 * np.pi * hertz * np.arange(round(seconds * rate)) / rate)).astype(np.float32)


@given(
    st.sampled_from([8000, 16000, 22050, 44100, 48000, 96000]), st.integers(50, 5000), st.floats(0.02, 0.85)
)
def test_resampling_keeps_a_tone_and_its_timing_however_it_is_cut_up(rate, packet, pitch):
    hertz = pitch * min(rate, RATE) / 2
    sound, resample = tone(hertz, rate, 0.3), Resampler(rate)
    blocks = [block for at in range(0, len(sound), packet) for block in resample(sound[at : at + packet])]
    assert [(len(block), block.dtype) for block in blocks] == [(BLOCK, np.float32)] * 9
    assert np.abs(np.concatenate(blocks) - tone(hertz, RATE)[: 9 * BLOCK])[50:].max() < 0.001


@pytest.mark.parametrize("rate", [44100, 48000])
def test_sound_too_high_to_keep_does_not_fold_down(rate):
    assert np.abs(np.concatenate(Resampler(rate)(tone(8500, rate)))[50:]).max() < 0.0005


def test_a_block_is_ready_within_three_milliseconds_of_its_end():
    assert len(Resampler(48000)(tone(440, 48000, 0.035))) == 1


@pytest.mark.parametrize("gains", [(1, 1), (1, 0), (0, 1), (1, -1)])
def test_a_voice_keeps_its_level_however_the_channels_are_wired(gains):
    voice = tone(300, RATE)
    hiss = np.random.default_rng(1).normal(0, 0.001, (RATE, 2))
    downmix = Downmix(RATE, 2)
    downmix(hiss.astype(np.float32))
    frames = (np.outer(voice, gains) + hiss).astype(np.float32)
    assert downmix(frames[:160]).std() == pytest.approx(voice.std(), rel=0.1)


def run_timeline(arrivals, overflow_at=None):
    """Feed in numbered packets of 10 ms. Gives the gaps, as {packet after it: ms}, and the timeline."""
    timeline, gaps, order = Timeline(1000, began=0.0), {}, []
    for number, arrived in enumerate(arrivals):
        lost, packets = timeline.place(np.full(10, number, np.float32), arrived, number == overflow_at)
        if lost is not None:
            gaps[int(packets[0][0])] = lost
        order += [int(packet[0]) for packet in packets]
    assert order == list(range(len(arrivals)))
    return gaps, timeline


def on_time(count):
    return np.arange(1, count + 1) / 100


@given(st.lists(st.tuples(st.floats(0, 5), st.floats(0, 0.5)), max_size=8))
def test_audio_that_is_only_held_up_is_never_taken_for_lost(stalls):
    arrivals, latest = [], 0.0
    for due in on_time(1200):
        latest = max(due, latest + 0.0005)
        for start, length in sorted(stalls):
            if start <= latest < start + length:
                latest = start + length
        arrivals.append(latest)
    assert run_timeline(arrivals)[0] == {}


@pytest.mark.parametrize(("lost_ms", "flagged"), [(300, False), (90, False), (30, True), (5000, True)])
def test_a_loss_is_measured_and_put_where_it_happened(lost_ms, flagged):
    arrivals = on_time(200)
    arrivals[50:] += lost_ms / 1000
    assert run_timeline(arrivals, 50 if flagged else None)[0] == {50: lost_ms}


def test_a_second_loss_on_the_heels_of_the_first_is_counted_too():
    arrivals = on_time(300)
    arrivals[50:] += 0.2
    arrivals[53:] += 0.3
    assert sum(run_timeline(arrivals)[0].values()) == 500


def test_a_device_that_delivers_in_big_lumps_loses_nothing():
    assert run_timeline(np.ceil(on_time(1000) / 0.2 - 1e-6) * 0.2)[0] == {}


@pytest.mark.parametrize("pace", [0.9995, 1.0005])
def test_a_sound_cards_clock_may_drift(pace):
    gaps, timeline = run_timeline(on_time(30_000) * pace)
    assert gaps == {}
    assert timeline.began + 300 == pytest.approx(300 * pace, abs=0.001)
