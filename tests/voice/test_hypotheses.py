"""Putting two recognisers' hypotheses together."""

from trainer.answers.tokens import Word
from trainer.answers.vocabulary import lexicon
from trainer.voice.listening.hypotheses import Hypothesis, doubting_lone_words


def timed(text):
    return tuple(Word(word, 300 * place, 300 * place + 300) for place, word in enumerate(text.split()))


def test_a_rank_is_unsure_unless_the_other_recogniser_heard_it_at_that_moment():
    ours, theirs = timed("two of clubs three of hearts"), timed("deuce of clubs um the hearts three")
    doubted = doubting_lone_words(Hypothesis(0, ours), theirs, lexicon("cards"))
    assert [word.text for word in doubted.words if not word.sure] == ["three"]
