"""Find where the user is speaking, among noise, echoes and other people's talk.

Everything is judged afresh from the whole track, so talk that seemed to be the user's turns into background
once the user is heard above it.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from trainer.voice.listening.track import FRAME_MS, Levels, Track, decibels

Flags = NDArray[np.bool_]


def frames(ms: int) -> int:
    return round(ms / FRAME_MS)


SPEECH, NOT_SPEECH = 0.35, 0.2  # as the detector rates them
DETECTOR_LAG = frames(160)
STILL_SPEECH = 0.3
DETECTOR_HOLD, SOFT_END = frames(64), frames(256)
VOICE_BAND = 1  # where a steady noise varies least, and distant talk most
SYLLABLE = frames(192)
SHORTEST_WORD = frames(64)
PAUSE, CROWDED_PAUSE = frames(192), frames(416)
MARGIN, CROWDED_MARGIN = frames(160), frames(288)

FAINTEST_SOUND_DB = 36.0  # below the voice: anything fainter is breath
FAINTEST_PHRASE_DB = 17.0  # below the voice: anything fainter is someone else
SOFTER_DB = 4.0  # than last time
CROWDED_PHRASE_DB = 7.0
CROWDED_DB = 24.0  # A restless room is no trouble if it is this far below the voice.
STANDS_OUT_DB = 8.0
RESTLESS_DB = 1.9
WIDEST_SPREAD_DB = 6.0  # Any more means that the room has changed.
SHUT_POWER = 1e-11
ECHO_DB = 14.0  # what a room gives back of a sound
ECHO_FALL_DB = 0.13 * FRAME_MS  # and how that fades with each frame


class Span(NamedTuple):
    start: int  # frames
    end: int


class Scene(NamedTuple):
    phrases: tuple[Span, ...] = ()
    crowded: bool = False  # Others are talking, so a phrase's soft edges cannot be told from theirs.
    voice_db: float = 0.0

    @property
    def pause(self) -> int:
        """How much quiet ends a phrase."""
        return CROWDED_PAUSE if self.crowded else PAUSE

    @property
    def margin(self) -> int:
        """How much around a phrase a recogniser should hear."""
        return CROWDED_MARGIN if self.crowded else MARGIN


def survey(track: Track, since: int, known_db: float | None) -> Scene:
    """The phrases from frame `since` on. What came before only shows what the room is like.

    `known_db` is the level at which the user was lately heard to speak.
    """
    least_db = -np.inf if known_db is None else known_db - SOFTER_DB
    scene = _survey(track.power, track.speech, max(0, since - track.first), least_db)
    return scene._replace(phrases=tuple(Span(a + track.first, b + track.first) for a, b in scene.phrases))


def _survey(power: Levels, speech: Levels, since: int, least_db: float) -> Scene:
    if speech[since:].max(initial=0) <= SPEECH:
        return Scene()
    spoken = _widened(speech > SPEECH, DETECTOR_LAG, DETECTOR_LAG + 2)
    total = power.sum(1)
    loudness = decibels(np.convolve(total, np.ones(5, np.float32) / 5)[2:-2])
    voice_db = max(least_db, _held_db(loudness[since:][spoken[since:]]))
    room = _room(power[since:][speech[since:] < NOT_SPEECH], voice_db)
    if not (len(room) and _is_steady(room)):  # The latest is best, as rooms change, but it may be too little.
        room = _room(power[speech < NOT_SPEECH], voice_db)
    if len(room) and (_is_steady(room) or voice_db - _level_db(room) > CROWDED_DB):
        runs = _runs(_with_soft_ends(spoken & _audible(power, room, voice_db), speech), PAUSE, since)
        phrases = [run for run in runs if loudness[slice(*run)].max() > voice_db - FAINTEST_PHRASE_DB]
        return Scene(tuple(phrases), False, voice_db)
    voice_db, room_db = max(least_db, _held_db(loudness[spoken])), float(np.percentile(loudness, 20))
    standing_out = loudness > max(voice_db - CROWDED_PHRASE_DB, room_db + STANDS_OUT_DB)
    return Scene(tuple(_runs(spoken & standing_out, CROWDED_PAUSE, since)), True, voice_db)


def _room(quiet: Levels, voice_db: float) -> Levels:
    """The frames that show what the room is like: none, if there are too few to tell.

    Some microphones shut off between sounds. What they let through is the room only if it is like one.
    """
    shut = quiet.sum(1) < SHUT_POWER
    heard = quiet[~shut]
    like_a_room = len(heard) >= SYLLABLE and _is_steady(heard) and voice_db - _level_db(heard) > STANDS_OUT_DB
    room = quiet[shut] if shut.sum() >= SYLLABLE and not like_a_room else heard
    return np.asarray(room if len(room) >= SYLLABLE else room[:0])


def _level_db(room: Levels) -> float:
    return float(np.median(decibels(room.sum(1))))


def _is_steady(room: Levels) -> bool:
    low, middle = np.percentile(decibels(np.stack([room.sum(1), room[:, VOICE_BAND]])), (16, 50), axis=1)
    return bool((middle - low).max() < RESTLESS_DB)


def _held_db(loudness: Levels) -> float:
    """The level that is reached for a syllable's length in all, which a knock is not."""
    return float(np.sort(loudness)[-SYLLABLE:][0])


def _audible(power: Levels, room: Levels, voice_db: float) -> Flags:
    """Whether any band is louder than the room, and than the echo of the sound before it."""
    levels = decibels(power)
    low, middle = np.percentile(decibels(room), (16, 50), axis=0)
    spread = np.minimum(middle - low, WIDEST_SPREAD_DB)
    above_room = levels > np.maximum(middle + 2.5 * spread + 1, voice_db - FAINTEST_SOUND_DB)
    fall = ECHO_FALL_DB * np.arange(len(levels))[:, None]
    echo = np.maximum.accumulate(levels + fall) - fall - ECHO_DB
    audible: Flags = np.asarray((above_room & (levels > echo)).any(1))
    return audible & _widened(np.append(False, audible[1:] & audible[:-1]), 1, 0)


def _with_soft_ends(audible: Flags, speech: Levels) -> Flags:
    """The detector hears a last consonant that the room's noise covers, and lets go soon after it."""
    still_speech = np.pad(speech[DETECTOR_HOLD:], (0, DETECTOR_HOLD))[: len(speech)] > STILL_SPEECH
    return np.asarray(audible | (still_speech & _widened(audible, 0, SOFT_END)))


def _widened(flags: Flags, before: int, after: int) -> Flags:
    return np.convolve(flags, np.ones(before + after + 1))[before : before + len(flags)] > 0


def _runs(flags: Flags, pause: int, since: int) -> list[Span]:
    """Stretches of set flags with no gap as long as `pause`."""
    where = np.flatnonzero(flags[since:]) + since
    groups = np.split(where, np.flatnonzero(np.diff(where) > pause) + 1)
    return [Span(int(each[0]), int(each[-1]) + 1) for each in groups if len(each) >= SHORTEST_WORD]
