"""What Vosk is told to expect. It counts the word pairs in a list, so a repeated phrase is a likelier one."""

import json
from collections import Counter
from collections.abc import Iterator

from trainer.answers.forms import Form
from trainer.answers.parser import lexicon_for
from trainer.answers.vocabulary import Lexicon, Meaning, lexicon, phrases_for
from trainer.core.cards import DECK, RANKS
from trainer.core.wording import number_name

CANDIDATE_WEIGHT = 10  # against 1 for what could be said but was not dealt
SMALL_DEAL = 13
USUAL_WEIGHT = 3  # of the first way to say something, against the others
WEIGHTS = {"marker": 2, "filler": 1, "command": 1}
HESITATIONS = {"um": 6, "uh": 6}
UNKNOWN_WEIGHT = 10
TALK_WEIGHT = 1


def grammar_for(form: Form) -> str:
    known = lexicon_for(form)
    counts = Counter({"[unk]": UNKNOWN_WEIGHT, **HESITATIONS, **dict.fromkeys(lexicon("talk"), TALK_WEIGHT)})
    for meaning in dict.fromkeys(known.values()):
        for place, phrase in enumerate(phrases_for(meaning, known)):
            counts[phrase] += WEIGHTS.get(meaning.kind, 0) * (1 if place else USUAL_WEIGHT)
    # Everything stays in, or a card that was not dealt would be heard as one that was.
    favour = CANDIDATE_WEIGHT if len(form.candidates) <= SMALL_DEAL else 2
    for item, phrase, weight in _ways_to_answer(form, known):
        counts[phrase] += weight * (favour if form.matches(item) else 1)
        if form.hiding != "never" and form.matches(item) and weight == USUAL_WEIGHT:
            counts.update({f"hide {phrase}": favour // 2, f"hide the {phrase}": favour // 2})
    return json.dumps(list(counts.elements()))


def _ways_to_answer(form: Form, known: Lexicon) -> Iterator[tuple[str, str, int]]:
    if form.kind == "number":
        yield from ((str(number), number_name(number), USUAL_WEIGHT) for number in range(100))
    elif form.kind == "choice":
        for phrase, meaning in known.items():
            if meaning.kind == "choice":
                yield meaning.value, phrase, USUAL_WEIGHT
    else:
        yield from _card_names(known)


def _card_names(known: Lexicon) -> Iterator[tuple[str, str, int]]:
    for rank in RANKS:
        for place, name in enumerate(phrases_for(Meaning("rank", rank), known)):
            yield rank, name, 1 if place else USUAL_WEIGHT
    for card in DECK:
        rank, *nicknames = phrases_for(Meaning("rank", card[0]), known)
        suits = phrases_for(Meaning("suit", card.suit), known)[0]
        yield card, f"{rank} of {suits}", USUAL_WEIGHT
        yield card, f"{rank} {suits}", 1
        for nickname in nicknames:
            yield card, f"{nickname} of {suits}", 1
