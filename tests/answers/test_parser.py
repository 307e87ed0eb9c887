"""From timed words to an answer, or to a question about it."""

from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from timed_words import FORM, HAND, SHOWN, spoken
from wordings import counting_aloud, guessing_aloud, in_own_words

from trainer import DECK
from trainer.answers.draft import Draft
from trainer.answers.follow_ups import follow_up_for, with_reply
from trainer.answers.forms import Form, a_number, any_card, any_ranks, one_of, some_of
from trainer.answers.parser import parse
from trainer.answers.tokens import typed_words


def read(script, form=FORM, **options):
    return parse(spoken(script), Draft(form), **options)


def reply(script, form=FORM):
    draft = read(script, form)
    return None if follow_up_for(draft) or draft.correcting else draft.reply()


def read_pieces(pieces, form):
    script = " ".join(
        " ".join(w.text for w in typed_words(text, cards=False)) + " ." * (pause > 0.3)
        for text, pause in pieces
    )
    return reply(script, form)


@pytest.mark.parametrize(
    "script",
    [
        "three, queen, nine, two, no, two, nine",
        "three, queen, nine, two. two, nine",
        "three and eight, so four, five, six. hide eight, three, queen, two, nine",
        "three and eight, so four, five, six. three, queen, two, nine",
        "okay so the three, um, queen, deuce and nine",
        "three three of hearts, queen of. diamonds, two, nine",
        "three, nine, no sorry, queen, two, nine",
        "three, nine, no wait, queen, two, nine",
        "three, queen, nine, oops, two, nine",
        "three, queen, nine. actually. two, nine",
        "nine, two. let me think. three, queen, two, nine",
        "three of hearts. three. queen of diamonds, two of clubs, nine of spades",
        "three of hearts, lovely, now the queen of diamonds. are you sure. two of clubs, nine of spades",
        "keep the eight, and show the three, then the queen, the two and the nine",
        "hide heart eight, heart three, diamond queen, club two, spade nine",
        "hide the eight, show the three, that's five steps, so queen, two, nine",
        "hide the eight, three, that makes five, so queen, two, nine",
        "hide eight, three. four five six seven eight. queen, two, nine",
        "hide the eight. the two is lowest. three, queen, two, nine",
        "hide the three, no, the eight, three, queen, two, nine",
        "hide eight of hearts, three, queen, two, nine, and the eight is hidden",
        "eight hidden, three, queen, two, nine",
        "three, queen, two, nine, eight hidden",
        "three, queen, two, nine, hidden eight",
        "hide eight, three, not the nine, the queen, two, nine, no problem",
        "the eight stays with me, the three goes first, then queen, two, nine",
        "three, queen, two, nine, hiding the eight",
        "lead with the three, keep the eight, then queen, two, nine",
        "nine, two, queen, three. hide eight. three, queen, two, nine",
        "three, eight, two, queen, nine. three, queen, two, nine",
        "i would go with three, queen, two, nine i guess",
        "hide we eight of hearts, three, queen, two, nine",
    ],
)
def test_all_these_are_one_answer(script):
    assert reply(script).items == SHOWN
    assert reply(script).hidden in (None, "8H")


@pytest.mark.parametrize(
    "script",
    [
        "the three up to the eight is five, and the two is lowest, and the queen is highest",
        "nine and queen, so ten, jack, queen, that makes three",
        "we got there at eight and left at nine with two or three friends",
        "three, queen, nine, two, no",
        "eight, three, queen, two, nine",
    ],
)
def test_none_of_these_is_scored(script):
    assert reply(script) is None


@given(
    st.permutations(DECK), st.lists(st.sampled_from(["", "um", ".", "the", "then"]), min_size=4, max_size=4)
)
def test_any_cards_in_full_are_read_as_said(deck, gaps):
    script = " ".join(f"{gap} {card.name}" for gap, card in zip(gaps, deck, strict=False))
    assert reply(script, some_of(tuple(deck[:5]), 4, "optional")).items == tuple(deck[:4])


def test_answers_in_ordinary_words():
    for chance in map(Random, range(1000)):
        hand = tuple(chance.sample(DECK, 5))
        hidden, *shown = chance.sample(hand, 5)
        pieces = in_own_words(hand, hidden, shown, chance)
        assert read_pieces(pieces, some_of(hand, 4, "optional")) == (tuple(shown), hidden, None), pieces


