"""Dealers that take no account of the user."""

from collections.abc import Iterable
from random import Random

from trainer.answers.question import Drill, Hand
from trainer.core.convention import Convention
from trainer.drills.advice import Deal, Dealer
from trainer.log.format import DealSource


def random_dealer(drill: Drill, convention: Convention, seed: int | None = None) -> Dealer:
    chance = Random(seed)
    return lambda _: Deal(drill.deal(chance, convention), "random" if seed is None else "seeded")


def list_dealer(hands: Iterable[Hand], source: DealSource = "listed") -> Dealer:
    deals = (Deal(hand, source) for hand in hands)
    return lambda _: next(deals, None)
