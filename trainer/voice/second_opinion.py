"""When Vosk is in doubt, hear the answer again with Moonshine, and mark whatever is still in doubt."""

from collections.abc import Sequence
from dataclasses import replace
from difflib import SequenceMatcher
from functools import lru_cache
from typing import NamedTuple

from trainer.core.draft import Draft
from trainer.core.forms import Form
from trainer.core.queries import query_for
from trainer.core.reading import lexicon_for, read
from trainer.core.tokens import Token, Word
from trainer.voice.agreement import Agreement, Heard
from trainer.voice.audio import Samples
from trainer.voice.foreground import Scene
from trainer.voice.moonshine import Moonshine
from trainer.voice.placing import filled_in, snapped
from trainer.voice.speller import Speller
from trainer.voice.transcribe import Transcript, transcribe

VOICE_DB = -12.0  # the level that it hears best at
WHOLE_BONUS = 3.0  # Scores are natural logarithms of chances. People mostly give whole answers.
SURE_LEAD = 1.5

_speller = lru_cache(maxsize=1)(Speller)


class _Reading(NamedTuple):
    score: float
    words: list[Word]
    draft: Draft


def reconsider(
    model: Moonshine, samples: Samples, heard: Sequence[Heard], scene: Scene, form: Form
) -> list[Word] | None:
    """Times are counted from the track's start. None if it could make nothing of the sound."""
    vosk = Agreement(heard, lexicon_for(form))
    louder = samples * 10 ** ((VOICE_DB - scene.voice_db) / 20)
    transcripts = transcribe(model, louder, _speller(form), vosk)
    readings = [_reading(each, vosk, heard, scene, form) for each in transcripts]
    if not readings:
        return None
    best, *rivals = sorted(readings, key=lambda reading: -reading.score)
    doubts: dict[Word, str | None] = {}
    for rival in reversed(rivals):
        if best.score - rival.score < SURE_LEAD:
            doubts |= _differences(best.draft, rival.draft)
    return [replace(word, sure=False, rival=doubts[word]) if word in doubts else word for word in best.words]


def _reading(
    transcript: Transcript, vosk: Agreement, heard: Sequence[Heard], scene: Scene, form: Form
) -> _Reading:
    places = [None if place is None else heard[place] for place in vosk.partners(transcript.words)]
    words = [each.word() for each in snapped(filled_in(transcript.words, places, scene), scene)]
    draft = read(words, form)
    whole = draft.full and not draft.correcting and not query_for(draft)
    return _Reading(transcript.score + WHOLE_BONUS * whole, words, draft)


def _differences(best: Draft, rival: Draft) -> dict[Word, str | None]:
    """The words of the best reading that the rival puts in doubt, and what it has for each."""
    ours, theirs = _said(best), _said(rival)
    doubts: dict[Word, str | None] = {}
    matcher = SequenceMatcher(None, [meaning for meaning, _ in ours], [meaning for meaning, _ in theirs])
    for change, first, last, their_first, their_last in matcher.get_opcodes():
        if change == "equal" or (change == "insert" and best.full):
            continue
        swapped = last - first == their_last - their_first == 1
        for _, token in ours[first:last] or ours[max(0, first - 1) :][:1]:
            doubts |= dict.fromkeys(token.words, "" if swapped else None)
            doubts[token.words[0]] = theirs[their_first][1].text if swapped else None
    return doubts


def _said(draft: Draft) -> list[tuple[str, Token]]:
    slots = [(item or slot.value, slot) for item, slot in zip(draft.items, draft.slots, strict=True)]
    return [*slots, *([(draft.command.value, draft.command)] if draft.command else [])]
