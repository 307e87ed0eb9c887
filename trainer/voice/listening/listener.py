"""Turn a stream of sound into words, phrase by phrase. The same for a microphone and for a recording.

At each pause, the phrases since the last long one are recognised together, since each helps with the others.
So words can change until they are settled.
"""

from collections.abc import Callable
from concurrent.futures import Future
from typing import NamedTuple

import vosk

from trainer.answers.follow_ups import query_for
from trainer.answers.forms import Form
from trainer.answers.parser import read
from trainer.answers.tokens import Word
from trainer.voice.audio import Samples
from trainer.voice.listening.agreement import Heard
from trainer.voice.listening.doubt import fresh_start, in_doubt, may_be_whole, taken_alone
from trainer.voice.listening.foreground import Scene, Span, frames, survey
from trainer.voice.listening.grammar import grammar_for
from trainer.voice.listening.moonshine import Moonshine
from trainer.voice.listening.placing import by_phrase, in_phrases
from trainer.voice.listening.recogniser import Recogniser, Tape, tape_of
from trainer.voice.listening.second_opinion import reconsider
from trainer.voice.listening.track import FRAME_MS, Track

RECONSIDERING_PAUSE = frames(480)  # Half an answer can wait this long for its second opinion.
SETTLING_PAUSE, STAGE_SETTLING_PAUSE = frames(4000), frames(500)
SOFT_TAIL = frames(1200)
LONG_TAPE, LONGEST_TAPE = frames(11_000), frames(18_000)
OLDEST = frames(22_000)
VOICE_REMEMBERED = frames(60_000)
FAINT_DB = -30.0  # A voice below this is raised to it.
WARM_UP = frames(700)  # By now the hand is on the screen, and the second opinion can load.
GUESS_EVERY = 6  # frames


class Models(NamedTuple):
    vosk: vosk.Model
    second_opinion: Callable[[], Future[Moonshine | None]]  # The first call starts it loading.


