"""Printing that needs no screen library, so that quick commands stay quick."""

import json
import os
import shutil
import sys
import textwrap

import typer

from trainer.core.cards import RED_CARD
from trainer.system.shell import for_shell, last_command_start

UNBROKEN_SPACE = "\0"


def print_json(value: object) -> None:
    print(json.dumps(value), flush=True)


def print_lines(*lines: str, error: bool = False) -> None:
    """Words commands for the user's shell. In a terminal, wraps between words and shows red cards in red."""
    stream = sys.stderr if error else sys.stdout
    for line in lines:
        typer.echo(_for_terminal(line) if stream.isatty() else for_shell(line), err=error)


def warn(message: str) -> None:
    print_lines(message, error=True)


def show_progress(done: int, total: int) -> None:
    """In a terminal, shows how far a download has got, on a line that whatever comes next overwrites."""
    if sys.stderr.isatty():
        line = f"  {done / 1e6:.0f} of {total / 1e6:.0f} MB" if done < total else ""
        print(line.ljust(16), end="\r", file=sys.stderr, flush=True)


def _for_terminal(line: str) -> str:
    indent = " " * (len(line) - len(line.lstrip()))
    # A command that is broken over two lines cannot be pasted.
    start = last_command_start(line)
    line = for_shell(line[:start]) + for_shell(line[start:]).replace(" ", UNBROKEN_SPACE)
    width = shutil.get_terminal_size().columns
    wrapped = textwrap.fill(
        line, width, subsequent_indent=indent, break_long_words=False, break_on_hyphens=False
    ).replace(UNBROKEN_SPACE, " ")
    if os.environ.get("NO_COLOR"):
        return wrapped
    return RED_CARD.sub(lambda card: typer.style(card[0], fg="red"), wrapped)
