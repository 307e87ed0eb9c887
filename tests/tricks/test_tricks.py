"""Each trick is proved by moving the cards, and shown to fail when its condition is broken."""

from itertools import combinations, product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from trainer.core.cards import DECK, Card
from trainer.tricks import down_under, face_up, faro, gilbreath, powers_of_two, three_piles, twenty_one
from trainer.tricks._moves import cut, deal_off, of_colour
from trainer.tricks.reds_blacks import reds_and_blacks

decks = st.permutations(DECK).map(tuple)
CLUBS = DECK[:13]


def deck_starting(*ranks):
    """A deck whose three piles start with these ranks."""
    starters = [Card(CLUBS[rank - 1][0] + suit) for rank, suit in zip(ranks, "CHS", strict=True)]
    others = (card for card in DECK if card not in starters)
    piles = [[card, *(next(others) for _ in range(10 - min(card.rank, 10)))] for card in starters]
    return (*(card for pile in piles for card in pile), *others)


@pytest.mark.parametrize(("size", "place"), [(9, 5), (21, 11), (27, 14)])
def test_twenty_one_brings_every_card_to_the_middle(size, place):
    for card in DECK[:size]:
        *_, last = twenty_one.play(DECK[:size], card)
        assert last.gathered[place - 1] == card
        assert sorted(last.gathered) == sorted(DECK[:size])


def test_twenty_one_worked_example():
    rounds = twenty_one.play(DECK[:21], DECK[16])
    assert [each.gathered.index(DECK[16]) + 1 for each in rounds] == [13, 12, 11]


def test_twenty_one_fails_a_round_early_or_with_the_column_misplaced():
    packet = DECK[:21]
    early, misplaced = set(), set()
    for card in packet:
        _, second, last = twenty_one.play(packet, card)
        early.add(second.gathered.index(card) + 1)
        misplaced.add(twenty_one.gather(last.columns, last.pointed_at, above=0).index(card) + 1)
    assert early == {10, 11, 12}
    assert misplaced == {4}


def test_three_piles_reaches_the_33rd_card_from_any_three_ranks():
    for ranks in product(range(1, 14), repeat=3):
        deck = deck_starting(*ranks)
        assert [pile[0].rank for pile in three_piles.deal_piles(deck)[0]] == list(ranks)
        assert three_piles.card_reached(deck) == deck[32]


def test_three_piles_worked_example():
    deck = deck_starting(4, 8, 2)
    piles, rest = three_piles.deal_piles(deck)
    assert [len(pile) for pile in piles] == [7, 3, 9]
    assert (len(rest), rest[13]) == (33, deck[32])


def test_three_piles_fails_if_a_court_is_added_at_face_value():
    deck = deck_starting(13, 8, 2)
    _, rest = three_piles.deal_piles(deck)
    assert rest[13 + 8 + 2 - 1] != deck[32]


@given(decks)
def test_reds_match_blacks_in_equal_halves_and_no_others(deck):
    for taken in range(53):
        reds, blacks = reds_and_blacks(deck, taken)
        assert len(reds) - len(blacks) == taken - 26


def test_reds_match_blacks_for_every_count_of_reds():
    red, black = of_colour("red", DECK), of_colour("black", DECK)
    for count in range(27):
        deck = red[:count] + black + red[count:]
        assert [len(cards) for cards in reds_and_blacks(deck)] == [count, count]


@given(decks)
def test_reds_and_blacks_fails_with_a_black_card_missing(deck):
    reds, blacks = reds_and_blacks(tuple(card for card in deck if card != "QS"))
    assert len(reds) != len(blacks)


def test_face_up_works_for_every_way_to_turn_a_small_packet():
    for count in range(11):
        for turned in combinations(DECK[:10], count):
            taken, rest = face_up.divide(face_up.with_face_up(DECK[:10], turned), count)
            assert face_up.showing(taken) == face_up.showing(rest)


@given(decks, st.integers(0, 52))
def test_face_up_works_only_when_as_many_are_taken_as_were_turned(deck, count):
    lying = face_up.with_face_up(deck, DECK[:count])
    for taking in range(53):
        taken, rest = face_up.divide(lying, taking)
        assert (face_up.showing(taken) == face_up.showing(rest)) == (taking == count)


def test_face_up_worked_example_fails_without_the_turn():
    lying = face_up.with_face_up(DECK, DECK[7:17])
    assert [face_up.showing(group) for group in face_up.divide(lying, 10)] == [7, 7]
    assert [face_up.showing(group) for group in (lying[:10], lying[10:])] == [3, 7]


