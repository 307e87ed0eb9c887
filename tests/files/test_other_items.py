"""Lists of hands with jokers, face-down cards and a coin."""

import pytest

from trainer.core.errors import BadInput
from trainer.files.card_files import read_hands

WITH_A_COIN, WITH_DOWN = ("BJ", "RJ", "heads", "tails"), ("XX",)


def read(home, text, size, extras=()):
    (home / "hands.txt").write_text(text, encoding="utf-8")
    return read_hands(home / "hands.txt", size, extras=extras)


@pytest.mark.parametrize(
    "text",
    [
        "BJ 8H RJ 2C 9S tails",
        "Hands with the red joker\n\n1. black joker, eight of hearts, Red Joker, 2♣, 9♠ (coin: TAILS)\n",
        'Heads or tails,A,B,C,D,E\r\ntails,"Joker (black)",8h,rj,2c,9s\r\n',
    ],
)
def test_jokers_and_the_coin_are_read_however_they_are_written(home, text):
    assert read(home, text, 6, WITH_A_COIN) == [("BJ", "8H", "RJ", "2C", "9S", "tails")]


def test_only_a_face_down_card_may_repeat(home):
    hands = read(home, "Face-down rows\ndown KC face down\nXX xx XX\n3H XX 9S", 3, WITH_DOWN)
    assert hands == [("XX", "KC", "XX"), ("XX", "XX", "XX"), ("3H", "XX", "9S")]


@pytest.mark.parametrize(
    ("text", "size", "extras", "cause"),
    [
        ("BJ 3H 8H 2C QD 9S", 5, (), "uses no jokers"),
        ("joker 8H 2C QD 9S", 5, (), "uses no jokers"),
        ("3H down 2C QD", 4, (), "face up"),
        ("joker 8H 2C QD 9S heads", 6, WITH_A_COIN, "which joker"),
        ("3H 8H 2C QD 9S H", 6, WITH_A_COIN, "heads or tails"),
        ("BJ BJ 2C QD 9S heads", 6, WITH_A_COIN, "twice"),
        ("third,second,first\n9S,XX,3H", 3, WITH_DOWN, "out of order"),
        ("coin,card 5,card 4,card 3,card 2,card 1\nheads,9S,QD,2C,8H,3H", 6, WITH_A_COIN, "out of order"),
        ("3H 8H 2C QD heads", 6, WITH_A_COIN, "5 cards and a coin's side"),
        ("XX XX", 3, WITH_DOWN, "has 2"),
    ],
)
def test_what_the_method_cannot_take_is_named(home, text, size, extras, cause):
    with pytest.raises(BadInput, match=f"line 1: .*{cause}"):
        read(home, text, size, extras)


def test_a_note_in_a_plain_list_is_still_a_note(home):
    assert read(home, "3H 8H 2C QD 9S heads down", 5) == [("3H", "8H", "2C", "QD", "9S")]
