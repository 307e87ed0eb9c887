"""Single keys from a Windows console. `msvcrt.getwch` cannot tell "à" from the first half of an arrow key."""

import struct
import sys

EVENT = struct.Struct("<HxxiHHHHI")  # kind, is down, repeats, key, scan code, character, shift state
KEY_EVENT = 1
MODIFIERS = (0x10, 0x11, 0x12, 0x14, 0x5B, 0x5C)  # Shift, Ctrl, Alt, Caps Lock and the Windows keys
MOST_EVENTS = 256
LONGEST_WAIT_S = 0.1  # Ctrl-C takes effect only between waits.


def keys_in(events: bytes) -> str:
    """What a console's events type. A key with no character, such as an arrow, gives a zero."""
    return "".join(
        chr(character) * repeats
        for kind, is_down, repeats, key, _, character, _ in EVENT.iter_unpack(events)
        if kind == KEY_EVENT and is_down and key not in MODIFIERS
    )


if sys.platform == "win32":
    import ctypes
    import msvcrt

    def _stdin() -> ctypes.c_void_p:
        return ctypes.c_void_p(msvcrt.get_osfhandle(sys.stdin.fileno()))

    def stdin_is_console() -> bool:
        return bool(ctypes.windll.kernel32.GetConsoleMode(_stdin(), ctypes.byref(ctypes.c_uint32())))

    def read_console(wait_s: float) -> str | None:
        """The keys that come within this time. None once the console has gone."""
        kernel, console = ctypes.windll.kernel32, _stdin()
        events, count = ctypes.create_string_buffer(EVENT.size * MOST_EVENTS), ctypes.c_uint32()
        kernel.WaitForSingleObject(console, round(1000 * min(wait_s, LONGEST_WAIT_S)))
        if not kernel.GetNumberOfConsoleInputEvents(console, ctypes.byref(count)):
            return None
        if count.value and not kernel.ReadConsoleInputW(console, events, MOST_EVENTS, ctypes.byref(count)):
            return None
        return keys_in(events.raw[: EVENT.size * count.value])