class Listener:
    """Times are counted from the track's start."""

    def __init__(self, models: Models) -> None:
        self.track = Track()
        self._models = models
        self._voice: tuple[float, int] | None = None  # the user's level, and when it was last heard
        self.guess: tuple[Word, ...] = ()
        self.speaking_from: int | None = None  # also while a phrase awaits its second opinion
        self._recogniser: Recogniser | None = None

    def expect(self, form: Form) -> None:
        self._form, self._grammar = form, grammar_for(form)
        self.forget(self.track.end)

    def forget(self, until: int) -> None:
        """Drop every word, and take nothing before this frame for one."""
        self.words: tuple[Word, ...] = ()
        self._settle(until)

    def pass_over(self) -> None:
        self.forget(self.phrases[-1].end if self.phrases else self._since)

    def take(self, block: Samples) -> None:
        track = self.track
        track.add(block)
        if track.end > WARM_UP:
            self._models.second_opinion()
        voice_db = self._voice[0] if self._voice and track.end - self._voice[1] < VOICE_REMEMBERED else None
        self._scene = scene = survey(track, self._since, voice_db)
        if not scene.phrases:
            self.words, self.guess, self.speaking_from, self._recogniser = self._settled, (), None, None
            return
        quiet, tape = track.end - scene.phrases[-1].end, self._tape(scene)
        overlong = len(tape) > LONGEST_TAPE or track.end - tape[0] > OLDEST
        if quiet < scene.pause and not overlong:
            self._follow(tape)
            return
        self._conclude(patient=quiet < RECONSIDERING_PAUSE and not overlong)
        if scene.crowded and quiet >= SOFT_TAIL and not self._tried_tail and not self._pending:
            self._try_tail()
        settling = STAGE_SETTLING_PAUSE if self._form.on_stage else SETTLING_PAUSE
        if self.speaking_from is None and (overlong or quiet > settling or self._is_spent(tape)):
            self._settle(scene.phrases[-1].end)

    @property
    def phrases(self) -> tuple[Span, ...]:
        """Those that are not yet settled."""
        return self._scene.phrases

    def flush(self) -> None:
        """There will be no more sound."""
        if self._scene.phrases:
            self._conclude(patient=False)

    def _settle(self, until: int) -> None:
        self._since, self._settled = until, self.words
        self.guess, self.speaking_from, self._recogniser = (), None, None
        self._scene = self._concluded = Scene()
        self._heard: list[Heard] = []
        self._pending = self._fresh = self._tried_tail = False

    def _is_spent(self, tape: Tape) -> bool:
        """Whether hearing these phrases again would cost more than it could help."""
        draft = read(self.words, self._form) if self._fresh else None
        self._fresh = False
        return len(tape) > LONG_TAPE or bool(draft and draft.talk and not draft.slots and not draft.hides)

    def _tape(self, scene: Scene) -> Tape:
        return tape_of(scene, range(max(self._since, self.track.first), self.track.end))

    def _gain(self) -> float:
        return float(10 ** (max(0, FAINT_DB - self._scene.voice_db) / 20))

    def _try_tail(self) -> None:
        """A voice falls on the last card, perhaps to the level of those around it. See if one is there."""
        self._tried_tail, draft = True, read(self.words, self._form)
        if not draft.one_short:
            return
        before = self.words, self._heard, self._concluded
        *earlier, last = self._scene.phrases
        self._recognise(self._scene._replace(phrases=(*earlier, Span(last.start, last.end + SOFT_TAIL))))
        self._weigh(patient=False)
        found = read(self.words, self._form)
        added = [slot for slot in found.slots if slot.value not in draft.items]
        kept = tuple(item for item in found.items if item in draft.items)
        if query_for(found) or kept != draft.items or not any(len(slot.value) == 2 for slot in added):
            self.words, self._heard, self._concluded = before

    def _follow(self, tape: Tape) -> None:
        self._tried_tail = False
        if not self._recogniser:
            self._recogniser = Recogniser(self._models.vosk, self._grammar, self._gain())
        self._recogniser.follow(self.track, tape)
        if self.speaking_from is None:
            self.speaking_from = self._scene.phrases[-1].start
        if self.track.end % GUESS_EVERY == 0:
            now_ms = self.track.end * FRAME_MS
            known = len(self.words) - len(self._settled)
            self.guess = tuple(Word(text, now_ms, now_ms) for text in self._recogniser.guess()[known:])

    def _conclude(self, patient: bool) -> None:
        scene = self._scene
        if self._recogniser or len(scene.phrases) != len(self._concluded.phrases):
            self._recognise(scene)
        if self._pending:
            self._weigh(patient)

    def _recognise(self, scene: Scene) -> None:
        tape, recogniser = self._tape(scene), self._recogniser
        if not recogniser or not recogniser.suits(tape, self._gain()):
            recogniser = Recogniser(self._models.vosk, self._grammar, self._gain())
        recogniser.follow(self.track, tape)
        self._heard = in_phrases(recogniser.finish(), scene)
        self._recogniser, self._concluded, self._pending = None, scene, True

    def _words_before(self, frame: int) -> list[Word]:
        """As they were last weighed, and Vosk's own for any that were still waiting."""
        known = [word for word in self.words if word.start_ms < frame * FRAME_MS][len(self._settled) :]
        known_ms = known[-1].end_ms if known else 0
        alone = taken_alone(self._heard, self._concluded, self._form)
        rest = [word for word in alone if known_ms <= word.start_ms and word.end_ms <= frame * FRAME_MS]
        return [*self._settled, *known, *rest]

    def _weigh(self, patient: bool) -> None:
        whole, form = self._concluded, self._form
        first = fresh_start(self._heard, whole)
        scene = whole._replace(phrases=whole.phrases[first:])
        heard = [word for words in by_phrase(self._heard, whole)[first:] for word in words]
        if in_doubt(heard, scene, form) and (model := self._models.second_opinion().result()):
            if patient and not may_be_whole(heard, scene, form):
                return
            words = reconsider(model, self.track.samples(self._tape(scene)), heard, scene, form)
        else:
            words = taken_alone(heard, scene, form)
        self.words = (*(self._words_before(scene.phrases[0].start) if first else self._settled), *words)
        self.guess, self.speaking_from, self._pending, self._fresh = (), None, False, True
        draft = read(self.words, form)
        if any(slot.sure for slot in draft.slots) and not draft.talk:
            self._voice = scene.voice_db, self.track.end
