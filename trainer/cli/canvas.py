"""The whole terminal window, redrawn only where it changes."""

from rich.console import Console, RenderableType
from rich.control import Control
from rich.segment import ControlType, Segment, Segments

ScreenLine = list[Segment]


class Canvas:
    def __init__(self) -> None:
        self.console = Console(highlight=False)
        self.size = self.console.size
        self._rows: list[ScreenLine] = []
        self.open = False

    def render(self, *parts: RenderableType) -> list[ScreenLine]:
        options = self.console.options.update(width=self.size.width, height=None)
        return [row for part in parts for row in self.console.render_lines(part, options, pad=False)]

    def measure(self) -> None:
        if (size := self.console.size) != self.size:
            self.size, self._rows = size, []

    def show(self, rows: list[ScreenLine]) -> None:
        height = self.size.height
        rows = (rows + [[]] * height)[:height]
        with self.console:  # one write, so nothing flickers
            if not self.open:
                self.open, self._rows = True, []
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
            self.open = False
