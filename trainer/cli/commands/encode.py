from typing import Annotated

import typer

from trainer.answers.tokens import parse_cards
from trainer.cli.options import Json, with_convention
from trainer.cli.terminal.output import print_json, print_lines
from trainer.core.cheney import encode
from trainer.core.convention import Convention
from trainer.core.wording import hiders_working


@with_convention
def command(
    convention: Convention,
    cards: Annotated[list[str], typer.Argument(help="The five cards.")],
    json: Json = False,
) -> None:
    """Show every right answer for five cards, with the working.

    Example: trainer encode 3H 8H 2C QD 9S
    """
    answers = encode(parse_cards(" ".join(cards)), convention)
    if json:
        print_json({"answers": [answer._asdict() for answer in answers]})
        return
    print_lines(f"Convention: {convention.describe()}")
    for answer in answers:
        print_lines("", *hiders_working(answer, convention))
