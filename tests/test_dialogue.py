"""Whole dialogues with a scripted user."""

import pytest
from fakes import User
from terminal_rig import RIGHT, WRONG, logged

from trainer.session import find_drill

SAID, SAID_WRONG, UNSURE = "three queen two nine", "three queen nine two", "three queen two? nine"


def test_a_spoken_answer_is_timed_by_its_words():
    user = User().says(2, SAID)
    assert user.drill(count=1) == ["right"]
    assert (user.result.attempts[0].start_ms, user.result.attempts[0].end_ms) == (2000, 3200)


def test_a_reply_settles_a_doubt_and_keeps_the_first_time():
    user = User().says(2, UNSURE).says(6, "two of clubs")
    assert user.drill(count=1) == ["right"]
    assert (user.result.attempts[0].end_ms, user.result.attempts[0].follow_ups) == (3200, 1)


def test_after_three_follow_ups_the_hand_is_not_scored():
    user = User().says(2, UNSURE)
    for moment in (6, 9, 12):
        user.says(moment, "two? of clubs")
    assert user.drill(count=1) == ["unheard"]
    assert user.saw("Third card") == user.result.attempts[0].follow_ups == 3


@pytest.mark.parametrize(("reply_at", "outcome"), [(13.5, "right"), (14.5, "unheard")])
def test_a_follow_up_waits_ten_seconds(reply_at, outcome):
    assert User().says(2, UNSURE).says(reply_at, "two of clubs").drill(count=1) == [outcome]


def test_three_idle_minutes_pause_the_drill():
    user = User().says(300, "resume").says(303, SAID)
    assert user.drill(count=1) == ["right"]
    assert user.screen.verdicts[0].end_ms == pytest.approx(180_000, abs=50)
    assert user.saw("Paused")


@pytest.mark.parametrize(("begins", "outcome"), [(3.7, "right"), (4.2, "wrong")])
def test_only_a_prompt_correction_amends(begins, outcome):
    assert User().says(2, SAID_WRONG).says(begins, "no two nine").drill(count=1) == [outcome]


@pytest.mark.parametrize("stop", [lambda user: user.says(5, "stop"), lambda user: user.presses_ctrl_c(5)])
def test_stopping_during_an_amendment_leaves_the_hand_unscored(home, stop):
    user = stop(User().says(2, SAID_WRONG).says(3.5, "no"))
    assert user.drill() == ["unheard"]
    assert logged(home, "amend")[-1]["outcome"] == "unheard"
    assert user.result.stopped


def test_keys_that_run_on_past_the_time_limit_do_not_reach_the_next_hand():
    user = User().types(4.5, f"{RIGHT}\r").types(9, f"{RIGHT}\r")
    assert user.drill(count=2, limit_ms=5000) == ["timeout", "right"]
    assert user.result.attempts[1].start_ms > 1000


def test_one_space_cuts_the_verdict_and_the_rest_short_but_not_the_next_reading():
    user = User(speaker=True).types(1, f"{WRONG}\r ").types(6, f"{RIGHT}\r")
    assert user.drill(count=2, prompt="eyes-free") == ["wrong", "right"]
    assert user.screen.deals[1][0] == pytest.approx(2.2, abs=0.1)
    assert user.result.attempts[1].start_ms == pytest.approx(3300, abs=100)


def test_drills_follow_one_another_on_one_channel(home):
    user = User().says(2, SAID).says(8, "skip")
    assert user.drill(count=1) == ["right"]
    assert user.drill(count=1, drill=find_drill("pair")) == ["skipped"]
    assert sorted(session["drill"] for session in logged(home, "session")) == ["cheney", "pair"]
