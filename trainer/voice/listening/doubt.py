"""Whether what Vosk heard can be taken as it stands."""

from collections.abc import Sequence
from dataclasses import replace

from trainer.answers.follow_ups import query_for
from trainer.answers.forms import Form
from trainer.answers.parser import lexicon_for, read
from trainer.answers.tokens import ITEM, NOISE, TALK, Word, tokenize
from trainer.answers.vocabulary import lexicon
from trainer.voice.listening.agreement import Heard
from trainer.voice.listening.foreground import Scene
from trainer.voice.listening.placing import by_phrase, snapped

CERTAIN = 0.97  # Vosk's confidence
SURE_ALONE = 0.8  # with no second opinion to be had
GUESSED = 0.6
UNIMPORTANT = ("of", "the")
GRUNTS = ("the", "and", "oh")  # what a mumbled card or an "um" is most often taken for
CUES = ("hide", "computer")


def fresh_start(heard: Sequence[Heard], scene: Scene) -> int:
    """The number of the last phrase that certainly opens with a cue. What came before can't help with it."""
    opens = [
        number
        for number, words in enumerate(by_phrase(heard, scene))
        if len(words) > 1 and words[0].text in CUES and words[0].confidence >= CERTAIN
    ]
    return opens[-1] if opens else 0


def in_doubt(heard: Sequence[Heard], scene: Scene, form: Form) -> bool:
    if scene.crowded or any(word.confidence < CERTAIN for word in heard if word.text not in UNIMPORTANT):
        return True
    if any(words and words[-1].text in UNIMPORTANT for words in by_phrase(heard, scene)):
        return True
    words = [word.word() for word in heard]
    tokens = tokenize(words, lexicon_for(form))
    if form.on_stage:  # Vosk cannot make a whole order out of patter, but it can make a card.
        return any(token.kind in (ITEM, TALK) for token in tokens)
    if form.kind == "number" or any(token.kind not in (ITEM, "marker", "filler") for token in tokens):
        return True
    draft = read(words, form)
    if draft.full:
        return query_for(draft) is not None
    return None in draft.items or may_be_whole(heard, scene, form)


def may_be_whole(heard: Sequence[Heard], scene: Scene, form: Form) -> bool:
    """Whether there is enough here to be a whole answer or a command, however it was misheard."""
    tokens = tokenize([word.word() for word in heard], lexicon_for(form))
    draft = read([word for token in tokens if token.kind != TALK for word in token.words], form)
    doubtful = sum(token.kind == TALK or token.text in (*UNIMPORTANT, *GRUNTS) for token in tokens)
    enough = max(len(draft.slots) + min(doubtful, 2), len(scene.phrases)) >= (draft.needed or 1)
    return enough or draft.command is not None


def taken_alone(heard: Sequence[Heard], scene: Scene, form: Form) -> list[Word]:
    """Vosk's words, with no second opinion."""
    least = CERTAIN if scene.crowded else SURE_ALONE
    return [
        replace(word.word(), sure=word.confidence >= least or word.text in UNIMPORTANT)
        for word in with_noises(snapped(heard, scene), scene, form)
    ]


def with_noises(heard: Sequence[Heard], scene: Scene, form: Form) -> list[Heard]:
    """A short sound by itself that means nothing, such as a cough, is not talk, and must not drop cards."""
    known = lexicon_for(form) | lexicon("talk")

    def is_noise(word: Heard) -> bool:
        meaning = known.get(word.text)
        return not meaning or word.text in GRUNTS or (meaning.kind == TALK and word.confidence < GUESSED)

    return [
        word._replace(text=NOISE) if len(words) == 1 and is_noise(word) else word
        for words in by_phrase(heard, scene)
        for word in words
    ]
