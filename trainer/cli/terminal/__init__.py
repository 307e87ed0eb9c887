"""What is drawn in the terminal, and the keys that are read from it."""

import sys

if sys.platform == "win32":
    import colorama

    from trainer.cli.terminal.windows_keys import stdin_is_console
    from trainer.system.streams import empty_stdin

    if sys.stdin and sys.stdin.isatty() and not stdin_is_console():  # as NUL is not
        empty_stdin()
    colorama.just_fix_windows_console()  # The classic console ignores cursor moves until it is asked.
