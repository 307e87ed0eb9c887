"""The one question asked before a first drill."""

import sys
from collections.abc import Mapping
from dataclasses import replace

from trainer.cli.output import print_lines, warn
from trainer.cli.settings import load_settings, save_settings
from trainer.core.convention import Convention
from trainer.core.errors import BadInput, Fault

OFFERED = {"1": "CHSD", "2": "bridge", "3": "SHCD"}


def ask_suit_order(convention: Convention, flags: Mapping[str, str]) -> Convention:
    """CHSD and bridge disagree on about one answer in 16, which would feel like unfair marking."""
    if "suits" in {*flags, *load_settings()} or convention.ranking:
        return convention
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        return convention
    print_lines(
        "Suits break ties between cards of one rank. Which is your order, low to high?",
        "  1  ♣ ♥ ♠ ♦  CHaSeD (choose this if you are new)",
        "  2  ♣ ♦ ♥ ♠  bridge",
        "  3  ♠ ♥ ♣ ♦  SHoCkeD",
        "For another order, type its four letters, such as DHSC.",
    )
    while True:
        try:
            reply = input("Suit order [1]: ").strip() or "1"
            chosen = replace(convention, suits=OFFERED.get(reply, reply))
        except BadInput as error:
            warn(str(error))
        except EOFError:
            return convention
        else:
            save_convention(chosen, "suits")
            return chosen


def save_convention(convention: Convention, *names: str) -> None:
    """A setting that cannot be saved still holds for this drill."""
    try:
        save_settings({name: getattr(convention, name) for name in names})
    except (BadInput, Fault) as error:
        warn(str(error))
    else:
        warn("Saved. You can change it with: trainer config")
