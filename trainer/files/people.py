"""Whose practice it is: a person's name, folder of logs, role and goal."""

import os
import re
import shlex
import unicodedata
from datetime import date
from pathlib import Path
from typing import NamedTuple

from trainer.core.errors import BadInput
from trainer.files.folders import PERSON_MARK, sessions_folder
from trainer.files.settings import load_settings, setting

LONGEST_NAME = 40
READY_HANDS, READY_OF = 19, 20  # a goal is met by this many of the last so many fresh hands


class Goal(NamedTuple):
    seconds: float  # for each hand
    by: date | None = None
    stopwatch: bool = False  # timed by `rehearse --stopwatch`, and not by the answer

    def is_met_by(self, right: bool, time_ms: int) -> bool:
        return right and time_ms <= round(self.seconds * 1000)


class Person(NamedTuple):
    folder: Path  # of their logs

    @property
    def who(self) -> str | None:
        """Their name in lower case, or None for the unnamed person."""
        return self.folder.name[1:] if self.folder.name.startswith(PERSON_MARK) else None

    @property
    def name(self) -> str | None:
        """Their name as the screen shows it."""
        return self.who and self.who.title()

    @property
    def role(self) -> str:
        return setting("role", self.who)

    @property
    def goal(self) -> Goal | None:
        saved = load_settings(self.who)
        if "goal" not in saved:
            return None
        by = date.fromisoformat(saved["goal-by"]) if "goal-by" in saved else None
        return Goal(float(saved["goal"]), by, saved.get("goal-timing") == "stopwatch")

    @property
    def shared_folder(self) -> Path:
        """The unnamed person's logs, among which each named person has a folder."""
        return self.folder.parent if self.who else self.folder

    @property
    def who_flag(self) -> list[str]:
        """What a suggested command needs in order to reach this person's settings."""
        return ["--who", self.who] if self.who else []

    @property
    def flags(self) -> list[str]:
        """What a suggested command needs in order to reach this person's logs."""
        usual = Path(os.environ.get("TRAINER_SESSIONS") or sessions_folder()).expanduser()
        elsewhere = [] if self.shared_folder == usual else ["--sessions", str(self.shared_folder)]
        return [*self.who_flag, *elsewhere]

    def command(self, words: str) -> str:
        """A command to suggest to this person: `trainer`, these words, and their flags."""
        return f"trainer {words} {shlex.join(self.flags)}".rstrip()

    def others(self) -> list[str]:
        """The names of the other people who have logs here."""
        found = (Person(each) for each in sorted(self.shared_folder.glob(f"{PERSON_MARK}*/")))
        return [each.name for each in found if each.name and each != self]


def find_person(who: str | None = None, sessions: Path | None = None) -> Person:
    """The person that `--who` and `--sessions` mean. Nothing is made until something is saved."""
    person = Person(sessions_folder(sessions))
    return person if who is None else Person(person.shared_folder / f"{PERSON_MARK}{_tidy_name(who)}")


def _tidy_name(who: str) -> str:
    """One spelling for each name, which any system accepts in a folder's name."""
    name = " ".join(who.replace("\N{RIGHT SINGLE QUOTATION MARK}", "'").split())
    name = unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", name).casefold())
    cure = "Use letters, digits, spaces and hyphens, such as: --who Anna"
    for character in name:
        if unicodedata.category(character)[0] not in "LMN" and character not in " -_'.":
            what = "a slash" if character in "/\\" else repr(character)
            raise BadInput(f"The name {who[:LONGEST_NAME]!r} has {what} in it. {cure}")
    if not name:
        raise BadInput(f"The name after --who is empty. {cure}")
    if not re.match(r"[^\W_]", name):
        raise BadInput(f"The name {who[:LONGEST_NAME]!r} must start with a letter or a digit. {cure}")
    if len(name) > LONGEST_NAME:
        raise BadInput(f"That name is too long. Keep it to {LONGEST_NAME} characters.")
    return name.rstrip(". ")  # Windows drops these from a folder's name
