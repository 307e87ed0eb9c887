"""Match words to the phrases that they were said in. The sound's own edges give truer times than Vosk's."""

from collections.abc import Sequence

from trainer.voice.listening.agreement import UNKNOWN, Heard
from trainer.voice.listening.foreground import Scene, Span, frames

SOFT_EDGE = frames(200)  # how much of a word may be lost among other people's talk
SNAP = frames(300)


def in_phrases(words: Sequence[Heard], scene: Scene) -> list[Heard]:
    """Leaves out words from the background, and adds an unknown for each phrase that gave no word."""
    reach = SOFT_EDGE if scene.crowded else 0
    kept = [word for word in words if any(_overlap(word, phrase) > -reach for phrase in scene.phrases)]
    empty = [phrase for phrase in scene.phrases if all(_overlap(word, phrase) <= 0 for word in kept)]
    unknowns = [Heard(UNKNOWN, *phrase, 0) for phrase in empty if not scene.crowded]
    return sorted([*kept, *unknowns], key=lambda word: word.start)


def by_phrase(words: Sequence[Heard], scene: Scene) -> list[list[Heard]]:
    groups: list[list[Heard]] = [[] for _ in scene.phrases]
    for word in words:
        overlaps = [_overlap(word, phrase) for phrase in scene.phrases]
        groups[overlaps.index(max(overlaps))].append(word)
    return groups


def snapped(words: Sequence[Heard], scene: Scene) -> list[Heard]:
    if scene.crowded:
        return list(words)
    groups = by_phrase(words, scene)
    for group, phrase in zip(groups, scene.phrases, strict=True):
        if group and group[0].start - phrase.start < SNAP:
            group[0] = group[0]._replace(start=phrase.start)
        if group and phrase.end - group[-1].end < SNAP:
            group[-1] = group[-1]._replace(end=phrase.end)
    return [word for group in groups for word in group]


def filled_in(words: Sequence[str], places: Sequence[Heard | None], scene: Scene) -> list[Heard]:
    """Give words the times of Vosk's. Those that it missed share the speech between their neighbours."""
    placed: list[Heard] = []
    for number, (word, place) in enumerate(zip(words, places, strict=True)):
        if place is None:
            waiting, after = next(
                ((count, later.start) for count, later in enumerate(places[number:]) if later),
                (len(places) - number, scene.phrases[-1].end),
            )
            before = placed[-1].end if placed else min(after, scene.phrases[0].start)
            free = [each for phrase in scene.phrases for each in range(*phrase) if before <= each < after]
            share = free[: len(free) // waiting]
            place = Heard(word, *((share[0], share[-1] + 1) if share else (before, before)), 1)
        placed.append(place._replace(text=word))
    return placed


def _overlap(word: Heard, phrase: Span) -> int:
    """Negative for the gap between them."""
    return min(word.end, phrase.end) - max(word.start, phrase.start)
