"""Encode all 2,598,960 hands under CHSD and bridge order, and decode every answer.

python benchmarks/roundtrip.py [SUITS ...]
"""

import sys
import time
from itertools import combinations

from trainer import DECK, Convention, decode, encode


def round_trip(convention: Convention) -> str:
    hands = answers = several = 0
    started = time.process_time()
    for hand in combinations(DECK, 5):
        found = encode(hand, convention)
        if not found:
            sys.exit(f"{' '.join(hand)} has no answer.")
        for hidden, shown in found:
            if {hidden, *shown} != set(hand) or decode(shown, convention) != hidden:
                sys.exit(f"{' '.join(hand)} fails: {' '.join(shown)} should mean {hidden}.")
        hands += 1
        answers += len(found)
        several += len(found) > 1
    return (
        f"{hands:,} hands and all their {answers:,} answers round-trip in "
        f"{time.process_time() - started:.0f} s of CPU. {several / hands:.1%} have several answers."
    )


if __name__ == "__main__":
    for suits in sys.argv[1:] or ("CHSD", "bridge"):
        print(f"{suits}: {round_trip(Convention(suits=suits))}", flush=True)
