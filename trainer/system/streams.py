"""Standard input, for a thread that waits on it."""

import os
import sys


def take_stdin() -> int:
    """Returns a descriptor of its own for standard input, and leaves an empty one in its place.

    On Windows a compiled library looks at standard input as it loads, and hangs if a thread is waiting there.
    Python could not exit meanwhile, either.
    """
    taken = os.dup(sys.stdin.fileno())
    empty_stdin()
    return taken


def empty_stdin() -> None:
    """Makes standard input a pipe that has ended. Windows would take its NUL for a terminal."""
    reading, writing = os.pipe()
    os.close(writing)
    os.dup2(reading, sys.stdin.fileno())
    os.close(reading)
