"""Read a method's cards from typed text."""

from trainer.answers.forms import Form
from trainer.answers.tokens import ITEM, not_a_card, tokenize, typed_words
from trainer.answers.vocabulary import lexicon
from trainer.core.cards import FACE_DOWN, NO_JOKERS, NONE_FACE_DOWN
from trainer.core.errors import BadInput

NO_COIN = "Leave out the coin. Only the hider gives it, in: trainer encode --method kleber"


def typed_items(text: str, form: Form) -> list[str]:
    """The form's items in the text. Another method's word gets an error that points to that method."""
    known = lexicon("cards", "notation", "jokers", "coin", "face_down", typed=True)
    tokens = [token for token in tokenize(typed_words(text), known) if token.text != "the"]
    for token in tokens:
        if token.kind != ITEM or len(token.value) == 1:
            raise BadInput(not_a_card(token.text))
        if len(form.matches(token.value)) > 1:
            raise BadInput(
                f"Say which {token.text}: {' or '.join(map(form.name, form.matches(token.value)))}."
            )
        if token.value not in (*form.candidates, *form.extras):
            raise BadInput(
                NONE_FACE_DOWN
                if token.value == FACE_DOWN
                else NO_COIN
                if token.value.islower()
                else NO_JOKERS
            )
    return [token.value for token in tokens]
