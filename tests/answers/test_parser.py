"""From timed words to an answer, or to a question about it."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from trainer import DECK, Card
from trainer.answers.follow_ups import query_for, with_reply
from trainer.answers.forms import a_number, some_of
from trainer.answers.parser import read
from trainer.answers.tokens import NOISE, Word

FORM = some_of(tuple(map(Card, ("3H", "8H", "2C", "QD", "9S"))), 4, "optional")
SHOWN = ("3H", "QD", "2C", "9S")


def spoken(script, now=0):
    """A full stop is a pause. `six/eight` is an unsure six that may have been an eight."""
    words = []
    for text in script.replace(",", "").replace(".", " .").split():
        said, doubt, rival = text.partition("/")
        words += [Word(said, now, now + 300, not doubt, rival or None)] * (text != ".")
        now += 1500 if text == "." else 300
    return words


@pytest.mark.parametrize(
    "script",
    [
        "three, queen, nine, two, no, two, nine",
        "three and eight, so four, five, six. hide eight, three, queen, two, nine",
        "okay so the three, um, queen, deuce and nine",
        "three three of hearts, queen of. diamonds, two, nine",
        "three, nine, no sorry, queen, two, nine",
        "nine, two. let me think. three, queen, two, nine",
        f"three. {NOISE}. queen, two, nine",
        "three of hearts. three. queen of diamonds, two of clubs, nine of spades",
        "three of hearts, queen of diamonds. five. two of clubs, nine of spades",
    ],
)
def test_all_these_are_one_answer(script):
    draft = read(spoken(script), FORM)
    assert query_for(draft) is None
    assert draft.reply().items == SHOWN


@given(
    st.permutations(DECK), st.lists(st.sampled_from(["", "um", ".", "the", NOISE]), min_size=4, max_size=4)
)
def test_any_cards_in_full_are_read_as_said(deck, gaps):
    script = " ".join(f"{gap} {card.name}" for gap, card in zip(gaps, deck, strict=False))
    assert read(spoken(script), some_of(tuple(deck[:5]), 4, "optional")).reply().items == tuple(deck[:4])


@pytest.mark.parametrize(
    ("script", "question", "reply"),
    [
        ("three, queen, two/eight, nine", "Third card: two or eight?", "two"),
        ("three, queen, two of spades, nine", "I heard two of spades. Third card?", "clubs"),
        ("hide eight, three, queen, eight, nine", "You hid the eight of hearts. Third card?", "two of clubs"),
        (
            "three, queen, three, nine",
            "I heard three of hearts twice. Again, please.",
            "three queen two nine",
        ),
    ],
)
def test_a_doubt_is_asked_about_and_the_first_time_stands(script, question, reply):
    first = read(spoken(script), FORM)
    query = query_for(first)
    assert query.spoken == question
    mended = with_reply(first, query, spoken(reply, now=9000))
    assert (mended.reply().items, mended.end_ms) == (SHOWN, first.end_ms)


def test_a_sound_that_may_have_been_the_missing_card_is_worth_asking_about():
    assert read(spoken(f"three. {NOISE}. two, nine"), FORM).garbled
    assert not read(spoken("three. um. two, nine"), FORM).garbled


def test_a_number_in_doubt_is_asked_about():
    assert query_for(read(spoken("thirteen/thirty"), a_number(1, 52))).spoken == "Your answer: 13 or 30?"


def test_a_garbled_word_after_hide_does_not_make_the_hidden_card_a_shown_one():
    assert not read(spoken("hide we eight of hearts, three, queen, two"), FORM).full


def test_the_last_card_again_after_a_pause_is_asked_about():
    assert query_for(read(spoken("three, queen, two, nine. nine"), FORM)).reason == "too-many"
