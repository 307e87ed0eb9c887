"""What each recogniser thinks was said, and how two such lists become one."""

from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from functools import cache
from itertools import accumulate, chain, groupby, islice, product
from typing import NamedTuple

from trainer.answers.tokens import Word, phrases
from trainer.answers.vocabulary import Lexicon, grammar_file
from trainer.voice.listening.segments import CROWDED_PAUSE, Speech
from trainer.voice.listening.track import FRAME_MS

MOST_KEPT = 12
CONFUSION = grammar_file("likelihood")["confusion"]
VOSK_WEIGHT = 0.6  # It is surer of itself than it should be.
NEAR_GAP_MS, SYLLABLE_MS, WORD_MS = 200, 125, 300  # The last two are the shortest gaps that could hold one.

Gist = tuple[str, ...]
"""The meanings of a hypothesis's words, without the fillers. Those that make no answer begin with "~"."""


class Hypothesis(NamedTuple):
    cost: float  # a natural logarithm: the lower, the likelier
    words: tuple[Word, ...]


def distinct(hypotheses: Sequence[Hypothesis], known: Lexicon) -> dict[Gist, Hypothesis]:
    """The best few that differ in meaning, with costs counted from the best of all."""
    ranked = sorted(hypotheses)
    kept: dict[Gist, Hypothesis] = {}
    for each in ranked:
        kept.setdefault(_gist(each.words, known), each._replace(cost=each.cost - ranked[0].cost))
    return dict(islice(kept.items(), MOST_KEPT))


def combine(
    timed: Sequence[Hypothesis], untimed: Sequence[Hypothesis], speech: Speech, known: Lexicon
) -> list[Hypothesis]:
    """Both lists, and mixtures of their best, each at the sum of what the two recognisers charge for it."""
    # However poorly its best fits, a recogniser must write something. It may have been some other word.
    first, second = (
        distinct(timed, known),
        distinct(
            [*untimed, Hypothesis(CONFUSION["other"], (Word("[unk]"),))]
            if len(untimed[0].words) < 3
            else untimed,
            known,
        ),
    )
    guide = next(iter(first.values())).words
    offered = {gist: each.words for gist, each in first.items()}
    for place, each in enumerate(second.values()):
        mixtures = _mixtures(guide, each.words, speech)
        for words in islice(mixtures, 1 if place else 2 * MOST_KEPT):
            offered.setdefault(_gist(words, known), words)
    backed = {*next(iter(first)), *next(iter(second))}

    def cost(gist: Gist) -> float:
        unbacked = sum(symbol[0] != "~" and symbol != "hide" and symbol not in backed for symbol in gist)
        return (
            VOSK_WEIGHT * _charge(gist, first)
            + _charge(gist, second)
            + float(CONFUSION["neither"]) * unbacked
        )

    return sorted(Hypothesis(cost(gist), words) for gist, words in offered.items())[: 2 * MOST_KEPT]


def on_segments(words: Sequence[Word], speech: Speech) -> tuple[Word, ...]:
    """Leaves out words from the background, and takes times from the sound's own edges, which are truer."""
    spans = [(start * FRAME_MS, end * FRAME_MS) for start, end in speech.segments]
    reach = speech.margin * FRAME_MS * speech.crowded

    def overlaps(word: Word) -> list[int]:
        return [min(word.end_ms, end) - max(word.start_ms, start) for start, end in spans]

    placed: list[Word] = []
    near = (word for word in words if max(overlaps(word)) >= -reach)
    for place, group in groupby(near, lambda word: overlaps(word).index(max(overlaps(word)))):
        (start, end), said = spans[place], list(group)
        if not speech.crowded and said[0].start_ms - start < CROWDED_PAUSE * FRAME_MS:
            said[0] = said[0]._replace(start_ms=start)
        if not speech.crowded and end - said[-1].end_ms < CROWDED_PAUSE * FRAME_MS:
            said[-1] = said[-1]._replace(end_ms=end)
        placed += said
    return tuple(placed)


