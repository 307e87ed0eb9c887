"""The goal and how near it is, for the terminal."""

from collections.abc import Iterator, Sequence

from trainer.files.people import READY_OF, Person
from trainer.progress.goal import TASKS, Readiness, describe_goal

MARKS = {"good": "●", "slow": "○", "missed": "✗"}


def goal_lines(person: Person, sides: Sequence[Readiness]) -> Iterator[str]:
    goal, today = sides[0].goal, sides[0].today
    whose = f"{person.name}'s goal" if person.name else "Goal"
    yield f"{whose}: {' '.join(describe_goal(goal, today))}".rstrip()
    for side in sides:
        if len(sides) > 1:
            yield f"{TASKS[side.side].capitalize()}:"
        if side.latest:
            yield "  " + "".join(map(MARKS.__getitem__, side.latest)).ljust(READY_OF, "·")
        yield from (f"  {sentence}" for sentence in (side.standing(), *side.prospects()))
        if not side.latest:
            practice = "rehearse --stopwatch" if side.timing == "stopwatch" else "today"
            yield f"  To start: {person.command(practice)}"
    if not all(side.ready for side in sides) and not (goal.by and goal.by >= today):
        yield f"  To see whether you will be ready in time, give a day: {person.command('goal --by 3w')}"
