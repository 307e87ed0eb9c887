from typing import Annotated

import typer

from trainer.cli.methods import MethodName, choose_method
from trainer.cli.options import Json, with_convention
from trainer.cli.terminal.output import print_json, print_lines
from trainer.core.cards import Card
from trainer.core.convention import Convention
from trainer.methods.typed import typed_items


@with_convention
def command(
    convention: Convention,
    convention_flags: dict[str, str],
    cards: Annotated[list[str], typer.Argument(help="The shown cards, in order.")],
    method_name: MethodName = None,
    json: Json = False,
) -> None:
    """Name the hidden card from those shown, with the working.

    Example: trainer decode 3H QD 2C 9S

    With a card face down: trainer decode --method four-card 3H down 9S
    """
    method, convention = choose_method(method_name, convention, convention_flags)
    with method.named_in_errors():
        shown = [Card(item) for item in typed_items(" ".join(cards), method.row)]
        revealed = method.decode(shown, convention)
    if json:
        print_json(revealed.fields)
        return
    print_lines(f"Convention: {method.describe(convention)}", "", f"The hidden card is {revealed.label}")
    print_lines(*(f"  {line}" for line in method.guessers_working(shown, convention)))
