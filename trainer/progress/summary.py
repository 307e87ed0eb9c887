"""How one session went, for the screen and for speech."""

from collections.abc import Sequence

from trainer.core.question import Drill
from trainer.drills.advice import Remark
from trainer.drills.records import Attempt
from trainer.progress.digest import TYPED, row_of
from trainer.progress.tally import Split, Tally, median, right_times, slip_counts
from trainer.progress.wording import plain_name, seconds, spoken_seconds, times


def summarise(attempts: Sequence[Attempt], drill: Drill) -> Remark:
    rows = [row_of(attempt) for attempt in attempts]
    tally, taken = Tally.of(rows), right_times(rows)
    lines = [tally.score()]
    spoken = f"{tally.right} out of {tally.attempts} right" if tally.attempts else "Nothing scored"
    if (typical := median(taken)) is not None:
        if len(taken) == 1:
            lines.append(f"Time {seconds(typical)}")
        else:
            lines.append(f"Median {seconds(typical)}, best {seconds(min(taken))}")
        spoken += f", {'typically ' if len(taken) > 1 else ''}in {spoken_seconds(typical)}"
        lines += Split.of(rows).lines(typed=all(row.input in TYPED for row in rows))
    for slip, count in slip_counts(rows)[:1]:
        name = plain_name(slip, drill.slip_names)
        lines.append(f"Commonest slip: {name} ({times(count)})")
        if count > 1:
            spoken += f". Commonest slip: {name}"
    if tally.asides():
        lines.append(tally.asides())
    return Remark("\n".join(f"{line}." for line in lines), f"{spoken}.")
