"""The words in `grammars/`, and what each means."""

import pkgutil
import tomllib
from functools import cache
from typing import Any, NamedTuple


class Meaning(NamedTuple):
    kind: str  # a table's name in a grammar file, such as "rank"
    value: str  # a key in that table, such as "Q"


Lexicon = dict[str, Meaning]


@cache
def grammar_file(name: str) -> dict[str, dict[str, Any]]:
    return tomllib.loads((pkgutil.get_data("trainer.grammars", f"{name}.toml") or b"").decode())


@cache
def lexicon(*grammars: str, typed: bool = False) -> Lexicon:
    """Each phrase in the named grammar files. A later file wins a clash.

    A `[typed]` table holds items as they are typed but never said.
    """
    meanings: Lexicon = {}
    for name in grammars:
        for kind, table in grammar_file(name).items():
            if kind != "typed" or typed:
                meant = "item" if kind == "typed" else kind
                meanings |= {phrase: Meaning(meant, value) for value in table for phrase in table[value]}
    return meanings


def phrases_for(meaning: Meaning, known: Lexicon) -> list[str]:
    """The ways to say one thing, the usual way first."""
    return [phrase for phrase, meant in known.items() if meant == meaning]
