"""Learning a stack by the day."""

from itertools import pairwise
from random import Random

import pytest
from learner_builder import learner, practised
from slippers import CONVENTIONS

from trainer.coaching.memory import card_states
from trainer.coaching.plan import plan_practice
from trainer.coaching.study import study_steps

RULES = CONVENTIONS["stack"]
STACK = RULES.stack


def study(day, answer=lambda hand: 2000):
    steps = study_steps(learner(day), STACK)
    for step in steps:
        results = [(answer(hand), {"hand": hand}) for hand in step.hands]
        practised(step.drill, *results, day=day, deal="study", about={"convention": RULES})
    return steps


def new_cards(steps):
    return [position for step in steps for position in step.shows]


@pytest.mark.parametrize("missed", [0, 0.15, 0.4])
def test_five_to_ten_cards_a_day_from_the_top_each_asked_both_ways_and_never_twice_running(missed):
    chance, met = Random(2), []
    for day in range(12):
        steps = study(day, lambda _: "wrong" if chance.random() < missed else 2000)
        new, hands = new_cards(steps), [hand for step in steps for hand in step.hands]
        assert 5 <= len(new) <= 10 or len(met) == 52
        assert all({(str(n),), (STACK.cards[n - 1],)} <= set(hands) for n in new)
        assert all(one != other for one, other in pairwise(hands))
        assert study_steps(learner(day), STACK) == []
        met += new
    assert met == list(range(1, 53))


def test_a_miss_or_a_hint_comes_back_soonest_then_a_slow_answer():
    def answer(hand):
        return {"1": "wrong", "2": 9000}.get(hand[0], 2000)

    for day in (0, 1):
        study(day, answer)
    practised("stack-card", 2000, day=1, hand=("4",), hints=1, about={"convention": RULES})
    missed, slow, quick, hinted = (each.due for each in card_states(learner(1), STACK)[:4])
    assert missed == hinted < slow < quick


def test_cards_become_known_and_are_then_left_alone():
    loads = [sum(step.count for step in study(day)) for day in range(30)]
    assert {each.state for each in card_states(learner(30), STACK)} == {"known"}
    assert sum(loads[20:]) < sum(loads[:10]) / 2


def test_cards_shown_to_be_known_in_a_drill_are_not_taught_and_leave_room_for_new_ones():
    practised("stack-card", *[(2000, {"hand": (str(n),)}) for n in range(1, 11)], about={"convention": RULES})
    assert new_cards(study(0)) == list(range(11, 18))
    assert study_steps(learner(), STACK) == []


def test_someone_who_does_the_trick_with_a_stack_meets_it_first():
    steps = plan_practice(learner(convention=RULES))
    assert new_cards(steps) == list(range(1, 8))
    assert steps[-1].positions == range(1, 8)


def test_a_study_ends_by_itself_and_goes_on_where_it_stopped(trainer):
    command = "study", "mnemonica", "--keys", "--json"

    def asked(typed):
        events = trainer(*command, typed=typed).json
        return [tuple(event["hand"]) for event in events if event["event"] == "verdict"]

    first, rest = asked("skip\n" * 4), asked("skip\n" * 500)
    assert sorted(first) == [("1",), ("2",), ("3",), ("4",)]
    assert set(first + rest) == {(each,) for n in range(7) for each in (str(n + 1), STACK.cards[n])}
    assert all(one != other for one, other in pairwise(rest))
    assert "Nothing more is due today." in trainer(*command).stderr


@pytest.mark.parametrize("drill", ["stack-card", "stack-position", "stack-count"])
def test_a_range_keeps_to_its_positions(trainer, drill):
    flags = "--stack", "mnemonica", "--range", "2-4", "--keys", "--json", "--seed", 1
    events = trainer("drill", drill, *flags, typed="skip\n" * 30).json
    hands = [event["hand"] for event in events if event["event"] == "verdict"]
    assert {hand[0] for hand in hands} in ({"2", "3", "4"}, set(STACK.cards[1:4]))
    assert all(one != other for one, other in pairwise(hands))


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("drill stack-card --stack mnemonica --range 0-10", "go from 1 to 52"),
        ("drill stack-card --stack mnemonica --range 10-1", "a lower position, then a higher"),
        ("drill stack-card --stack mnemonica --range ten", "such as 1-10"),
        ("drill pair --range 1-10", "for the stack drills"),
        ("study", "which stack"),
        ("study mnemonika", "mnemonica"),
        ("today --minutes 0", "--minutes cannot be 0"),
        ("today --minutes nan", "--minutes cannot be"),
        ("today --who a/b", "a slash"),
    ],
)
def test_bad_input_names_its_cause_and_changes_nothing(trainer, home, words, cause):
    assert cause in trainer(*words.split(), "--keys", status=2).stderr
    assert not (home / "data").exists()
