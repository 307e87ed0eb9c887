"""Fitch Cheney's own method. Its model is `core.cheney`, and its drills are in `drills.cheney`."""

from trainer.answers.forms import Form
from trainer.core.cards import DECK
from trainer.core.cheney import decode, encode
from trainer.core.convention import SETTING_NAMES
from trainer.core.wording import guessers_working, hiders_working
from trainer.methods.method import Ladder, Method, Revealed, Rung

_RANK = Rung(
    "rank",
    "telling low, middle and high",
    ("suit-order", "ace-high", "ace-low", "suit-first", "rank-first", "ranked-by-face"),
)
_STACK_RUNGS = (
    Rung("stack-position", "knowing where each card is in your stack"),
    Rung("stack-card", "knowing the card at each position"),
    Rung("stack-count", "counting on within a run", ("wrap-miscount", "off-by-one")),
)
_HIDERS_RUNGS = (
    Rung(
        "pair",
        "choosing the pair and the card to hide",
        ("no-shared-suit", "pair-reversed", "paired-by-suit", "showed-hidden"),
    ),
    Rung("distance", "counting the steps from one card to the other", ("wrap-miscount", "off-by-one")),
    _RANK,
    Rung("order", "turning a distance into an order", ("mhl-hlm", "other-table", "wrong-order")),
)

METHOD = Method(
    name="cheney",
    settings=SETTING_NAMES,
    hand=Form("cards", DECK, 5),
    row=Form("cards", DECK, 4, on_stage=True),
    encode=encode,
    decode=lambda shown, convention: Revealed(decode(shown, convention)),
    hiders_working=hiders_working,
    guessers_working=guessers_working,
    ladders={
        "hider": Ladder(_HIDERS_RUNGS, "cheney", "cheney", _STACK_RUNGS),
        "guesser": Ladder((_RANK,), "decode", "cheney", _STACK_RUNGS),
    },
    lesson_module="trainer.tricks.cheney",
)
