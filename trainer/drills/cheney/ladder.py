"""The five-card trick's ladders: the hider's and the guesser's."""

from trainer.core.convention import Convention
from trainer.drills.ladder import Ladder, Rung, Side

PAIRING_SLIPS = ("no-shared-suit", "pair-reversed", "paired-by-suit", "showed-hidden")
COUNTING_SLIPS = ("wrap-miscount", "off-by-one", "counted-backwards", "counted-by-rank", "left-the-run")
RANKING_SLIPS = ("suit-order", "ace-high", "ace-low", "suit-first", "rank-first", "ranked-by-face")
ORDERING_SLIPS = ("mhl-hlm", "other-table", "wrong-order")

BY_HEART = (
    Rung("stack-position", "knowing where each card is in your stack", 5),
    Rung("stack-card", "knowing the card at each position", 5),
)


def ladder(side: Side, convention: Convention) -> Ladder:
    by_heart = BY_HEART if convention.stack else ()
    allowance = 1.5 if convention.stack else 1  # every count then starts with recalling a position
    if side == "guesser":
        parts = (
            Rung("read-order", "reading the distance from three cards", 6, RANKING_SLIPS + ORDERING_SLIPS),
            Rung("count-on", "counting on from the base", 6 * allowance, (*COUNTING_SLIPS, "wrong-suit")),
        )
        return Ladder("guesser", by_heart + parts, Rung("decode", "naming the hidden card", 10 * allowance))
    in_a_run = (Rung("stack-count", "counting on within a run", 9, COUNTING_SLIPS),) if by_heart else ()
    hiding = (
        Rung("pair", "choosing the pair and the card to hide", 8 * allowance, PAIRING_SLIPS),
        Rung("distance", "counting the steps from one card to the other", 4 * allowance, COUNTING_SLIPS),
        Rung("rank", "telling low, middle and high", 6, RANKING_SLIPS),
        Rung("order", "turning a distance into an order", 8, ORDERING_SLIPS),
    )
    whole = Rung("cheney", "the whole trick", 14 * allowance)
    return Ladder("cheney", by_heart + in_a_run + hiding, whole, real_cards=True)
