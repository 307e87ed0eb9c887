"""Sort an utterance's tokens into runs of cards, the words between them, and any command."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from trainer.answers.forms import Form
from trainer.answers.tokens import ITEM, TALK, Token
from trainer.core.cards import RANKS

NOTHING = Token("", "")
PAUSE_MS = 180  # about the shortest that the listener notices


class Run(NamedTuple):
    items: list[Token]
    before: Token  # the nearest word in the same breath that is no filler, if any
    after: Token
    paired: bool  # it is just two items, joined by "and"


def oddities(tokens: Sequence[Token]) -> Iterator[str]:
    """What a recogniser is apt to write for a card that it could not make out."""
    ends = [token.end_ms + PAUSE_MS <= later.start_ms for token, later in pairwise(tokens)] + [True]
    for place, token in enumerate(tokens):
        leads_on = token.kind == "filler" and token.value != "pause"
        if token.kind == "filler":
            yield "filler"
        if ends[place] and (leads_on or (token.kind in (TALK, "working") and ends[place - 1])):
            yield "dangling"


def last_command(tokens: Sequence[Token]) -> Token | None:
    """The last words are a command only if nothing but fillers shares their breath."""
    last = next((place for place in reversed(range(len(tokens))) if tokens[place].kind != "filler"), None)
    if last is None or tokens[last].kind != "command":
        return None
    for place in reversed(range(last)):
        if not tokens[place].runs_into(tokens[place + 1]):
            break
        if tokens[place].kind not in ("filler", "command") and tokens[place].value != "undo":
            return None
    return tokens[last]


def _as_no_command(token: Token) -> Token:
    """Within a sentence, "next" and "go" only lead from one card to another."""
    if token.kind != "command":
        return token
    return token._replace(kind="filler" if token.value in ("next", "go") else TALK)


def in_runs(tokens: Sequence[Token], form: Form) -> Iterator[Run | Token]:
    """Items with only fillers between them come as one Run, and every other word comes alone."""
    items: list[Token] = []
    before, previous, paired = NOTHING, NOTHING, False
    for token in (*map(_as_no_command, tokens), NOTHING):
        if not items and not previous.runs_into(token) and before.kind == TALK:
            before = NOTHING
        if token[:2] == ("marker", "either"):
            token = token._replace(value="hide" if len(items) in (0, form.length) else "hidden")
        if token.kind == ITEM and token.value not in form.extras:
            items.append(token)
        elif token.kind == "filler" and not (token.value == "so" and items):
            paired |= token.value == "and" and len(items) == 1
        else:
            if items:
                after = token if token.kind != TALK or previous.runs_into(token) else NOTHING
                yield Run(items, before, after, paired and len(items) == 2)
            if token is not NOTHING:
                yield token
            items, before, paired = [], token, False
        previous = token


def last_go(tokens: Sequence[Token]) -> Token | None:
    """The latest "go" that begins a breath. The answer may follow it at once."""
    pairs = pairwise((NOTHING, *tokens))
    openers = [later for token, later in pairs if token.kind in ("", "filler") or not token.runs_into(later)]
    return next((token for token in reversed(openers) if token[:2] == ("command", "go")), None)


def counts_on(items: Sequence[Token]) -> bool:
    """Whether each number or rank is one more than the last."""
    return all(
        (one.value.isdecimal() and other.value == str(int(one.value) + 1))
        or one.value[0] + other.value[0] in RANKS + RANKS[0]
        for one, other in pairwise(items)
    )
