"""Whether what Vosk heard can be taken as it stands."""

from collections.abc import Sequence
from dataclasses import replace

from trainer.core.forms import Form
from trainer.core.queries import query_for
from trainer.core.reading import lexicon_for, read
from trainer.core.tokens import ITEM, Word, tokenize
from trainer.voice.agreement import UNKNOWN, Heard
from trainer.voice.foreground import Scene
from trainer.voice.placing import by_phrase, snapped

CERTAIN = 0.97  # Vosk's confidence
SURE_ALONE = 0.8  # with no second opinion to be had
UNIMPORTANT = ("of", "the")


def fresh_start(heard: Sequence[Heard], scene: Scene) -> int:
    """The number of the last phrase that certainly opens with "hide". What came before no longer matters."""
    opens = [
        number
        for number, words in enumerate(by_phrase(heard, scene))
        if len(words) > 1 and words[0].text == "hide" and words[0].confidence >= CERTAIN
    ]
    return opens[-1] if opens else 0


def in_doubt(heard: Sequence[Heard], scene: Scene, form: Form) -> bool:
    if scene.crowded or any(word.confidence < CERTAIN for word in heard if word.text not in UNIMPORTANT):
        return True
    if any(words and words[-1].text in UNIMPORTANT for words in by_phrase(heard, scene)):
        return True
    words = [word.word() for word in heard]
    if any(token.kind not in (ITEM, "marker", "filler") for token in tokenize(words, lexicon_for(form))):
        return True
    draft = read(words, form)
    return form.kind == "number" or None in draft.items or (draft.full and query_for(draft) is not None)


def may_be_whole(heard: Sequence[Heard], scene: Scene, form: Form) -> bool:
    """Whether there is enough here to be a whole answer or a command, however it was misheard."""
    tokens = tokenize([word.word() for word in heard], lexicon_for(form))
    draft = read([word for token in tokens if token.kind != "talk" for word in token.words], form)
    doubtful = sum(token.kind == "talk" or token.text in UNIMPORTANT for token in tokens)
    enough = max(len(draft.slots) + min(doubtful, 2), len(scene.phrases)) >= (draft.needed or 1)
    return enough or draft.command is not None


def taken_alone(heard: Sequence[Heard], scene: Scene) -> list[Word]:
    """Vosk's words, with no second opinion. An unknown sound by itself, such as a cough, is not talk."""
    noises = {words[0] for words in by_phrase(heard, scene) if [word.text for word in words] == [UNKNOWN]}
    least = CERTAIN if scene.crowded else SURE_ALONE
    return [
        word.word()
        if word.confidence >= least or word.text in UNIMPORTANT
        else replace(word.word(), sure=False)
        for word in snapped([word for word in heard if word not in noises], scene)
    ]
