"""Turn a stream of sound into candidates for an answer. The same for a microphone and for a recording.

Segments are gathered into an utterance of a few seconds, which is recognised again at each pause, since each
part helps with the others. Vosk goes first. Moonshine is added unless Vosk leaves no doubt.
"""

from collections.abc import Callable, Sequence
from concurrent.futures import Future
from typing import NamedTuple

import numpy as np
import vosk

from trainer.answers.decision import Candidate, Expected, by_meaning, leaves_no_doubt
from trainer.answers.tokens import Word
from trainer.voice.audio import Samples
from trainer.voice.listening.hypotheses import (
    Hypothesis,
    combine,
    distinct,
    doubting_gaps,
    doubting_lone_words,
    on_segments,
)
from trainer.voice.listening.moonshine import Moonshine
from trainer.voice.listening.segments import (
    PAUSE,
    SHORTEST_WORD,
    STRESSED_DB,
    Segment,
    Speech,
    find_speech,
    frames,
)
from trainer.voice.listening.track import FRAME_MS, Detector, Track
from trainer.voice.listening.transcribe import transcribe
from trainer.voice.listening.vosk_recogniser import Frames, VoskRecogniser

LONG_PAUSE = frames(480)  # Part of an answer can wait this long for Moonshine.
SOFT_ENDING = frames(1100)
LONG_UTTERANCE, LONGEST_UTTERANCE = (
    frames(3200),
    frames(10_000),
)  # One ends at a long pause, the other at once.
BEAM, MOST_WORDS = 5, 100  # kept from earlier utterances
VOSK_DB, MOONSHINE_DB = -30.0, -12.0  # Vosk needs a voice to be at least this loud, and Moonshine just this.
GUESS_EVERY = 6  # frames
NO_WORDS = Hypothesis(0, ())


class Models(NamedTuple):
    vosk: vosk.Model
    second_opinion: Callable[[], Future[Moonshine | None]]  # The first call starts it loading.
    detector: Callable[[], Detector] | None = None  # makes a speech detector


