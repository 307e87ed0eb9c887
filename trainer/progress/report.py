"""One web page of progress, with no scripts and nothing to fetch."""

from pathlib import Path
from typing import NamedTuple

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from trainer.coaching.evidence import relevant
from trainer.coaching.next_step import LADDER, next_step
from trainer.coaching.retry import known_drill
from trainer.core.cards import DECK, SUIT_SYMBOLS, Card
from trainer.core.convention import Convention
from trainer.drills.catalog import MAIN_DRILL
from trainer.log.index import read_attempts
from trainer.progress import wording
from trainer.progress.charts import accuracy_chart, calendar, time_chart
from trainer.progress.overview import Overview, Practice
from trainer.progress.records import results
from trainer.progress.tally import median, right_times
from trainer.progress.weak_spots import pair_map, skill_spots

SIGNATURE = "<!DOCTYPE html>\n<!-- A cheney-trainer progress report -->\n"
MOST_POINTS = 60
THEN_AND_NOW_HANDS = 25
HANDS_CONSIDERED = 1000
FEWEST_FOR_THE_MAP = 30
SAMPLE_HAND = tuple(map(Card, ("3H", "8H", "2C", "QD", "9S")))


class Fan(NamedTuple):
    cards: tuple[Card, ...]
    best_ms: int | None = None  # None if the cards are only decoration


def render_report(overview: Overview, convention: Convention, narrowed_to: str = "") -> str:
    environment = Environment(
        loader=FileSystemLoader(Path(__file__).with_name("templates")),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals |= {"words": wording, "suit_symbols": SUIT_SYMBOLS}
    main = next(iter(overview.practices), None)
    return SIGNATURE + environment.get_template("report.html").render(
        overview=overview,
        main=main,
        five_cards=main is None or main.category.drill in LADDER,
        narrowed_to=narrowed_to,
        headline=_headline(overview, main),
        fan=_fastest_hand(overview, main) if main else Fan(SAMPLE_HAND),
        months=calendar(overview.days.hands),
        step=next_step(overview.latest(None, HANDS_CONSIDERED), convention),
        **(_details(overview, main) if main else {}),
    )


def _details(overview: Overview, main: Practice) -> dict[str, object]:
    name, points = main.category.drill, overview.trend(main, MOST_POINTS)
    drill = known_drill(name)
    weaknesses = overview.weak_skills(name)
    latest = overview.latest(name)
    entries = relevant(latest, latest[-1].session) if latest else []
    return {
        "charts": list(filter(None, (time_chart(points), accuracy_chart(points)))),
        "summary": drill.summary if drill else "",
        "weaknesses": weaknesses,
        "hands_mapped": len(entries),
        "skills": skill_spots(entries, drill.skill_names if drill else {}, weaknesses),
        "pairs": pair_map(entries) if name == MAIN_DRILL and len(entries) >= FEWEST_FOR_THE_MAP else None,
        "slips": overview.slips(name),
    }


def _headline(overview: Overview, main: Practice | None) -> tuple[str, str]:
    """The page's heading and the line below it. They give the gain in speed, if there is a clear one."""
    if main is None or not overview.days.hands:
        return "Nothing here yet", "Practise a few hands and this page will fill with your progress."
    times = right_times(main.scores)
    then, now = median(times[:THEN_AND_NOW_HANDS]), median(times[-THEN_AND_NOW_HANDS:])
    if len(times) >= 2 * THEN_AND_NOW_HANDS and main.averages and then and now and now < 0.9 * then:
        basis = f"Medians of the first and the latest {THEN_AND_NOW_HANDS} right answers."
        return f"From {then / 1000:.1f} seconds to {now / 1000:.1f}", basis
    days = overview.days.hands
    hands = wording.counted(sum(days.values()), "hand")
    return f"{hands} so far", f"Practised {wording.span_of(min(days), max(days))}."


def _fastest_hand(overview: Overview, main: Practice) -> Fan:
    fastest = (score for score in main.scores if score.end_ms == main.best_ms)
    best = next((score for score in fastest if results([score]) == [score.end_ms]), None)
    for session in overview.sessions:
        for attempt in read_attempts(overview.folder, session, (s for s in session.scores if s is best)):
            if attempt.hand and set(attempt.hand) <= set(DECK):
                return Fan(tuple(map(Card, attempt.hand)), attempt.end_ms)
    return Fan(SAMPLE_HAND)
