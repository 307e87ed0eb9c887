"""Standard input, for a thread that waits on it."""

import os
import sys


def take_stdin() -> int:
    """Returns a descriptor of its own for standard input, and leaves an empty one in its place.

    On Windows a compiled library looks at standard input as it loads, and hangs if a thread is waiting there.
    Python could not exit meanwhile, either.
    """
    taken, empty = os.dup(sys.stdin.fileno()), os.open(os.devnull, os.O_RDONLY)
    os.dup2(empty, sys.stdin.fileno())
    os.close(empty)
    return taken