class Listener:
    """Times in milliseconds are by the caller's clock."""

    def __init__(self, models: Models) -> None:
        self._models, self._track = models, Track(models.detector() if models.detector else None)
        self._vosk: VoskRecogniser | None = None
        self.speech_from_ms: int | None = None  # when the speech began that `candidates` lacks
        self._offset_ms = 0  # of the caller's clock from the track's

    def expect(self, expected: Expected, after_ms: int) -> None:
        """Start afresh, with only the speech that begins after this moment."""
        self._expected, self._after_ms = expected, after_ms
        self._since: int | None = None  # as a frame, once the next block has tied the two clocks together
        self.gaps: list[tuple[int, int]] = []
        self.last_word_ms = after_ms
        self._earlier, self._earlier_db, self._opened = [NO_WORDS], np.inf, 0
        self._begin_utterance()
        self._offer([NO_WORDS])

    def lose(self, start_ms: int, end_ms: int) -> None:
        """Sound went missing between these moments."""
        goes_on = self.gaps and self.gaps[-1][1] == start_ms
        self.gaps.append((self.gaps.pop()[0] if goes_on else start_ms, end_ms))

    def take(self, block: Samples | None, now_ms: int) -> None:
        """Hear the block that ends at this moment. None means that there will be no more."""
        track = self._track
        if block is not None:
            track.add(block)
        self._offset_ms = now_ms - track.end * FRAME_MS
        if track.end > 2 * LONG_PAUSE:  # By now the hand is on the screen.
            self._models.second_opinion()
        speech = self._find_speech()
        if not speech.segments:
            self.speech_from_ms = self._vosk = None
            return
        heard, end = self._frames(speech), speech.segments[-1].end
        quiet, self.last_word_ms = track.end - end, self._ms(end)
        cut = block is None or len(heard) > LONGEST_UTTERANCE or track.end - heard[0] > 2 * LONGEST_UTTERANCE
        if quiet < speech.pause and not cut:
            self._keep_up(speech, heard)
            return
        if self.speech_from_ms is not None or len(speech.segments) != len(self._speech.segments):
            self._recognise(speech)
        elif (
            speech.crowded and quiet >= SOFT_ENDING > self._speech.segments[-1].end - end and self._one_short
        ):
            # A voice falls on the last card, perhaps to the level of those around it.
            last = Segment(speech.segments[-1].start, track.end)
            self._recognise(speech._replace(segments=(*speech.segments[:-1], last)))
        might_act = any(each.draft.full or each.draft.command for each in self.candidates)
        if self._in_doubt and (might_act or cut or quiet >= LONG_PAUSE or len(heard) > 2 * LONG_UTTERANCE):
            self._add_second_opinion()
        long_pause = quiet >= (SOFT_ENDING if speech.crowded else LONG_PAUSE)
        long = len(heard) > LONG_UTTERANCE * (1 if long_pause else 2) and not self._in_doubt
        if cut or long or quiet >= LONG_UTTERANCE:
            self._end_utterance(min(end + speech.margin, track.end), speech.voice_db)

    def _find_speech(self) -> Speech:
        """The segments of this utterance."""
        if self._since is None:
            self._since = (self._after_ms - self._offset_ms) // FRAME_MS
        speech = find_speech(self._track, self._since)
        if speech.crowded and speech.voice_db > self._earlier_db + STRESSED_DB:
            self._earlier, self._earlier_db = [NO_WORDS], np.inf  # That was someone else.
        segments = (Segment(max(start, self._opened), end) for start, end in speech.segments)
        return speech._replace(
            segments=tuple(each for each in segments if each.end - each.start >= SHORTEST_WORD)
        )

    def _frames(self, speech: Speech) -> Frames:
        """The utterance, with its pauses cut short."""
        every = np.unique(
            np.concatenate([np.arange(start - PAUSE, end + speech.margin) for start, end in speech.segments])
        )
        return every[(every >= self._track.first) & (every < self._track.end)]

    def _keep_up(self, speech: Speech, heard: Frames) -> None:
        self._vosk = self._vosk or self._new_recogniser(speech)
        self._vosk.follow(self._track, heard)
        if self.speech_from_ms is None:
            self.speech_from_ms = self._ms(speech.segments[-1].start)
        if self._track.end % GUESS_EVERY == 0:
            now_ms = self._ms(self._track.end)
            guessed = (Word(text, now_ms, now_ms) for text in self._vosk.guess())
            self.guess = self._expected.parse((*self._earlier[0].words, *guessed))

    def _new_recogniser(self, speech: Speech) -> VoskRecogniser:
        return VoskRecogniser(self._models.vosk, self._expected.start.form, max(0, VOSK_DB - speech.voice_db))

    def _recognise(self, speech: Speech) -> None:
        heard, recogniser = self._frames(speech), self._vosk
        if not (recogniser and recogniser.suits(heard, max(0, VOSK_DB - speech.voice_db))):
            recogniser = self._new_recogniser(speech)
        recogniser.follow(self._track, heard)
        self._n_best, self._speech, self._heard = recogniser.finish(), speech, heard
        self.speech_from_ms = self._vosk = None
        self._offer(list(distinct(self._n_best, self._expected.start.form.lexicon()).values()))
        self._in_doubt = speech.crowded or not leaves_no_doubt(self.candidates)

    def _add_second_opinion(self) -> None:
        self._in_doubt, form = False, self._expected.start.form
        if model := self._models.second_opinion().result():
            samples = self._track.samples(self._heard) * 10 ** ((MOONSHINE_DB - self._speech.voice_db) / 20)
            if written := transcribe(model, samples, form, self._n_best, self._speech.crowded):
                both = combine(self._n_best, written, self._speech, form.lexicon())
                if self._speech.crowded and not form.is_dealt:  # No hand would show up a guess.
                    both = [
                        doubting_lone_words(each, min(self._n_best).words, form.lexicon()) for each in both
                    ]
                self._offer(both)

    def _offer(self, hypotheses: Sequence[Hypothesis]) -> None:
        """Make the candidates: each reading of the earlier utterances, followed by each of this one."""
        timed = [(cost, self._timed(words)) for cost, words in hypotheses]
        self.candidates: Sequence[Candidate] = [
            self._expected.candidate(doubting_gaps((*before.words, *words), self.gaps), before.cost + cost)
            for before in self._earlier
            for cost, words in timed
        ]
        self.guess = best = by_meaning(self.candidates)[0].draft
        self._one_short = len(best.slots) + 1 == best.needed

    def _timed(self, words: Sequence[Word]) -> list[Word]:
        placed = on_segments(words, self._speech)
        late = self._offset_ms
        return [word._replace(start_ms=word.start_ms + late, end_ms=word.end_ms + late) for word in placed]

    def _end_utterance(self, frame: int, voice_db: float) -> None:
        """Its likeliest readings go on as the beginnings of whatever follows."""
        best = by_meaning(self.candidates)[:BEAM]
        self._earlier = [Hypothesis(each.sound_cost, each.words[-MOST_WORDS:]) for each in best]
        self._opened, self._earlier_db = frame, voice_db
        self._begin_utterance()

    def _begin_utterance(self) -> None:
        self._speech, self._in_doubt = Speech(), False
        self.speech_from_ms = self._vosk = None

    def _ms(self, frame: int) -> int:
        return frame * FRAME_MS + self._offset_ms
