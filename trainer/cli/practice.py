"""Wire a drill to its dealer, coaches, log and devices, and run it."""

import shlex
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cache, partial
from pathlib import Path

from trainer.cli.first_run import ask_suit_order, save_convention
from trainer.cli.folders import cache_folder, sessions_folder
from trainer.cli.kit import Wishes, open_channel
from trainer.cli.output import warn
from trainer.cli.screens import Heading, JsonScreen, PlainScreen, best_screen
from trainer.cli.signals import orderly_ending
from trainer.core.convention import Convention
from trainer.core.errors import BadInput
from trainer.core.question import Drill, Hand
from trainer.drills.advice import Deal, Dealer
from trainer.drills.catalog import MAIN_DRILL
from trainer.drills.channel import Channel
from trainer.drills.coach import Past, convention_adviser, slip_chooser, slow_tip_adviser
from trainer.drills.dealers import list_dealer, random_dealer
from trainer.drills.loop import Loop
from trainer.drills.records import FORMAT_VERSION, MISSED, Entry, LoggedConvention, Prompt, Session
from trainer.drills.retry import missed_hands
from trainer.drills.scorebook import Scorebook, new_id, stamp
from trainer.progress.log_writer import LogWriter, check_folder
from trainer.progress.records import BestAdviser
from trainer.progress.summary import summarise

REMEMBERED_ATTEMPTS = 500
SWITCHABLE = ("suits", "compare", "ace", "table", "base")


@dataclass(frozen=True)
class Plan:
    drill: Drill
    convention: Convention
    folder: Path
    flags: Mapping[str, str] = field(default_factory=dict)  # the convention flags that were given
    prompt: Prompt = "screen"
    count: int | None = None
    sprint_ms: int | None = None
    limit_ms: int | None = None
    sudden_death: bool = False
    short: bool = False
    cue: bool = False
    seed: int | None = None
    hands: Sequence[Hand] | None = None
    adaptive: bool = False
    retry: bool = False


def practise(plan: Plan, wishes: Wishes) -> None:
    check_folder(plan.folder)
    if plan.drill.uses_convention and not (wishes.json or wishes.audio):
        plan = replace(plan, convention=ask_suit_order(plan.convention, plan.flags))
    if plan.retry:
        # A hand skipped in a rehearsal was never named.
        plan = replace(plan, hands=[hand for hand in missed_hands(_past(plan), plan.convention) if hand])
        if not plan.hands:
            warn(f"There are no missed hands to retry in the {plan.drill.name} drill.")
            return
    plan = replace(plan, count=_count(plan, wishes))
    plain = JsonScreen() if wishes.json else PlainScreen()
    with orderly_ending(), open_channel(wishes, plain) as channel:
        channel.screen = screen = best_screen(plain, channel.live)
        while (loop := _run_session(plan, channel, screen)).switch_to:
            plan = _after_switch(plan, loop, loop.switch_to)
            if plan.count == 0 or loop.struck_out:
                break


def _count(plan: Plan, wishes: Wishes) -> int | None:
    count = min(filter(None, (plan.count, len(plan.hands or ()))), default=None)
    if not (recorded := wishes.recordings):
        return count
    if plan.hands and count and count > recorded:
        raise BadInput(
            f"There are {count} hands, but only {recorded} recordings in {wishes.audio}. "
            f"Give one recording for each hand, or add --count {recorded}."
        )
    return min(count or recorded, recorded)


