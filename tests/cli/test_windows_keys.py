from trainer.cli.terminal.windows_keys import EVENT, KEY_EVENT, keys_in

SHIFT, LEFT_ARROW, FOCUS_EVENT = 0x10, 0x25, 0x10


def press(character, key=0x41, repeats=1):
    return b"".join(EVENT.pack(KEY_EVENT, down, repeats, key, 0, ord(character), 0) for down in (1, 0))


def test_an_accent_is_a_letter_and_an_arrow_is_none():
    assert keys_in(press("à") + press("\0", LEFT_ARROW) + press("3", repeats=2) + press("\r")) == "à\00033\r"


def test_shift_and_a_change_of_window_type_nothing():
    assert keys_in(press("\0", SHIFT) + EVENT.pack(FOCUS_EVENT, 1, 1, 0, 0, 0, 0)) == ""
