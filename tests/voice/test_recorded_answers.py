"""The real listener on recordings, through the installed command. The speech is synthetic."""

import numpy as np
import pytest
from rooms import ANSWER, NAMES, SHOWN, cough, hum, in_room, joined, recordings, riffle
from terminal_rig import hands_file

from trainer.voice.audio import RATE

RIGHT = {"hidden": "8H", "shown": SHOWN}
SWAPPED = "three of hearts, queen of diamonds, nine of spades, two of clubs"


@pytest.fixture
def hear(trainer, home, installed_vosk, installed_second_opinion):
    """The last word on each clip."""

    def run(clips, *flags):
        folder, hands = recordings(home, clips), hands_file(home, len(clips))
        events = trainer("drill", "--audio", folder, "--hands", hands, "--json", *flags).json
        return list({event["id"]: event for event in events if "id" in event}.values())

    return run


def answers(hear, cases, *flags):
    return {name: each["answer"] for name, each in zip(cases, hear(cases.values(), *flags), strict=True)}


def test_the_ways_that_people_answer(hear):
    cases = {
        "fluent": in_room(ANSWER),
        "another voice": in_room(ANSWER, voice="slt"),
        "brief": in_room("hide the eight of hearts, three hearts, queen, deuce, nine spade"),
        "a filler": in_room(NAMES[0], 0.8, "um", 0.8, ", ".join(NAMES[1:])),
        "a stutter": in_room("three of hearts, queen", 0.3, ", ".join(NAMES[1:])),
        "taken back": in_room("three of hearts, nine of spades, sorry, " + ", ".join(NAMES[1:])),
        "started over": in_room("queen of diamonds, two of clubs", 0.5, "start over", 0.5, ANSWER),
        "thinking aloud": in_room("three and eight, so four, five, six", 0.6, f"hide eight, {ANSWER}"),
        "talk between": in_room(NAMES[0], NAMES[1], 0.5, "let me think about it", 0.5, *NAMES[2:]),
        "own words": in_room("Keep the eight, and show the three, then the queen, the two and the nine."),
        "hidden last": in_room(f"{ANSWER}, hiding the eight of hearts"),
        "mended with no sorry": in_room(SWAPPED, 0.4, "two of clubs, nine of spades"),
        "mended late": in_room(SWAPPED, 0.45, "no, two of clubs, nine of spades"),
    }
    assert answers(hear, cases) == dict.fromkeys(cases, RIGHT)


def test_hard_rooms_and_microphones(hear):
    first, rest = ", ".join(NAMES[:2]), ", ".join(NAMES[2:])
    cases = {
        "very quiet": in_room(ANSWER) / 60,
        "clipping": in_room(ANSWER) * 12,
        "mains hum": hum(in_room(ANSWER)),
        "a riffle": in_room(first, 0.5, riffle(), 0.5, rest),
        "a cough": in_room(first, 0.5, cough(), 0.5, rest),
        "a voice that drops": in_room(first, 0.5, joined(rest) / 12),
        "a long pause": in_room(first, 30, rest),
        "a noise gate": joined(0.6, first, 1, riffle(), 1, rest, 1.5),
        "a late start": np.concatenate([np.zeros(RATE), in_room(ANSWER)]),
        "no silence at either end": joined(ANSWER),
    }
    assert answers(hear, cases) == dict.fromkeys(cases, RIGHT)


def test_what_is_no_answer_is_not_scored(hear):
    cases = {
        "only zeros": joined(4),
        "chatter": in_room("The train leaves at ten, so we have about five minutes."),
        "not in the hand": in_room(ANSWER.replace("nine of spades", "nine of clubs")),
        "one short": in_room(", ".join(NAMES[:3])),
        "only thinking": in_room("The three goes with the eight, and the queen is higher than the two."),
    }
    assert {each["outcome"] for each in hear(cases.values())} == {"unheard"}


def test_a_real_mistake_is_heard_as_said_and_a_slow_correction_is_too_late(hear):
    for verdict in hear([in_room(SWAPPED), in_room(SWAPPED, 1, "no, two of clubs, nine of spades")]):
        assert (verdict["outcome"], verdict["answer"]["shown"]) == ("wrong", ["3H", "QD", "9S", "2C"])


def test_times_are_those_of_the_speech(hear):
    [verdict] = hear([in_room(1.4, ANSWER)])
    assert verdict["start_ms"] == pytest.approx(2000, abs=60)
    assert verdict["end_ms"] == pytest.approx(2000 + 1000 * len(joined(ANSWER)) / RATE, abs=60)


def test_the_convention_changes_no_heard_answer(hear):
    mumbled = in_room("three, queen, nine, two", voice="kal16")
    clips = [
        in_room(ANSWER),
        in_room(SWAPPED),
        mumbled + np.random.default_rng(2).normal(0, 0.02, len(mumbled)),
    ]
    usual, other = hear(clips), hear(clips, "--table", "LMH,LHM,MLH,MHL,HML,HLM")
    assert [each["answer"] for each in usual] == [each["answer"] for each in other]
    assert [each["outcome"] for each in usual[:2] + other[:2]] == ["right", "wrong", "wrong", "right"]


def test_with_a_cue_nothing_counts_until_hide(hear):
    cases = {"uncued": in_room(ANSWER), "cued": in_room(SWAPPED, 1, f"hide eight of hearts, {ANSWER}")}
    assert answers(hear, cases, "--cue") == {"uncued": None, "cued": RIGHT}


def test_short_answers(hear):
    assert hear([in_room("hide eight, queen, two, nine")], "--short")[0]["answer"] == RIGHT


def test_thirteen_and_thirty_are_never_taken_for_each_other(
    trainer, home, installed_vosk, installed_second_opinion
):
    said = {"thirteen": 13, "thirty": 30, "fourteen": 14, "forty": 40, "fifteen": 15, "fifty": 50}
    clear = [in_room(word, voice=voice) for voice in ("rms", "slt") for word in said]
    noisy = [clip + np.random.default_rng(3).normal(0, 0.04, len(clip)) for clip in clear]
    flags = "--audio", recordings(home, clear + noisy), "--stack", "mnemonica", "--json"
    events = trainer("drill", "stack-position", *flags).json
    heard = [event["answer"] for event in events if event["event"] == "verdict"]
    assert heard[: len(clear)].count(None) <= 2  # These would be asked about.
    assert all(answer in (number, None) for answer, number in zip(heard, [*said.values()] * 4, strict=True))


def test_without_the_second_opinion_it_works_and_says_so_once(trainer, home, installed_vosk, monkeypatch):
    monkeypatch.setenv("HF_ENDPOINT", "nowhere")  # not an address, so nothing is contacted
    folder = recordings(home, [in_room(ANSWER), in_room(SWAPPED)])
    result = trainer("drill", "--audio", folder, "--hands", hands_file(home, 2), "--json")
    assert [event["outcome"] for event in result.json if "outcome" in event] == ["right", "wrong"]
    assert result.stderr.count("repeat yourself more often") == 1
