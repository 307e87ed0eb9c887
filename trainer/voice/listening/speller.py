"""What Moonshine's spellings mean to a drill, and how unlikely each is: a cost, as a natural logarithm."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise

from trainer.answers.forms import Form
from trainer.answers.parser import lexicon_for
from trainer.answers.tokens import ITEM, TALK, Word, tokenize
from trainer.answers.vocabulary import grammar_file, lexicon, phrases_for
from trainer.core.wording import number_name

SPELLING_COSTS = {"same": 0.7, "near": 2.0}
TALK_COST = 6.0
MORE_TALK_COST = 1.0  # Once someone is talking, more talk is no surprise.
ASIDE_COST = 2.0  # a word of ours that is no part of a card's name
PART_COST = 5.0  # a word that means nothing without the rest of its phrase
UNDEALT_COST = 3.0
REPEAT_COST = 2.5
BROKEN_NAME_COST = 4.0
NAME_KINDS = ("rank", "of", "suit", "number", "choice")


class Speller:
    def __init__(self, form: Form) -> None:
        self._form, self._known = form, lexicon_for(form)
        self._readings: dict[str, dict[str, float]] = defaultdict(dict)
        for phrase, meaning in self._known.items():
            expected = meaning.kind in NAME_KINDS or meaning.value == "hide"
            self._readings[phrase][phrase] = 0 if expected else ASIDE_COST
        self._pairs = {pair for phrase in self._known for pair in pairwise(phrase.split())}
        self._pairs.add(("hide", "the"))
        for word in {word for pair in self._pairs for word in pair}:
            self._readings[word].setdefault(word, PART_COST)
        for likeness, table in grammar_file("spellings").items():
            for word in table.keys() & self._readings.keys():
                for spelling in table[word]:
                    self._readings[spelling][word] = self._readings[word][word] + SPELLING_COSTS[likeness]
        for figures, words in self._figures():
            self._readings[figures][words] = 0
        self._strange: dict[tuple[str, ...], float] = {}
        self._least_costs: dict[str, float] = {}
        for spelling, readings in self._readings.items():
            for length in range(len(spelling) + 1):
                begun = spelling[:length]
                self._least_costs[begun] = min(self._least_costs.get(begun, TALK_COST), *readings.values())

    def least_cost(self, begun: str) -> float:
        """The least that a word which begins like this can cost."""
        return self._least_costs.get(begun, TALK_COST)

    def runs_on(self, spelt: str, more: str) -> bool:
        """Whether these letters are part of the same word. Ranks are often written as one long number."""
        if not spelt or (not (spelt + more)[len(spelt) - 1 :].isalpha() and "'" not in spelt + more):
            return not spelt or spelt + more in self._least_costs
        return True

    def readings(self, before: tuple[str, ...], spelt: str) -> Iterator[tuple[tuple[str, ...], float]]:
        """The transcript with this word added, for each thing that it may be."""
        if not spelt:
            yield before, 0
            return
        readings = self._readings.get(spelt, {})
        for words, cost in readings.items():
            yield (*before, *self._usual(words).split()), cost + self._oddness(before, words)
        if spelt not in readings and not (readings and spelt.isdecimal()):
            talking = bool(before) and before[-1] not in self._readings
            yield (*before, spelt), MORE_TALK_COST if talking else TALK_COST

    def _usual(self, word: str) -> str:
        """So that "spade" and "spades" make one transcript, and not two that seem to be rivals."""
        meaning = self._known.get(word)
        return phrases_for(meaning, self._known)[0] if meaning and meaning.kind in ("rank", "suit") else word

    def _figures(self) -> Iterator[tuple[str, str]]:
        if self._form.kind == "number":
            yield from ((str(number), number_name(number)) for number in range(100))
        elif self._form.kind != "choice":
            for figures, rank in lexicon("notation").items():
                if figures.isdecimal():
                    yield figures, phrases_for(rank, self._known)[0]

    def _oddness(self, before: tuple[str, ...], word: str) -> float:
        if before and (before[-1], word) in self._pairs:
            return -self._readings[word][word] - (PART_COST - ASIDE_COST) * (before[-1] not in self._known)
        return self._strangeness((*before, *word.split())) - self._strangeness(before)

    def _strangeness(self, words: tuple[str, ...]) -> float:
        """Of names that are broken, were not dealt, or come twice with no correction between."""
        if words not in self._strange:
            cost, named = 0.0, []
            tokens = tokenize([Word(word) for word in words], self._known)
            for token in tokens:
                if token.kind == ITEM:
                    options = self._form.matches(token.value)
                    cost += UNDEALT_COST * (not options) + REPEAT_COST * (
                        len(options) == 1 and options in named
                    )
                    cost += BROKEN_NAME_COST * (token.words[-1].text == "of" and token is not tokens[-1])
                    named.append(options)
                elif token.kind == "marker":
                    named = []
                elif token.text in self._known and token.kind == TALK:
                    cost += BROKEN_NAME_COST
            self._strange[words] = cost
        return self._strange[words]