def test_guessing_and_counting_aloud():
    for chance in map(Random, range(300)):
        shown, pieces, answer = guessing_aloud(chance.sample(DECK, 5), chance)
        assert read_pieces(pieces, any_card(shown)) == ((answer["hidden"],), None, None), pieces
        (base, _), pieces, steps = counting_aloud(chance.sample(DECK, 5), chance)
        assert read_pieces(pieces, a_number(0, 13, (0, 1, base.rank, base.rank + 1))) == (
            (str(steps),),
            None,
            None,
        ), pieces


@pytest.mark.parametrize(
    ("script", "number"),
    [
        ("two seven", 27),
        ("number thirty three", 33),
        ("i think it's five", 5),
        ("twenty. one", 21),
        ("fourteen minus eight is six, doubled, twelve", 12),
        ("twelve, no, thirteen", 13),
        ("fourteen minus eight", None),
    ],
)
def test_numbers(script, number):
    said = reply(script, a_number(1, 52))
    assert (said and said.number) == number


def test_a_card_on_the_table_is_no_answer():
    draft = read("three of hearts", any_card(SHOWN))
    assert follow_up_for(draft).problem == "3♥ is on the table."


def test_other_shapes_of_answer():
    assert reply("red, no, black", one_of("red", "black")).items == ("black",)
    assert reply("the eight, the two and the ace, done", any_ranks("A248")).items == ("8", "2", "A")
    assert reply("three and eight, so", some_of(HAND, 1, "first")) is None
    assert reply("three, hiding the eight", some_of(HAND, 1, "first")) == (("3H",), "8H", None)


def test_a_rank_alone_is_the_card_that_is_left():
    form = some_of(("8C", *HAND[:4]), 4, "optional")
    assert reply("hide eight of hearts, three, eight, two, queen", form).items == ("3H", "8C", "2C", "QD")


@pytest.mark.parametrize(
    ("script", "command"),
    [
        *(("i don't know", "skip"), ("um pass", "skip"), ("what's the answer", "skip"), ("hang on", "pause")),
        *(
            ("okay i'm done", "stop"),
            ("no that's not what i said", "misheard"),
            ("what can i say", "commands"),
        ),
        *(("three, queen. help", "hint"), ("don't stop", None), ("no idea where it is", None)),
    ],
)
def test_a_command_is_said_by_itself(script, command):
    said = read(script).command
    assert (said and said.value) == command


def test_with_a_cue_nothing_counts_until_the_hidden_card_is_named():
    assert not read("three, queen, two, nine", cue=True).slots
    assert read("nine, two. keep the eight, three, queen, two, nine", cue=True).reply().items == SHOWN


@pytest.mark.parametrize(
    ("script", "question", "answer"),
    [
        ("three, queen, two of spades, nine", "I heard two of spades. Third card?", "clubs"),
        ("hide eight, three, queen, eight, nine", "You hid the eight of hearts. Third card?", "two of clubs"),
        ("three, queen, two?, nine", "Third card again?", "three queen two nine"),
        ("eight, three, queen, two, nine", "I heard 5 cards. Which is hidden?", "the eight"),
    ],
)
def test_a_doubt_is_asked_about_and_the_first_time_stands(script, question, answer):
    first = read(script)
    asked = follow_up_for(first)
    assert asked.spoken == question
    mended = with_reply(first, asked, spoken(answer, now=9000))
    assert (mended.reply().items, mended.end_ms) == (SHOWN, first.end_ms)


def test_an_answer_that_stops_short_can_be_carried_on():
    first = read("hide eight, three, queen")
    asked = follow_up_for(first)
    assert asked.spoken == "I have hide eight of hearts, three of hearts, queen of diamonds. And the rest?"
    assert with_reply(first, asked, spoken("two, nine", now=9000)).reply() == (SHOWN, "8H", None)


def test_face_down_cards_and_a_coin():
    row = Form("cards", (*HAND[:4], "XX"), 3, "first", words=("face_down",), repeatable=("XX",))
    assert reply("hide eight, down, down, three", row) == (("XX", "XX", "3H"), "8H", None)
    assert reply("hide eight, all face down", row) == (("XX",) * 3, "8H", None)
    assert reply("hide eight, three, the two goes face down, queen", row).items == ("3H", "XX", "QD")
    assert reply("three, eight, two, queen", row) is None
    guess = Form("cards", DECK, given=SHOWN, words=("coin",), extras=("heads", "tails"))
    for script in ("ace of clubs, tails", "tails. ace of clubs", "ace of clubs and heads, no, tails"):
        assert reply(script, guess) == (("AC",), None, "tails")
    assert follow_up_for(read("ace of clubs", guess)).spoken == "Heads or tails?"
