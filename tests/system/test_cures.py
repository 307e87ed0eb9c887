"""Advice fits the user's system."""

import shutil
import sys
from typing import get_args

import pytest

from trainer.system.cures import Part, how_to_install, with_microphone_permission


@pytest.mark.parametrize("part", get_args(Part))
@pytest.mark.parametrize("platform", ["win32", "darwin"])
def test_only_linux_is_sent_to_a_package_manager(monkeypatch, platform, part):
    monkeypatch.setattr(sys, "platform", platform)
    assert not {"sudo", "apt", "Debian"} & set(how_to_install(part).split())


@pytest.mark.parametrize(
    ("installer", "advice"),
    [
        ("apt", "sudo apt install libportaudio2"),
        ("dnf", "sudo dnf install portaudio"),
        ("nix", "Debian calls"),
    ],
)
def test_linux_is_sent_to_the_package_manager_that_it_has(monkeypatch, installer, advice):
    monkeypatch.setattr(sys, "platform", "linux")
    monkeypatch.setattr(shutil, "which", lambda name: name == installer)
    assert advice in how_to_install("portaudio")


def test_each_system_has_its_own_privacy_switch(monkeypatch):
    said = {}
    for platform in ("win32", "darwin", "linux"):
        monkeypatch.setattr(sys, "platform", platform)
        said[platform] = with_microphone_permission("No sound.")
    assert "desktop apps" in said["win32"]
    assert "System Settings" in said["darwin"]
    assert said["linux"] == "No sound."
