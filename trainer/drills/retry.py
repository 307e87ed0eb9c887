"""Hands worth another try."""

from collections.abc import Iterable, Iterator, Sequence

from trainer.core.convention import Convention
from trainer.core.question import Hand
from trainer.drills.catalog import find_drill
from trainer.drills.records import Entry

MISSED = ("wrong", "skipped", "timeout")


def missed_hands(entries: Sequence[Entry], convention: Convention) -> list[Hand]:
    """Hands of one drill, missed in this convention and not since put right. The latest miss comes first."""
    missed: dict[Hand, None] = {}
    any_convention = not entries or not find_drill(entries[0].session.drill).uses_convention
    for _, attempt in entries if any_convention else played_in(convention, entries):
        if attempt.outcome != "unheard":
            missed.pop(attempt.hand, None)
        if attempt.outcome in MISSED:
            missed[attempt.hand] = None
    return list(reversed(missed))


def played_in(convention: Convention, entries: Iterable[Entry]) -> Iterator[Entry]:
    """Those marked by the same rules, whatever the flags were called."""
    rules = convention.runs, convention.order, convention.table, convention.base
    same: dict[str, bool] = {}
    for entry in entries:
        if entry.session.id not in same:
            logged = entry.session.convention
            same[entry.session.id] = (logged.runs, logged.order, logged.table, logged.base) == rules
        if same[entry.session.id]:
            yield entry
