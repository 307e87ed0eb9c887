import sys
from pathlib import Path
from typing import Annotated

import typer

from trainer.cli.logs import Force
from trainer.cli.methods import MethodName, choose_method
from trainer.cli.options import with_convention
from trainer.cli.terminal.output import print_lines
from trainer.core.convention import Convention


@with_convention
def command(
    convention: Convention,
    convention_flags: dict[str, str],
    file: Annotated[
        Path | None, typer.Argument(help="A web page to write, for printing. Leave it out for plain text.")
    ] = None,
    method_name: MethodName = None,
    force: Force = False,
) -> None:
    """Give your convention on one printable page, to hand to a partner.

    Example: trainer crib crib.html
    """
    method, convention = choose_method(method_name, convention, convention_flags)
    crib = method.crib(convention)
    if file is None:
        from trainer.cli.views.lesson import print_whole, text_console

        print_whole(crib, text_console(), compact=True)
        if sys.stdout.isatty():
            print_lines("", "For a page to print, add a file name, such as crib.html, to this command.")
        return

    from trainer.files.saving import saving
    from trainer.partner.crib import SIGNATURE, render_crib

    with saving(file, (".html", ".htm"), SIGNATURE, force) as page:
        page.write(render_crib(crib))
    print_lines(f"Wrote {file}. Open it in a web browser and print it.")