@pytest.mark.parametrize(("size", "faros"), [(8, 3), (52, 8)])
def test_out_faros_restore_the_order_and_no_sooner(size, faros):
    packet = DECK[:size]
    assert [count for count in range(1, faros + 1) if faro.out_faros(packet, count) == packet] == [faros]


def test_faro_worked_example():
    orders = [[card.rank for card in faro.out_faros(CLUBS[:8], count)] for count in (1, 2)]
    assert orders == [[1, 5, 2, 6, 3, 7, 4, 8], [1, 3, 5, 7, 2, 4, 6, 8]]


def test_in_faros_take_52_to_restore_the_deck():
    deck, restored = DECK, []
    for count in range(1, 53):
        top, bottom = cut(deck, 26)
        deck = faro.weave(bottom, top)
        restored += [count] * (deck == DECK)
    assert restored == [52]


@pytest.mark.parametrize("top", [25, 27])
def test_one_faro_with_unequal_halves_spoils_the_order(top):
    deck = faro.out_faros(faro.weave(*cut(DECK, top)), 7)
    assert deck != DECK
    assert sorted(deck) == sorted(DECK)


def pairs_are_mixed(packet):
    return all(first.is_red != second.is_red for first, second in gilbreath.in_pairs(packet))


def every_riffle(left, right):
    places = combinations(range(len(left) + len(right)), len(left))
    return [gilbreath.riffle(left, right, chosen) for chosen in places]


@pytest.mark.parametrize("count", range(13))
def test_gilbreath_holds_for_every_deal_and_riffle_of_twelve_cards(count):
    packet = gilbreath.alternating(DECK)[:12]
    assert all(map(pairs_are_mixed, every_riffle(*deal_off(packet, count))))


@given(decks, st.sets(st.integers(0, 51)))
def test_gilbreath_holds_for_a_full_deck(deck, places):
    mixed = gilbreath.riffle(*deal_off(gilbreath.alternating(deck), len(places)), places)
    assert sorted(mixed) == sorted(DECK)
    assert pairs_are_mixed(mixed)


@pytest.mark.parametrize("count", range(1, 12))
def test_gilbreath_survives_an_odd_cut_but_not_an_even_one(count):
    packet = gilbreath.alternating(DECK)[:12]
    assert all(map(pairs_are_mixed, every_riffle(*cut(packet, count)))) == (count % 2 == 1)


def test_gilbreath_worked_example():
    dealt, rest = deal_off(gilbreath.alternating(DECK)[:8], 3)
    packets = dealt, rest, gilbreath.riffle(dealt, rest, {0, 4, 6})
    assert ["".join("BR"[card.is_red] for card in each) for each in packets[:2]] == ["RBR", "BRBRB"]
    assert "".join("BR"[card.is_red] for card in packets[2]) == "RBRBBRRB"


@pytest.mark.parametrize("called", range(2, 53))
def test_down_under_leaves_the_top_card_for_one_number_dealt_and_no_other(called):
    packets = {dealt: down_under.make_packet(DECK, called, dealt) for dealt in range(1, called + 1)}
    assert {len(packet) for packet in packets.values()} == {called}
    working = [dealt for dealt, packet in packets.items() if down_under.down_under(packet)[-1] == DECK[0]]
    assert working == [down_under.cards_to_deal(called)]


def test_down_under_worked_examples_fail_if_the_first_card_goes_under():
    for called, dealt in ((14, 12), (16, 16)):
        assert down_under.cards_to_deal(called) == dealt
        first, *rest = down_under.make_packet(DECK, called, dealt)
        assert down_under.down_under((*rest, first))[-1] != DECK[0]


@pytest.mark.parametrize("rank", range(1, 14))
def test_powers_of_two_make_each_rank_in_exactly_one_way(rank):
    handfuls = (set(cards) for size in range(5) for cards in combinations(powers_of_two.POCKET, size))
    ways = [cards for cards in handfuls if sum(card.rank for card in cards) == rank]
    assert ways == [set(powers_of_two.bring_out(rank))]


def test_powers_of_two_fails_with_a_five_for_the_four():
    pocket = tuple(map(Card, ("AC", "2H", "5S", "8D")))
    assert [card.rank for card in powers_of_two.bring_out(11)] == [8, 2, 1]
    assert powers_of_two.total(powers_of_two.bring_out(4, pocket)) != 4
