"""Where the user's files live."""

from pathlib import Path

import platformdirs

PERSON_MARK = "@"  # starts the name of a named person's folder of logs

_FOLDERS = platformdirs.PlatformDirs("cheney-trainer", appauthor=False)


def settings_file(who: str | None = None) -> Path:
    """The shared settings or, with a name, that person's own."""
    return _FOLDERS.user_config_path / (f"{PERSON_MARK}{who}.toml" if who else "settings.toml")


def sessions_folder(chosen: Path | None = None) -> Path:
    return chosen.expanduser() if chosen else _FOLDERS.user_data_path / "sessions"


def cache_folder() -> Path:
    """Models and anything else that can be fetched or worked out again."""
    return _FOLDERS.user_cache_path
