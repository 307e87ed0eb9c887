"""Turn words, typed or heard, into cards, numbers and the other things that they name."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache

from trainer.answers.vocabulary import Lexicon, Meaning, lexicon
from trainer.core.cards import Card
from trainer.core.errors import BadInput

ITEM, TALK = "item", "talk"
NOISE = "[noise]"
"""Heard for a short sound by itself that was no word: a cough, a grunt, or perhaps a mumbled card."""
LONGEST_PHRASE_WORDS = 5
_CHUNK = re.compile(r"(?:[^\W_]|['♣♧♥♡❤♠♤♦♢])+")


@dataclass(frozen=True)
class Word:
    text: str
    start_ms: int = 0
    end_ms: int = 0
    sure: bool = True
    rival: str | None = None  # what else an unsure word may have been


@dataclass(frozen=True)
class Token:
    """An item's value is a card (`8H`), a rank alone (`8`), a number (`21`) or a choice (`red`)."""

    kind: str
    value: str
    words: tuple[Word, ...]

    @property
    def start_ms(self) -> int:
        return self.words[0].start_ms

    @property
    def end_ms(self) -> int:
        return self.words[-1].end_ms

    @property
    def sure(self) -> bool:
        return all(word.sure for word in self.words)

    @property
    def text(self) -> str:
        return " ".join(word.text for word in self.words)


def parse_cards(text: str) -> list[Card]:
    """The cards in typed text: `10h`, `TH`, `10♥` or `ten of hearts`, with any separator or none."""
    cards = []
    for token in tokenize(typed_words(text), lexicon("cards", "notation")):
        if token.kind == ITEM and len(token.value) == 2:
            cards.append(Card(token.value))
        elif token.text != "the":
            raise BadInput(not_a_card(token.text))
    return cards


def not_a_card(text: str) -> str:
    return f"{text[:40]!r} is not a card. Give a rank and a suit, such as 10h, QS or two of clubs."


def typed_words(text: str, cards: bool = True) -> list[Word]:
    """Split text into words. With `cards`, run-together notation such as `3hqd` comes apart too."""
    chunks = _CHUNK.findall(text.lower().replace("\N{VARIATION SELECTOR-16}", ""))
    return [Word(word) for chunk in chunks for word in (_come_apart(chunk) if cards else [chunk])]


def tokenize(words: Sequence[Word], known: Lexicon) -> list[Token]:
    tokens: list[Token] = []
    for token in _phrases(words, known):
        if not _absorb(tokens, token):
            tokens.append(token)
    kinds = {"rank": ITEM, "card": ITEM, "number": ITEM, "choice": ITEM, "suit": TALK, "of": TALK}
    return [replace(token, kind=kinds.get(token.kind, token.kind)) for token in tokens]


def _phrases(words: Sequence[Word], known: Lexicon) -> Iterator[Token]:
    position = 0
    while position < len(words):
        for length in range(LONGEST_PHRASE_WORDS, 0, -1):
            span = tuple(words[position : position + length])
            text = " ".join(word.text for word in span)
            if meaning := Meaning("filler", NOISE) if text == NOISE else known.get(text):
                break
        else:
            is_number = text.isdecimal() and known.get("one") == Meaning("number", "1")
            meaning = Meaning("number", text.lstrip("0") or "0") if is_number else Meaning(TALK, text)
        yield Token(*meaning, span)
        position += len(span)


def _absorb(tokens: list[Token], token: Token) -> bool:
    """Join a suit to its rank, or a unit to its ten, across any fillers between them."""
    place = next((place for place in reversed(range(len(tokens))) if tokens[place].kind != "filler"), None)
    if place is None:
        return False
    head = tokens[place]
    if head.kind == "rank" and token.kind == "of":
        kind, value = "rank", head.value
    elif head.kind == "rank" and token.kind == "suit":
        kind, value = "card", head.value + token.value
    elif awaits_unit(head) and token.kind == "number" and len(token.value) == 1 and token.value != "0":
        kind, value = "number", head.value[0] + token.value
    else:
        return False
    tokens[place:] = [Token(kind, value, head.words + token.words)]
    return True


def awaits_unit(token: Token) -> bool:
    """Whether this is a word like "twenty", which may yet become "twenty one"."""
    return token.value.isdecimal() and token.text.isalpha() and int(token.value) in range(20, 100, 10)


@cache
def _notation() -> tuple[frozenset[str], re.Pattern[str], re.Pattern[str]]:
    known = lexicon("drill", "cards", "notation")
    whole = {word for phrase in known | lexicon("performance") for word in phrase.split()} - {"ah"}
    joinable = [word for word, meaning in known.items() if meaning.kind not in ("filler", "command")]
    piece = "|".join(sorted(joinable, key=len, reverse=True))
    suit, rank = (
        "|".join(w for w, m in lexicon("notation").items() if m.kind == k) for k in ("suit", "rank")
    )
    return frozenset(whole), re.compile(piece), re.compile(f"({suit})({rank})")


def _come_apart(chunk: str) -> list[str]:
    whole_words, piece, suit_first = _notation()
    if chunk in whole_words:
        return [chunk]
    if flipped := suit_first.fullmatch(chunk):
        return [flipped[2], flipped[1]]
    pieces = piece.findall(chunk)
    return pieces if "".join(pieces) == chunk else [chunk]
