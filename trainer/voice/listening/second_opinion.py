"""When Vosk is in doubt, hear the answer again with Moonshine, and mark whatever is still in doubt."""

from collections.abc import Sequence
from dataclasses import replace
from difflib import SequenceMatcher
from functools import lru_cache
from typing import NamedTuple

from trainer.answers.draft import Draft
from trainer.answers.follow_ups import query_for
from trainer.answers.forms import Form
from trainer.answers.parser import lexicon_for, read
from trainer.answers.tokens import Token, Word
from trainer.core.cards import DECK
from trainer.voice.audio import Samples
from trainer.voice.listening.agreement import Agreement, Heard
from trainer.voice.listening.doubt import CERTAIN, taken_alone, with_noises
from trainer.voice.listening.foreground import SHORTEST_WORD, Scene
from trainer.voice.listening.moonshine import Moonshine
from trainer.voice.listening.placing import filled_in, snapped
from trainer.voice.listening.speller import Speller
from trainer.voice.listening.transcribe import Transcript, transcribe

VOICE_DB = -12.0  # the level that it hears best at
WHOLE_BONUS = 3.0  # Scores are natural logarithms of chances. People mostly give whole answers.
SURE_LEAD = 1.5
UNAIDED_SURE_LEAD = 5.0
COMMAND_COST = 6.0  # Moonshine is poor at a word by itself.
INVENTED_COST, LOST_HIDE_COST, MIXING_COST = 4.0, 6.0, 2.0
OVERRULING_COST, WORD_COST, UNSURE_COST = 12.0, 0.5, 6.0

_speller = lru_cache(maxsize=1)(Speller)


class _Reading(NamedTuple):
    score: float
    words: list[Word]
    draft: Draft

    @property
    def is_whole(self) -> bool:
        slots = tuple(replace(slot, words=tuple(map(_sure, slot.words))) for slot in self.draft.slots)
        return (
            self.draft.full and not self.draft.correcting and not query_for(replace(self.draft, slots=slots))
        )

    @property
    def likelihood(self) -> float:
        return self.score + WHOLE_BONUS * self.is_whole

    def lead_over(self, rival: "_Reading") -> float:
        """Being whole must not make a card of the hand surer than one that was not dealt."""
        return self.score - rival.score if rival.draft.full else self.likelihood - rival.likelihood


def reconsider(
    model: Moonshine, samples: Samples, heard: Sequence[Heard], scene: Scene, form: Form
) -> list[Word]:
    """Times are counted from the track's start."""
    vosk = Agreement(heard, lexicon_for(form))
    louder = samples * 10 ** ((VOICE_DB - scene.voice_db) / 20)
    readings = [
        _reading(each, vosk, heard, scene, form) for each in transcribe(model, louder, _speller(form), vosk)
    ]
    own = _vosks_own(heard, scene, form)
    best, *rivals = sorted([*readings, own], key=lambda reading: -reading.likelihood)
    shaky = _not_borne_out(best.draft, own.draft)
    doubts: dict[Word, str | None] = {}
    for rival in reversed(rivals):
        lead = best.lead_over(rival)
        for word, other in _differences(best.draft, rival.draft).items():
            if lead < (UNAIDED_SURE_LEAD if word in shaky else SURE_LEAD):
                doubts[word] = other
    return [replace(word, sure=False, rival=doubts[word]) if word in doubts else word for word in best.words]


def _reading(
    transcript: Transcript, vosk: Agreement, heard: Sequence[Heard], scene: Scene, form: Form
) -> _Reading:
    places = [None if place is None else heard[place] for place in vosk.partners(transcript.words)]
    # Moonshine often garbles "hide", and without it the hidden card would be scored as a shown one.
    hides = {word for word in heard[:1] if word.text == "hide" and word.confidence >= CERTAIN}
    texts = ["hide" if place in hides else text for text, place in zip(transcript.words, places, strict=True)]
    placed = snapped(filled_in(texts, places, scene), scene)
    words = [
        each.word() for each in with_noises([each._replace(confidence=1) for each in placed], scene, form)
    ]
    draft = read(words, form)
    # It likes to finish a name that was cut off.
    invented = not scene.crowded and places[-1] is None and placed[-1].end - placed[-1].start < SHORTEST_WORD
    cost = INVENTED_COST * invented + LOST_HIDE_COST * len(hides - set(places)) + _mixing_cost(draft)
    return _Reading(transcript.score - cost, words, draft)


def _vosks_own(heard: Sequence[Heard], scene: Scene, form: Form) -> _Reading:
    """Some voices defeat Moonshine. Then all that it writes scores so badly that this is better."""
    words = taken_alone(heard, scene, form)
    draft = read(words, form)
    cost = sum(WORD_COST + UNSURE_COST * (1 - word.confidence) for word in heard)
    # It seldom makes a whole answer by mistake, unless others are talking.
    trusted = (draft.full or draft.command) and not scene.crowded
    cost += 2 * OVERRULING_COST if not trusted else COMMAND_COST if draft.command else OVERRULING_COST
    return _Reading(-cost - _mixing_cost(draft), words, draft)


def _not_borne_out(best: Draft, vosks: Draft) -> set[Word]:
    """The items that rest on Moonshine alone, where there is no hand that would show up a mishearing."""
    if best.form.kind == "cards" and len(best.form.candidates) < len(DECK):
        return set()
    agreed = {slot.value for slot in vosks.slots if slot.sure}
    return {word for slot in best.slots if slot.value not in agreed for word in slot.words}


def _mixing_cost(draft: Draft) -> float:
    """One rank alone among full names is more often a hesitation or an echo."""
    bare = sum(len(slot.value) == 1 for slot in draft.slots)
    return MIXING_COST * (draft.form.kind == "cards" and bare == 1 and len(draft.slots) > 2)


def _sure(word: Word) -> Word:
    return replace(word, sure=True)


def _differences(best: Draft, rival: Draft) -> dict[Word, str | None]:
    """The words of the best reading that the rival puts in doubt, and what it has for each."""
    ours, theirs = _said(best), _said(rival)
    doubts: dict[Word, str | None] = {}
    matcher = SequenceMatcher(None, [meaning for meaning, _ in ours], [meaning for meaning, _ in theirs])
    for change, first, last, their_first, their_last in matcher.get_opcodes():
        if change == "equal" or (change == "insert" and best.full and first == len(ours)):
            continue
        swapped = last - first == their_last - their_first == 1
        for _, token in ours[first:last] or ours[max(0, first - 1) :][:1]:
            doubts |= dict.fromkeys(token.words, "" if swapped else None)
            doubts[token.words[0]] = theirs[their_first][1].text if swapped else None
    return doubts


def _said(draft: Draft) -> list[tuple[str, Token]]:
    slots = [(item or slot.value, slot) for item, slot in zip(draft.items, draft.slots, strict=True)]
    return [*slots, *([(draft.command.value, draft.command)] if draft.command else [])]
