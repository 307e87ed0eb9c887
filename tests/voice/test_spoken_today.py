"""A day's practice through a real sound server, with no key pressed. The speech is synthetic."""

import pytest
from rooms import Live, joined

pytestmark = pytest.mark.usefixtures("installed_vosk", "installed_second_opinion")


def test_a_spoken_stop_loses_nothing(sound_server, trainer):
    server = sound_server()
    with Live("today") as live:
        assert live.next("listening")["drill"] == "pair"
        server.play(joined(0.5, "skip"))
        live.next("verdict")
        live.next("listening")
        server.play(joined(0.5, "stop"))
        live.told("To go on from here")
        assert live.finish() == 0
    assert "The rest of today's practice" in trainer("today", "--plan").stdout


def test_a_guessers_practice_by_voice(sound_server, trainer):
    server = sound_server()
    trainer("config", "set", "role", "guesser")
    (step,) = trainer("today", "--plan", "--json", "--minutes", 0.5).json[0]["steps"]
    with Live("today", "--mute", "--minutes", 0.5) as live:
        for _ in range(step["count"]):
            assert live.next("listening")["drill"] == "read-order"
            server.play(joined(0.5, "five"))
            assert live.next("verdict")["answer"] == 5
        live.told("Tomorrow:")
        assert live.finish() == 0
