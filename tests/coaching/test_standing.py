"""Passing rungs, and a learner's place on the ladder."""

import pytest
from learner_builder import learner, passed, practised
from slippers import CONVENTIONS

from trainer.coaching.retry import missed_hands
from trainer.coaching.standing import standings
from trainer.coaching.weakness import weaknesses
from trainer.core.convention import Convention

STACK = CONVENTIONS["stack"]


def here(**about):
    rung = standings(learner(**about))[0].here
    return rung and rung.drill


@pytest.mark.parametrize(
    ("role", "rules", "rungs"),
    [
        ("hider", None, "pair distance rank order cheney"),
        ("hider", STACK, "stack-position stack-card stack-count pair distance rank order cheney"),
        ("guesser", None, "read-order count-on decode"),
        ("guesser", STACK, "stack-position stack-card read-order count-on decode"),
    ],
)
def test_rungs_are_climbed_in_order(role, rules, rungs):
    for rung in rungs.split():
        assert here(role=role, convention=rules) == rung
        passed(rung, about={"convention": rules})
    assert here(role=role, convention=rules) is None


@pytest.mark.parametrize(
    ("results", "changes", "passes"),
    [
        ([8000] * 8 + ["wrong"] * 2, {}, True),
        ([8001] * 30, {}, False),
        ([3000, 3000, "wrong"] * 10, {}, False),
        ([3000] * 10, {"hints": 1}, False),
        ([3000] * 10, {"deal": "retry"}, False),
        ([3000, "unheard"] * 8, {}, True),
        ([3000] * 8 + ["wrong"] * 20, {}, True),
    ],
)
def test_a_rung_needs_accuracy_and_speed_and_then_stays_passed(results, changes, passes):
    practised("pair", *results, **changes)
    assert here() == ("distance" if passes else "pair")


def test_trying_a_higher_rung_skips_none():
    practised("order", "skipped")
    assert here() == "pair"
    passed("pair", "distance", "order")
    assert here() == "rank"


def test_someone_who_can_do_the_whole_trick_needs_no_parts_and_is_not_said_to_have_passed_them():
    practised("cheney", *[20_000] * 10)
    (standing,) = standings(learner())
    assert [place.note for place in standing.places] == ["not needed"] * 4 + ["0 of 10 right within 14 s"]
    assert here() == "cheney"


def test_spoken_typed_and_short_hands_are_one_story():
    for changes in ({"input": "voice"}, {"input": "keys"}, {"form": "short"}):
        practised("cheney", 5000, 5000, 5000, **changes)
    assert here() is None


def test_a_new_stack_is_a_fresh_start_but_a_new_suit_order_is_not():
    passed("pair")
    assert here(convention=Convention(suits="bridge")) == "distance"
    assert standings(learner(convention=STACK))[0].places[3].state == "ahead"


def test_a_hinted_hand_needs_practice():
    practised("cheney", *[5000] * 60, *[(5000, {"hints": 1, "skills": ("wrap",)})] * 5)
    entries = learner().entries("cheney")
    assert [each.skill for each in weaknesses(entries)] == ["wrap"]
    assert missed_hands(entries, Convention()) == [entries[-1].attempt.hand]


def test_any_drill_says_once_that_its_rung_is_passed(trainer, home):
    (home / "hands.txt").write_text("3H 8H\n" * 5)
    passed("pair")
    told = [
        trainer("drill", "distance", "--keys", "--hands", home / "hands.txt", typed="5\n" * 5).stderr
        for _ in range(3)
    ]
    assert [each.count("Rung passed: counting the steps") for each in told] == [0, 1, 0]
    assert "Next is telling low, middle and high (rank)." in told[1]
