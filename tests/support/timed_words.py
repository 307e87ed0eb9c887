"""Words as a recogniser might give them, for the usual hand."""

from trainer import Card
from trainer.answers.forms import some_of
from trainer.answers.tokens import Word

HAND = tuple(map(Card, ("3H", "8H", "2C", "QD", "9S")))
SHOWN = ("3H", "QD", "2C", "9S")
FORM = some_of(HAND, 4, "optional")


def spoken(script, now=0):
    """A full stop is a pause. Some sound was lost from a word that ends in a question mark."""
    words = []
    for text in script.replace(",", "").replace(".", " .").split():
        words += [Word(text.strip("?"), now, now + 300, "?" not in text)] * (text != ".")
        now += 900 if text == "." else 300
    return words
