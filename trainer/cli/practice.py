"""Wire a drill to its dealer, coaches, log and devices, and run it."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache, partial
from pathlib import Path

from trainer.cli.first_run import ask_suit_order, save_convention
from trainer.cli.folders import cache_folder
from trainer.cli.kit import Wishes, open_channel
from trainer.cli.output import warn
from trainer.cli.screens import Heading, PlainScreen, open_screen
from trainer.core.convention import Convention
from trainer.core.errors import BadInput
from trainer.core.question import Drill, Hand
from trainer.drills.advice import Deal, Dealer
from trainer.drills.channel import Channel
from trainer.drills.coach import Past, convention_adviser, slip_chooser, slow_tip_adviser
from trainer.drills.dealers import list_dealer, random_dealer
from trainer.drills.loop import Loop
from trainer.drills.records import FORMAT_VERSION, Entry, LoggedConvention, Prompt, Session
from trainer.drills.scorebook import Scorebook, new_id, stamp
from trainer.progress.bests import best_adviser
from trainer.progress.journal import Journal
from trainer.progress.summary import summarise

REMEMBERED_ATTEMPTS = 500
SWITCHABLE = ("suits", "compare", "ace", "table", "base")


@dataclass(frozen=True)
class Plan:
    drill: Drill
    convention: Convention
    folder: Path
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


def at_most_one(**flags: object) -> None:
    given = [f"--{name.replace('_', '-')}" for name, value in flags.items() if value]
    if len(given) > 1:
        raise BadInput(f"{' and '.join(given)} don't go together. Choose one.")


def practise(plan: Plan, wishes: Wishes, convention_flags: Mapping[str, str]) -> None:
    at_most_one(keys=wishes.keys, voice=wishes.voice)
    at_most_one(keys=wishes.keys, audio=wishes.audio)
    if plan.drill.uses_convention and not (wishes.json or wishes.audio):
        plan = replace(plan, convention=ask_suit_order(plan.convention, convention_flags))
    if plan.retry:
        from trainer.drills.retry import missed_hands

        plan = replace(plan, hands=missed_hands(_past(plan), plan.convention))
        if not plan.hands:
            warn(f"There are no missed hands to retry in the {plan.drill.name} drill.")
            return
    plan = replace(plan, count=_count(plan, wishes))
    with open_screen(wishes.json) as screen, open_channel(wishes, screen) as channel:
        while (loop := _run_session(plan, channel, screen)).switch_to:
            plan = _after_switch(plan, loop, loop.switch_to)
            if plan.count == 0:
                break


def _count(plan: Plan, wishes: Wishes) -> int | None:
    count = min(filter(None, (plan.count, len(plan.hands or ()))), default=None)
    if not wishes.audio:
        return count
    from trainer.voice.recordings import recordings_in

    recorded = len(recordings_in(wishes.audio))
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
    journal = Journal(plan.folder, session)
    past = cache(lambda: [entry for entry in _past(plan) if entry.session.id != session.id])
    ask = plan.drill.ask_short if plan.short and plan.drill.ask_short else plan.drill.ask
    advisers = [convention_adviser(session, past), slow_tip_adviser(past)]
    if channel.live:
        advisers.append(best_adviser(plan.folder, cache_folder(), session))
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
    screen.begin(Heading(session, plan.drill, _hint(plan, channel)))
    try:
        with suppress(KeyboardInterrupt):
            loop.run()
    finally:
        summary = loop.sum_up(loop.book.attempts)
        screen.report("", *summary.text.splitlines(), *_afterword(plan, loop, journal))
    with suppress(KeyboardInterrupt):
        channel.speak(summary.spoken)
    return loop


def _past(plan: Plan) -> list[Entry]:
    from trainer.progress.history import recent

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
    if channel.ear:
        return f"{hint}\nOr say: repeat, skip, pause, misheard, stop."
    return f"{hint}\nType it and press Enter. Or type: skip, pause, stop." if channel.live else hint


def _afterword(plan: Plan, loop: Loop, journal: Journal) -> list[str]:
    lines = [f"Log: {journal.path}"] if journal.written else []
    if any(attempt.outcome in ("wrong", "skipped", "timeout") for attempt in loop.book.attempts):
        lines.append(f"Try the missed hands again: trainer drill {plan.drill.name} --retry")
    return lines


def _after_switch(plan: Plan, loop: Loop, convention: Convention) -> Plan:
    """A new convention starts a new log, with the hands that are left."""
    save_convention(
        convention,
        *(name for name in SWITCHABLE if getattr(convention, name) != getattr(plan.convention, name)),
    )
    return replace(
        plan,
        convention=convention,
        count=plan.count and plan.count - loop.asked,
        hands=plan.hands and plan.hands[loop.asked :],
        seed=None if plan.seed is None else plan.seed + 1,
    )
