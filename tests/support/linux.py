"""What only Linux has. Elsewhere a test is skipped as soon as it needs any of it, and on Linux never.

Import `fcntl`, `pexpect`, `pty`, `resource` and `termios` from here, so that the tests load on Windows.
"""

import sys

import pytest

IS_LINUX = sys.platform == "linux"


def need_linux(what):
    if not IS_LINUX:
        pytest.skip(f"needs Linux, for {what}")


def linux_only(what):
    """A mark for a test, or for `pytestmark`."""
    return pytest.mark.skipif(not IS_LINUX, reason=f"needs Linux, for {what}")


class Absent:
    def __init__(self, module):
        self._module = module

    def __getattr__(self, name):
        if name.startswith(("_", "pytest")):  # pytest looks at all that a test file imports.
            raise AttributeError(name)
        need_linux(self._module)


if IS_LINUX:
    import fcntl
    import pty
    import resource
    import termios

    import pexpect
else:
    fcntl, pexpect, pty, resource, termios = map(Absent, ("fcntl", "pexpect", "pty", "resource", "termios"))
