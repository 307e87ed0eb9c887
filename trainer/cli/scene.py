"""How a drill looks in a terminal. The cards keep their place from one hand to the next."""

from collections.abc import Iterator
from typing import NamedTuple

from rich.console import RenderableType
from rich.padding import Padding
from rich.text import Text

from trainer.cli.canvas import Canvas, Row
from trainer.cli.pictures import LARGE_WIDTH, SMALL_WIDTH, TINY_WIDTH, CardRow, card_text
from trainer.core.cards import Card
from trainer.core.draft import Draft

MARKS = {"right": ("✓", "bold green"), "wrong": ("✗", "bold red"), "timeout": ("✗", "bold red")}
TYPED_ROWS = 2


class Told(NamedTuple):
    """A verdict, and whatever was said about it."""

    outcome: str
    lines: tuple[str, ...]
    label: str = ""

    def parts(self) -> Iterator[RenderableType]:
        mark, style = MARKS.get(self.outcome, ("·", "bold"))
        verdict, colon, answer = self.lines[0].partition(":")
        yield Text.assemble((self.label, "dim"), (f"{mark} {verdict}{colon}", style), card_text(answer))
        for line in self.lines[1:]:
            best = line.startswith("Personal best")
            text = card_text(f"★ {line}", "bold green") if best else card_text(line.lstrip())
            yield Padding(text, (0, 0, 0, 2 + len(line) - len(line.lstrip())), expand=False)


class Scene(NamedTuple):
    """Everything on the screen but the clock, which changes far more often."""

    title: str = ""
    score: str = ""
    convention: str = ""
    focus: str = ""
    prompt: str = ""
    cards: tuple[Card | None, ...] = ()
    captions: tuple[str, ...] = ()
    heard: str = ""
    typed: str | None = None  # None: there is nothing to type
    notice: str = ""
    told: Told | None = None
    judged: bool = False  # `told` is about these cards, and not the hand before
    hint: str = ""


def lay_out(scene: Scene, canvas: Canvas) -> tuple[list[Row], list[Row]]:
    """The rows above the clock and below it. In a small window the hint goes first, then the cards shrink."""
    width, height = canvas.size
    asking = canvas.render(*_asking(scene, width))
    told = canvas.render(*scene.told.parts()) if scene.told else []
    needed = told + asking if scene.judged else asking
    for largest in (LARGE_WIDTH, SMALL_WIDTH, TINY_WIDTH):
        above = canvas.render(*_table(scene, width, largest))
        if len(above) + 1 + len(needed) <= height:
            break
    below = needed if scene.judged or not told else [*asking, [], *told]
    hint = canvas.render(Text(scene.hint, "dim"))
    spare = height - len(above) - 1 - len(below) - len(hint)
    return above, below + [[]] * spare + hint if spare >= 0 else below


def heard_so_far(draft: Draft) -> str:
    """A question mark follows whatever would be asked about."""
    heard = [
        draft.form.label(item or slot.value) + ("" if item and slot.sure else "?")
        for item, slot in zip(draft.items, draft.slots, strict=True)
    ]
    if draft.hides and (heard or draft.start_ms):
        return "hide " + " ".join(heard).replace(" ", ", ", 1)
    return " ".join(heard)


def _table(scene: Scene, width: int, largest: int) -> Iterator[RenderableType]:
    title = Text.assemble((scene.title, "bold"), "   ", scene.score)
    gap = width - len(title) - len(scene.convention)
    yield Text.assemble(title, " " * gap if gap > 2 else "\n", card_text(scene.convention))
    yield card_text(scene.focus, "italic")
    if scene.prompt:
        yield card_text(scene.prompt)
    if scene.cards:
        marked = [card for card, caption in zip(scene.cards, scene.captions, strict=True) if card and caption]
        yield CardRow(scene.cards, scene.captions, marked, largest)


def _asking(scene: Scene, width: int) -> Iterator[RenderableType]:
    if scene.typed is not None:
        yield Text.assemble("> ", scene.typed[3 - TYPED_ROWS * width :], (" ", "reverse"))
    if scene.notice:
        yield card_text(scene.notice, "bold")
