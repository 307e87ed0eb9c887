"""Things that hands do with cards. A packet is a tuple, top card first."""

from collections.abc import Iterable
from random import Random

from trainer.core.cards import DECK, Card

Packet = tuple[Card, ...]


def shuffled(chance: Random, size: int = len(DECK)) -> Packet:
    return tuple(chance.sample(DECK, size))


def cut(packet: Packet, count: int) -> tuple[Packet, Packet]:
    """The cards lifted off in one block, and the rest."""
    return packet[:count], packet[count:]


def deal_off(packet: Packet, count: int) -> tuple[Packet, Packet]:
    """The cards dealt one by one into a pile, which reverses them, and the rest."""
    dealt, rest = cut(packet, count)
    return dealt[::-1], rest


def colour(card: Card) -> str:
    return "red" if card.is_red else "black"


def of_colour(wanted: str, cards: Iterable[Card]) -> Packet:
    return tuple(card for card in cards if colour(card) == wanted)
