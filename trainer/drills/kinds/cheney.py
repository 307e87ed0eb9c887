"""The whole trick, from the hider's side."""

from functools import partial

from trainer.core.cards import DECK, Card, labels, names
from trainer.core.cheney import encode, explain, lay_out
from trainer.core.convention import Convention
from trainer.core.forms import Reply, some_of
from trainer.core.question import Drill, Hand, Judgement, Question


def ask(hand: Hand, convention: Convention, short: bool = False) -> Question:
    cards = tuple(map(Card, hand))
    answers = encode(cards, convention)

    def judge(reply: Reply) -> Judgement:
        (spare, *_) = (card for card in cards if card not in reply.items and card != reply.hidden)
        hidden = Card(reply.hidden or spare)
        shown = lay_out(spare, reply.cards, convention) if short else reply.cards
        named = explain(shown, convention).named
        right = (hidden, shown) in answers
        notes = () if right else (f"Your partner would name {named.label}.",)
        return Judgement(right, {"hidden": hidden, "shown": list(shown)}, notes=notes)

    hidden, shown = answers[0]
    return Question(
        prompt="Hide one card and order the rest.",
        spoken=names(cards),
        form=some_of(cards, 3, "first") if short else some_of(cards, 4, "optional"),
        judge=judge,
        solution=Reply(explain(shown, convention).three if short else shown, hidden),
        working=(f"Hide {hidden.label}, and show {labels(shown)}.",),
        cards=cards,
    )


DRILL = Drill(
    name="cheney",
    summary="The whole trick: hide one of five cards and order the other four",
    hint='Say "hide" and the hidden card, then the other four in order.',
    deal=lambda chance, _: tuple(chance.sample(DECK, 5)),
    ask=ask,
    ask_short=partial(ask, short=True),
    cards_dealt=5,
)
