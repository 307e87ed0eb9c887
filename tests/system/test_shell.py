"""Suggested commands work as printed."""

import os
import shlex
import subprocess
import sys

import pytest
from conftest import TRAINER
from hypothesis import given
from hypothesis import strategies as st

from trainer.cli.main import COMMANDS
from trainer.system.shell import LAUNCHER_VARIABLE, for_shell, last_command_start


@pytest.fixture
def started_by(monkeypatch):
    def start(launcher, platform):
        monkeypatch.setenv(LAUNCHER_VARIABLE, launcher)
        monkeypatch.setattr(sys, "platform", platform)

    return start


def test_every_command_is_rewritten(started_by):
    started_by("./practise", "linux")
    for name in ("--help", *(name for names in COMMANDS.values() for name in names)):
        assert for_shell(f"Run trainer {name}, or: trainer {name}") == (
            f"Run ./practise {name}, or: ./practise {name}"
        )


@pytest.mark.parametrize(
    "text",
    [
        "Let the trainer review it. The trainer drills you.",
        "A practice trainer for the trick",
        "Made by cheney-trainer today",
        "/home/me/trainer drill/log.jsonl",
    ],
)
def test_other_words_are_left_alone(started_by, text):
    started_by("./practise", "linux")
    assert for_shell(text) == text


def test_a_quoted_value_is_left_alone(started_by):
    started_by("/my cards/practise", "darwin")
    assert for_shell("trainer stats --who 'a trainer today'") == (
        "'/my cards/practise' stats --who 'a trainer today'"
    )


@pytest.mark.parametrize(
    ("value", "typed"),
    [
        ("headset", "headset"),
        ("Zoë's USB mic", '"Zoë\'s USB mic"'),
        ("C:\\My logs\\", '"C:\\My logs\\\\"'),
        ("LMH,LHM", '"LMH,LHM"'),
        ('7" mic', '"7"" mic"'),
    ],
)
def test_windows_gets_double_quotes(started_by, value, typed):
    started_by("C:\\My cards\\practise.cmd", "win32")
    assert for_shell(f"It's kept by: trainer config device {shlex.quote(value)}") == (
        f'It\'s kept by: C:\\"My cards"\\practise.cmd config device {typed}'
    )


@given(value=st.text("a ,'\\é"), launcher=st.sampled_from(["trainer", "bin/trainer", "./practise"]))
def test_twice_is_the_same_as_once(value, launcher):
    for platform in ("win32", "linux"):
        with pytest.MonkeyPatch.context() as patch:
            patch.setenv(LAUNCHER_VARIABLE, launcher)
            patch.setattr(sys, "platform", platform)
            once = for_shell(shlex.join(["trainer", "config", "device", value]))
            assert for_shell(once) == once


def test_the_command_that_ends_a_line_is_found():
    assert last_command_start("Run trainer doctor. Or: trainer drill --keys") == len(
        "Run trainer doctor. Or: "
    )
    assert last_command_start("    trainer drill") == 4
    assert last_command_start("See trainer history.") == len("See trainer history.")


@pytest.mark.parametrize("start", [[TRAINER], [sys.executable, "-m", "trainer"]])
def test_a_suggestion_runs_where_trainer_is_not_on_the_path(start, monkeypatch):
    monkeypatch.delenv(LAUNCHER_VARIABLE)
    monkeypatch.setenv("PATH", os.defpath)
    monkeypatch.setenv("PROMPT", "$P$G")  # as in cmd
    said = subprocess.run([*start, "config"], capture_output=True, encoding="utf-8", check=True).stdout
    suggested = said.partition("To change one: ")[2].splitlines()[0]
    subprocess.run(suggested, shell=True, check=True)
    assert subprocess.check_output([*start, "config", "get", "suits"]).strip() in (b"bridge", b"CDHS")
