from typing import Annotated

import typer

from trainer.cli.methods import MethodName, choose_method
from trainer.cli.options import Json, with_convention
from trainer.cli.terminal.output import print_json, print_lines
from trainer.core.convention import Convention
from trainer.methods.typed import typed_items


@with_convention
def command(
    convention: Convention,
    convention_flags: dict[str, str],
    cards: Annotated[list[str], typer.Argument(help="The cards that you are handed, and any coin.")],
    method_name: MethodName = None,
    json: Json = False,
) -> None:
    """Show every right answer for a hand, with the working.

    Example: trainer encode 3H 8H 2C QD 9S

    With jokers and a coin: trainer encode --method kleber 3H BJ 2C QD 9S heads
    """
    method, convention = choose_method(method_name, convention, convention_flags)
    with method.named_in_errors():
        answers = method.encode(typed_items(" ".join(cards), method.hand), convention)
    if json:
        print_json({"answers": [answer._asdict() for answer in answers]})
        return
    print_lines(f"Convention: {method.describe(convention)}")
    for answer in answers:
        print_lines("", *method.hiders_working(answer, convention))
