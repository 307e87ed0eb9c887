"""A practice trainer for the Fitch Cheney five-card trick, and the trick itself as a library."""

from trainer.core.cardfiles import load_stack
from trainer.core.cards import DECK, Card
from trainer.core.cheney import Answer, Working, decode, encode, explain
from trainer.core.convention import Convention
from trainer.core.errors import BadInput
from trainer.core.stacks import Stack
from trainer.core.tokens import parse_cards

__version__ = "0.1.0"
__all__ = [
    "DECK",
    "Answer",
    "BadInput",
    "Card",
    "Convention",
    "Stack",
    "Working",
    "decode",
    "encode",
    "explain",
    "load_stack",
    "parse_cards",
]
