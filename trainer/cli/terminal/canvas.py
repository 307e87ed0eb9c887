"""The whole terminal window, redrawn only where it changes."""

from contextlib import ExitStack

from rich.console import Console, RenderableType
from rich.control import Control
from rich.segment import ControlType, Segment, Segments

from trainer.cli.terminal.signals import on_waking

ScreenLine = list[Segment]


class Canvas:
    def __init__(self) -> None:
        self.console = Console(highlight=False)
        self.size = self.console.size
        self._rows: list[ScreenLine] = []
        self.open = self._woken = False
        self._while_open = ExitStack()

    def render(self, *parts: RenderableType) -> list[ScreenLine]:
        options = self.console.options.update(width=self.size.width, height=None)
        return [row for part in parts for row in self.console.render_lines(part, options, pad=False)]

    def is_stale(self) -> bool:
        """Whether all of it must be drawn again, after a resize or after a shell has had the window."""
        if (size := self.console.size) != self.size or self._woken:
            self.size, self._rows, self._woken = size, [], False
        return not self._rows

    def show(self, rows: list[ScreenLine]) -> None:
        height = self.size.height
        rows = (rows + [[]] * height)[:height]
        with self.console:  # one write, so nothing flickers
            if not self.open:
                self.open = True
                self._while_open.enter_context(on_waking(lambda: setattr(self, "_woken", True)))
            if not self._rows:
                self.console.set_alt_screen(True)
                self.console.show_cursor(False)
            for place, row in enumerate(rows):
                if not self._rows or row != self._rows[place]:
                    self.console.control(Control.move_to(0, place), Control((ControlType.ERASE_IN_LINE, 2)))
                    self.console.print(Segments(row), end="")
        self._rows = rows

    def close(self) -> None:
        """Give the window back as it was."""
        if self.open:
            with self.console:
                self.console.set_alt_screen(False)
                self.console.show_cursor(True)
            self._while_open.close()
            self.open, self._rows = False, []
