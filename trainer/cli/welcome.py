"""`trainer` on its own: the one best next step."""

import os
from pathlib import Path

from trainer.cli.terminal.output import print_lines
from trainer.coaching.next_step import FIRST_LESSON, next_step
from trainer.files.folders import cache_folder, sessions_folder
from trainer.files.settings import convention_from
from trainer.log.index import recent

ATTEMPTS_CONSIDERED = 1000


def welcome() -> None:
    chosen = os.environ.get("TRAINER_SESSIONS")
    folder = sessions_folder(Path(chosen) if chosen else None)
    step = next_step(recent(folder, cache_folder(), None, ATTEMPTS_CONSIDERED), convention_from({}))
    newcomer = step.command == FIRST_LESSON
    if newcomer:
        print_lines("Practise Fitch Cheney's five-card trick out loud.", "")
    print_lines(step.reason, "", f"    {step.command}", "")
    if newcomer:
        print_lines(
            "Then practise the first step: trainer drill pair", "If you know the trick: trainer drill"
        )
    print_lines("For everything else: trainer --help")
