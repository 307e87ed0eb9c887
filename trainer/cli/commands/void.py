import re
from datetime import datetime
from typing import Annotated

import typer

from trainer.cli.logs import find_session, read_logs
from trainer.cli.options import Json, Sessions, Who
from trainer.cli.terminal.output import print_json, print_lines
from trainer.core.errors import BadInput
from trainer.files.people import find_person


def command(
    session: Annotated[str, typer.Argument(help="The session's number in trainer history.")],
    hands: Annotated[
        list[str], typer.Argument(metavar="HAND", help="The hand's number in trainer review, 3-7, or all.")
    ],
    undo: Annotated[bool, typer.Option("--undo", help="Put it back.")] = False,
    who: Who = None,
    sessions: Sessions = None,
    json: Json = False,
) -> None:
    """Take out a hand that a phone call or a friend spoilt, so that it counts for nothing.

    Example: trainer void 1 3
    """
    from trainer.log.voiding import restore, void
    from trainer.progress.wording import as_labels, moment_name

    person = find_person(who, sessions)
    logged = find_session(session, read_logs(person), person)
    chosen = {
        number: logged.scores[number - 1] for number in _numbers(hands, len(logged.scores), logged.number)
    }
    changing = {number: score for number, score in chosen.items() if (score.outcome == "voided") == undo}
    if changing and undo:
        restore(person.folder, logged, list(changing.values()))
    elif changing:
        void(person.folder, logged, list(changing.values()), datetime.now().astimezone())
    if json:
        for number in chosen:
            print_json(
                {"session": logged.number, "hand": number, "voided": not undo, "changed": number in changing}
            )
        return
    print_lines(f"Session {logged.number}, {logged.drill}, {moment_name(logged.local_time)}:")
    done, needless = (
        ("counts again", "was not voided") if undo else ("no longer counts", "was already voided")
    )
    for number, score in chosen.items():
        cards = f" ({as_labels(score.hand)})" if score.hand else ""
        state = done if number in changing else f"{needless}, so nothing has changed"
        print_lines(f"  Hand {number}{cards} {state}.")
    if changing and not undo:
        numbers = " ".join(map(str, changing))
        print_lines(f"To undo that: {person.command(f'void {logged.number} {numbers} --undo')}")


def _numbers(words: list[str], count: int, session: int) -> list[int]:
    """The hands that words such as `3`, `3-7`, `3,5` and `all` mean."""
    numbers: set[int] = set()
    for word in re.findall(r"[^\s,]+", " ".join(words)) or ["''"]:
        span = re.fullmatch(r"(\d{1,9})(?:-(\d{1,9}))?", f"1-{count}" if word.lower() == "all" else word)
        first, last = (int(span[1]), int(span[2] or span[1])) if span else (0, 0)
        if not 1 <= first <= last <= count:
            known = "It has only hand 1" if count == 1 else f"Its hands are 1 to {count}"
            raise BadInput(f"Session {session} has no hand {word[:40]}. {known}, as trainer review shows.")
        numbers.update(range(first, last + 1))
    return sorted(numbers)