def doubting_gaps(words: Sequence[Word], gaps: Sequence[tuple[int, int]]) -> list[Word]:
    """Marks as unsure the words that a gap may have cut, and the last before a gap that could hide one."""
    doubted: set[Word] = set()
    for start, end in gaps:
        reach = NEAR_GAP_MS if end - start >= SYLLABLE_MS else 0
        doubted.update(
            word for word in words if start - reach <= word.end_ms and word.start_ms <= end + reach
        )
        if end - start >= WORD_MS:  # It may have been taken back.
            doubted.update([word for word in words if word.start_ms < start][-1:])
    return [word._replace(sure=False) if word in doubted else word for word in words]


def doubting_lone_words(each: Hypothesis, theirs: Sequence[Word], known: Lexicon) -> Hypothesis:
    """Marks as unsure each rank or suit that the other recogniser did not hear at that moment."""

    def is_lone(word: Word) -> bool:
        meaning = known.get(word.text)
        at_once = (other for other in theirs if other.start_ms < word.end_ms and word.start_ms < other.end_ms)
        is_name = meaning is not None and meaning.kind in ("rank", "suit")
        return is_name and all(known.get(other.text) != meaning for other in at_once)

    return each._replace(words=tuple(word._replace(sure=not is_lone(word)) for word in each.words))


def _gist(words: Sequence[Word], known: Lexicon) -> Gist:
    symbols = (
        "~" if kind == "talk" else f"~{value}" if kind in ("working", "filler") or value == "show" else value
        for kind, value, *_ in phrases(words, known)
        if kind != "of" and (kind != "filler" or value in ("and", "so"))
    )
    return tuple(chain.from_iterable(["~"] if symbol == "~" else same for symbol, same in groupby(symbols)))


def _charge(gist: Gist, offered: dict[Gist, Hypothesis]) -> float:
    least = offered[gist].cost if gist in offered else float("inf")
    for other, each in offered.items():
        if each.cost < least:
            least = min(least, each.cost + _distance(gist, other))
    return least if offered else 0


def _distance(one: Gist, other: Gist) -> float:
    """An edit distance, at the costs in likelihood.toml."""
    while one and other and one[0] == other[0]:
        one, other = one[1:], other[1:]
    while one and other and one[-1] == other[-1]:
        one, other = one[:-1], other[:-1]
    row = list(accumulate((_confusion("", theirs) for theirs in other), initial=0.0))
    for ours in one:
        above, row = row, [row[0] + _confusion(ours, "")]
        for place, theirs in enumerate(other):
            swapped, added = above[place] + _confusion(ours, theirs), above[place + 1] + _confusion(ours, "")
            row.append(min(swapped, added, row[place] + _confusion("", theirs)))
    return row[-1]


@cache
def _confusion(said: str, heard: str) -> float:
    """The cost of hearing one part of a gist for another. Either may be nothing."""
    meaningful = sum(symbol[:1] not in ("", "~") for symbol in (said, heard))
    if said == heard:
        return 0
    if meaningful == 1:
        kind = "hide" if said == "hide" else "garbled" if said and heard else "missed"
    else:
        kind = "swapped" if meaningful else "slight"
    return float(CONFUSION[kind])


def _mixtures(guide: Sequence[Word], untimed: Sequence[Word], speech: Speech) -> Iterator[tuple[Word, ...]]:
    """`untimed` with times from `guide`, and then with the guide's words at some places where they differ."""
    spoken = [frame * FRAME_MS for start, end in speech.segments for frame in range(start, end)]
    choices: list[list[Sequence[Word]]] = []
    matcher = SequenceMatcher(None, [word.text for word in guide], [word.text for word in untimed], False)
    for change, first, last, their_first, their_last in matcher.get_opcodes():
        ours, theirs = guide[first:last], untimed[their_first:their_last]
        if change == "equal":
            choices.append([ours])
            continue
        after, before = (
            guide[first - 1].end_ms if first else 0,
            guide[last].start_ms if last < len(guide) else spoken[-1] + 1,
        )
        free = [ms for ms in spoken if after <= ms < before] or [min(max(after, spoken[0]), spoken[-1])]
        shares = [
            (len(free) * n // len(theirs), (len(free) * (n + 1) - 1) // len(theirs))
            for n in range(len(theirs))
        ]
        spread = [
            Word(word.text, free[a], free[b] + FRAME_MS) for word, (a, b) in zip(theirs, shares, strict=True)
        ]
        choices.append([spread, ours])
    return (tuple(chain(*parts)) for parts in product(*choices))
