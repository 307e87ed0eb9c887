"""Find drills by name. A module in `cheney/rungs` or `tricks` joins by defining `DRILL`."""

import pkgutil
from dataclasses import replace
from importlib import import_module

from trainer.answers.forms import Reply, some_of
from trainer.answers.question import Drill, Hand, Judgement, Question
from trainer.core.cards import DECK
from trainer.core.convention import Convention
from trainer.core.errors import BadInput, nearest_or_all

MAIN_DRILL = "cheney"


def find_drill(name: str) -> Drill:
    """Loads only the drill that is asked for."""
    module = _modules().get(name.strip().lower().replace("_", "-"))
    drill = module and getattr(import_module(module), "DRILL", None)
    if isinstance(drill, Drill):
        return drill
    if module:
        raise BadInput(f"{name} needs no sums, so it has no drill. Try: trainer learn {name}")
    raise BadInput(f"There is no drill called {name!r}. {nearest_or_all(name, all_drills())}")


def all_drills() -> dict[str, Drill]:
    modules = map(import_module, _modules().values())
    return {module.DRILL.name: module.DRILL for module in modules if hasattr(module, "DRILL")}


def rehearsal() -> Drill:
    """The five-card drill with the user's own deck. The hand is learnt from the answer."""
    drill = find_drill(MAIN_DRILL)

    def ask(_: Hand, convention: Convention) -> Question:
        def judge(reply: Reply) -> Judgement:
            return drill.ask((str(reply.hidden), *reply.items), convention).judge(reply)

        prompt = "Name the hidden card, then the four in order."
        return Question(prompt, prompt, some_of(DECK, 4, "first"), judge, solution=Reply(()), working=())

    hint = 'Give every suit: "eight of hearts, three of hearts, queen of diamonds, ..."'
    return replace(drill, hint=hint, ask=ask)


def _modules() -> dict[str, str]:
    return {
        module.name.replace("_", "-"): f"{package}.{module.name}"
        for package in ("trainer.tricks", "trainer.drills.cheney.rungs")
        for module in pkgutil.iter_modules(import_module(package).__path__)
        if not module.name.startswith("_")
    }
