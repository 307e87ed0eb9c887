"""An old processor, as Debian's qemu-user emulates it. Too slow for ./check, so give this file to pytest."""

import subprocess
import sys

from rooms import in_room, recordings
from terminal_rig import hands_file


def test_a_drill_from_recordings_on_a_processor_without_avx2(
    home, installed_vosk, installed_second_opinion, monkeypatch
):
    monkeypatch.delenv("OPENBLAS_CORETYPE", raising=False)  # It would describe the real processor.
    audio = recordings(home, [in_room("three of hearts, um, queen, deuce, nine spade")])
    command = ["qemu-x86_64", "-cpu", "IvyBridge", sys.executable, "-m", "trainer", "drill", "--json"]
    command += ["--audio", audio, "--hands", hands_file(home, 1)]
    result = subprocess.run(command, capture_output=True, text=True, check=True)
    assert '"outcome": "right"' in result.stdout
    assert "newer processor" in result.stderr
