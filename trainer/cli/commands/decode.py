from typing import Annotated

import typer

from trainer.answers.tokens import parse_cards
from trainer.cli.options import Json, with_convention
from trainer.cli.terminal.output import print_json, print_lines
from trainer.core.cheney import decode
from trainer.core.convention import Convention
from trainer.core.wording import guessers_working


@with_convention
def command(
    convention: Convention,
    cards: Annotated[list[str], typer.Argument(help="The four shown cards, in order.")],
    json: Json = False,
) -> None:
    """Name the hidden card from the four shown, with the working.

    Example: trainer decode 3H QD 2C 9S
    """
    shown = parse_cards(" ".join(cards))
    hidden = decode(shown, convention)
    if json:
        print_json({"hidden": hidden})
        return
    print_lines(f"Convention: {convention.describe()}", "", f"The hidden card is {hidden.label}")
    print_lines(*(f"  {line}" for line in guessers_working(shown, convention)))
