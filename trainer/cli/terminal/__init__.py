"""What is drawn in the terminal, and the keys that are read from it."""

import sys

if sys.platform == "win32":
    import colorama

    colorama.just_fix_windows_console()  # The classic console ignores cursor moves until it is asked.