def _run_session(plan: Plan, channel: Channel, screen: PlainScreen) -> Loop:
    session = Session(
        id=new_id(),
        **stamp(),
        version=FORMAT_VERSION,
        drill=plan.drill.name,
        prompt=plan.prompt,
        convention=LoggedConvention.of(plan.convention),
        count=plan.count,
        sprint_ms=plan.sprint_ms,
        limit_ms=plan.limit_ms,
        sudden_death=plan.sudden_death,
    )
    journal = LogWriter(plan.folder, session)
    past = cache(lambda: [entry for entry in _past(plan) if entry.session.id != session.id])
    ask = plan.drill.ask_short if plan.short and plan.drill.ask_short else plan.drill.ask
    advisers = [convention_adviser(session, past), slow_tip_adviser(past)]
    if channel.live:
        advisers.append(BestAdviser(plan.folder, cache_folder(), session))
    loop = Loop(
        session,
        channel,
        Scorebook(journal, session.id, slip_chooser(past), plan.short),
        _dealer(plan, session, past),
        lambda hand: ask(hand, plan.convention),
        partial(summarise, drill=plan.drill),
        advisers,
        plan.cue,
    )
    try:
        with suppress(KeyboardInterrupt):
            screen.begin(Heading(loop, plan.drill, partial(_hint, plan, channel)))
            loop.run()
    finally:
        summary = loop.sum_up(loop.book.attempts)
        ending = _ending(loop)
        screen.report("", *ending, *summary.text.splitlines(), *_afterword(plan, loop, journal))
    with suppress(KeyboardInterrupt):  # a second Ctrl-C cuts the speech short
        channel.speak(*ending, summary.spoken)
    return loop


def _past(plan: Plan) -> list[Entry]:
    from trainer.progress.log_index import recent

    return recent(plan.folder, cache_folder(), plan.drill.name, REMEMBERED_ATTEMPTS)


def _dealer(plan: Plan, session: Session, past: Past) -> Dealer:
    if plan.prompt == "real-cards":
        return lambda _: Deal((), "random")
    if plan.hands is not None:
        return list_dealer(plan.hands, "retry" if plan.retry else "listed")
    if plan.adaptive:
        from trainer.drills.adaptive import adaptive_dealer

        return adaptive_dealer(plan.drill, plan.convention, past(), session, plan.seed)
    return random_dealer(plan.drill, plan.convention, plan.seed)


def _hint(plan: Plan, channel: Channel) -> str:
    hint = "Give the hidden card, then the three that carry the distance." if plan.short else plan.drill.hint
    if not channel.live:
        return hint
    if channel.ear:
        return f"{hint}\nOr say: repeat, skip, pause, misheard, stop."
    example = " (qh for Q♥)" if plan.drill.name == MAIN_DRILL else ""
    # A screen that fills the window covers the warning that was printed.
    why = f"{channel.why_deaf}\n" if channel.why_deaf and channel.screen.live else ""
    return f"{why}{hint}\nType it{example} and press Enter. Or type: skip, pause, stop."


def _ending(loop: Loop) -> list[str]:
    if loop.sprint_left_ms == 0:
        return ["The sprint is over."]
    return ["Sudden death: that miss ends the run."] if loop.struck_out else []


def _afterword(plan: Plan, loop: Loop, journal: LogWriter) -> list[str]:
    lines = [f"Log: {journal.path}"] if journal.written else []
    if any(attempt.hand and attempt.outcome in MISSED for attempt in loop.book.attempts):
        # Missed hands are looked for in the same folder, under the same convention.
        flags = {**plan.flags, **({} if plan.folder == sessions_folder() else {"sessions": str(plan.folder)})}
        options = (word for name, value in flags.items() for word in (f"--{name}", value))
        command = shlex.join(["trainer", "drill", plan.drill.name, "--retry", *options])
        lines.append(f"Try the missed hands again: {command}")
    return lines


def _after_switch(plan: Plan, loop: Loop, convention: Convention) -> Plan:
    """A new convention starts a new log, with the hands that are left."""
    changed = [name for name in SWITCHABLE if getattr(convention, name) != getattr(plan.convention, name)]
    save_convention(convention, *changed)
    return replace(
        plan,
        convention=convention,
        flags={name: value for name, value in plan.flags.items() if name not in changed},
        count=plan.count and plan.count - loop.asked,
        hands=plan.hands and plan.hands[loop.asked :],
        seed=None if plan.seed is None else plan.seed + 1,
    )
