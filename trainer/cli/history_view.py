"""The list of sessions, for the terminal and as JSON."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from trainer.progress.digest import Sitting
from trainer.progress.kinds import INPUT_WORDS, OTHER_WORDS, uses_convention
from trainer.progress.tally import Tally, median, right_times
from trainer.progress.wording import moment_name, seconds

HEADINGS = ("No.", "When", "Right", "Median", "Drill")


def history_lines(sittings: Sequence[Sitting], width: int) -> Iterator[str]:
    """In a narrow terminal, each session takes two lines."""
    table = [HEADINGS, *map(_cells, sittings)]
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]
    narrow = sum(widths) + 2 * (len(widths) - 1) > width
    for *figures, what in table:
        line = (" " if narrow else "  ").join(map(str.rjust, figures, widths))
        if not narrow:
            yield f"{line}  {what}"
        else:
            yield from (line, f"{'':{widths[0]}}   {what}")


def describe(sitting: Sitting) -> str:
    inputs = dict.fromkeys(INPUT_WORDS[row.input] for row in sitting.rows if row.outcome != "voided")
    words = sitting.drill, " and ".join(inputs), OTHER_WORDS.get(sitting.prompt)
    return ", ".join(filter(None, words)) + (" (simulated)" if sitting.simulated else "")


def _cells(sitting: Sitting) -> tuple[str, ...]:
    tally = Tally.of(sitting.rows)
    typical = seconds(median(right_times(sitting.rows)))
    when = moment_name(sitting.local_time)
    return str(sitting.number), when, f"{tally.right}/{tally.attempts}", typical, describe(sitting)


def history_json(folder: Path, sitting: Sitting) -> dict[str, object]:
    return {
        "number": sitting.number,
        "id": sitting.id,
        "at": sitting.local_time.isoformat(timespec="seconds"),
        "drill": sitting.drill,
        "convention": sitting.convention if uses_convention(sitting.drill) else None,
        "simulated": sitting.simulated,
        **Tally.of(sitting.rows).as_json(),
        "median_ms": median(right_times(sitting.rows)),
        "log": str(folder / sitting.log),
    }
