"""How far a transcript strays from what Vosk heard: an edit distance, weighted by how sure Vosk was."""

from collections.abc import Sequence
from typing import NamedTuple

from trainer.answers.tokens import Word
from trainer.answers.vocabulary import Lexicon
from trainer.voice.listening.track import FRAME_MS

UNKNOWN = "[unk]"
TRUST = 3.0  # the cost of replacing a word that Vosk was sure of, as a natural logarithm
ADDING, DROPPING = 1.5, 1.5  # a word that matters
DROPPING_SOUND = 1.0  # that Vosk could make nothing of
SLIGHT = 0.3
MATTERS = ("rank", "suit", "number", "choice", "marker", "command")


class Heard(NamedTuple):
    text: str
    start: int  # frames
    end: int
    confidence: float

    def word(self) -> Word:
        return Word(self.text, self.start * FRAME_MS, self.end * FRAME_MS)


Row = tuple[float, ...]
"""The cost of a transcript against none of Vosk's words, against its first, its first two, and so on."""


class Agreement:
    def __init__(self, heard: Sequence[Heard], known: Lexicon) -> None:
        self._heard, self._known = heard, known
        self._trust = [TRUST * word.confidence**2 if self._matters(word.text) else SLIGHT for word in heard]
        self._dropping = [
            trust + (DROPPING if self._matters(word.text) else 0 if word.text == "of" else DROPPING_SOUND)
            for word, trust in zip(heard, self._trust, strict=True)
        ]
        self._rows: dict[tuple[str, ...], Row] = {
            (): tuple(sum(self._dropping[:count]) for count in range(len(heard) + 1))
        }

    def so_far(self, words: tuple[str, ...]) -> float:
        """The least that a transcript which begins like this can cost."""
        return min(self._row(words))

    def in_all(self, words: tuple[str, ...]) -> float:
        return self._row(words)[-1]

    def partners(self, words: tuple[str, ...]) -> list[int | None]:
        """For each word, the place of the word of Vosk's that it stands for, if any."""
        partners: list[int | None] = []
        count = len(self._heard)
        while words:
            row, above = self._row(words), self._row(words[:-1])
            if count and row[count] == above[count - 1] + self._replacing(count - 1, words[-1]):
                words, count = words[:-1], count - 1
                partners.append(count)
            elif count and row[count] == row[count - 1] + self._dropping[count - 1]:
                count -= 1
            else:
                words = words[:-1]
                partners.append(None)
        return partners[::-1]

    def same(self, first: str, second: str) -> bool:
        return self._known.get(first, first) == self._known.get(second, second)

    def _row(self, words: tuple[str, ...]) -> Row:
        if words not in self._rows:
            above, adding = self._row(words[:-1]), ADDING if self._matters(words[-1]) else SLIGHT
            row = [above[0] + adding]
            for place, dropping in enumerate(self._dropping):
                replaced = above[place] + self._replacing(place, words[-1])
                row.append(min(replaced, above[place + 1] + adding, row[place] + dropping))
            self._rows[words] = tuple(row)
        return self._rows[words]

    def _replacing(self, place: int, word: str) -> float:
        heard = self._heard[place].text
        if self.same(heard, word):
            return 0
        if (word == "of") != (heard == "of"):  # It fits anywhere, so must not excuse a word that matters.
            return self._dropping[place] + (ADDING if self._matters(word) else SLIGHT)
        return self._trust[place] + SLIGHT

    def _matters(self, word: str) -> bool:
        return word in self._known and self._known[word].kind in MATTERS
