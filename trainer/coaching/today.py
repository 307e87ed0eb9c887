"""Today's practice as it now stands: what is left of it, what it achieved, and what to do next."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import timedelta
from itertools import takewhile
from statistics import median
from typing import NamedTuple

from trainer.coaching.learner import UNSCORED, Learner, day_of, latest_scores
from trainer.coaching.plan import USUAL_MINUTES, calendar_note, plan_practice
from trainer.coaching.standing import standings, unaided
from trainer.coaching.steps import Practice, Step, has_time
from trainer.drills.scoring import new_id
from trainer.log.format import WITH_REAL_CARDS, Session
from trainer.log.index import read_head
from trainer.log.reader import LoggedSession, Score

MAIN_STEPS = ("brush-up", "rung", "weakness", "stopwatch", "real-cards", "speed", "new", "timed-run")
COMPARED_HANDS, FEWEST_COMPARED = 40, 5
FASTER = 0.95  # of the earlier time
SURER = 0.15  # more of the hands right


class Advice(NamedTuple):
    command: str
    reason: str


def todays_practice(
    learner: Learner, minutes: float | None = None, knows_the_trick: bool = False
) -> Practice:
    """The rest of a practice that was stopped today, or else a new one.

    A practice is planned from the log as it stood when it began, so planning it again gives the same steps.
    """
    begun = _latest_practice(learner)
    if begun:
        (first, _), (_, last) = begun[0], begun[-1]
        before, planned = learner.until(first), last.minutes or USUAL_MINUTES
        knew = before.is_new and first.drill in [ladder.whole for ladder in learner.ladders.values()]
        steps = plan_practice(before, planned, knew)
        if left := _left(steps, begun):
            # Someone who now gives a length gets no more than that.
            kept = _within(left, minutes) if minutes else left
            return Practice(last.practice or "", planned, before, kept, len(steps) - len(left), resumed=True)
    minutes = minutes or USUAL_MINUTES
    return Practice(
        new_id(), minutes, learner, plan_practice(learner, minutes, knows_the_trick), again=bool(begun)
    )


def advice(learner: Learner) -> Advice:
    """The one thing most worth doing next."""
    if learner.is_new:
        lesson = next(iter(learner.ladders.values())).lesson
        return Advice(
            f"trainer learn {lesson}", "Start with how the trick works, step by step with pictures."
        )
    practice = todays_practice(learner)
    if practice.again:
        reason = f"Today's practice is done. {tomorrow(learner)}"
    elif practice.resumed:
        reason = f"Go on from where you stopped. {practice.steps[0].why}"
    else:
        reason = f"{calendar_note(learner)} {main_step(practice.steps).why}".strip()
    return Advice("trainer today", reason)


def main_step(steps: Sequence[Step]) -> Step:
    """The one that best says what a practice is about."""
    kinds = {"new" if step.shows else step.name: step for step in reversed(steps)}
    return next((kinds[name] for name in MAIN_STEPS if name in kinds), steps[0])


def tomorrow(learner: Learner) -> str:
    if learner.days_to_goal == 0:
        return "Good luck with the show."
    later = replace(learner, today=learner.today + timedelta(1))
    step = main_step(plan_practice(later))
    topic = step.topic or step.title.lower()
    return f"Tomorrow is the day: {topic}, kept short." if later.days_to_goal == 0 else f"Tomorrow: {topic}."


def improvements(before: Learner, after: Learner) -> list[str]:
    """The rungs passed between the two, and the drills that went clearly better. Each is a sentence."""
    news = []
    began = before.sessions[-1].number if before.sessions else 0
    for earlier, later in zip(standings(before), standings(after), strict=True):
        for was, now in reversed(list(zip(earlier.places, later.places, strict=True))):
            if now.state == "passed" != was.state:
                news.append(f"You passed {now.rung.teaches}.")
            sessions = after.sessions_of(now.rung.drill)
            for real, topic in ((False, now.rung.teaches), (True, "real cards")):
                new = [
                    each
                    for each in sessions
                    if each.number > began and (each.prompt in WITH_REAL_CARDS) == real
                ]
                old = [
                    each
                    for each in sessions
                    if new and each.number <= began and each.prompt == new[-1].prompt
                ]
                if gain := _gain(_plain(old), _plain(new)):
                    news.append(f"{topic.capitalize()}: {gain}.")
    return list(dict.fromkeys(news))


def _plain(sessions: Sequence[LoggedSession]) -> list[Score]:
    return [score for score in latest_scores(sessions, 2 * COMPARED_HANDS) if score.deal == "random"][
        -COMPARED_HANDS:
    ]


def _gain(old: Sequence[Score], new: Sequence[Score]) -> str:
    if min(len(old), len(new)) < FEWEST_COMPARED:
        return ""
    gains = []
    was, now = (sum(map(unaided, scores)) / len(scores) for scores in (old, new))
    if now >= was + SURER:
        gains.append(f"{now:.0%} right, up from {was:.0%}")
    # Times are alike only if the answers were given in one way, and haste that costs accuracy is no gain.
    way = new[-1].input, new[-1].short
    times = [
        [s.end_ms for s in scores if unaided(s) and s.possible and (s.input, s.short) == way]
        for scores in (old, new)
    ]
    if min(map(len, times)) >= FEWEST_COMPARED and now > was - SURER:
        was_s, now_s = (round(median(each) / 1000, 1) for each in times)
        if now_s < FASTER * was_s:
            gains.append(f"{now_s} seconds each, down from {was_s}")
    return ", and ".join(gains)


def _latest_practice(learner: Learner) -> list[tuple[LoggedSession, Session]]:
    """The sessions of the last practice that has one today. It may have begun before midnight."""
    yesterday = learner.today - timedelta(1)
    lately = takewhile(lambda session: day_of(session) >= yesterday, reversed(learner.sessions))
    heads = [(each, head) for each in lately if (head := read_head(learner.folder, each)) and head.practice]
    if not heads or day_of(heads[0][0]) != learner.today:
        return []
    return [(session, head) for session, head in reversed(heads) if head.practice == heads[0][1].practice]


def _left(steps: list[Step], begun: Sequence[tuple[LoggedSession, Session]]) -> list[Step]:
    """The last step that was begun, less its hands so far, and those after it."""
    for place, step in reversed(list(enumerate(steps))):
        sessions = [each for each, head in begun if (head.step, head.drill) == (step.name, step.drill)]
        if scores := [score for session in sessions for score in session.scores]:
            times = [score.end_ms for score in scores]
            if len(scores) >= step.count or not has_time(step, times):
                return steps[place + 1 :]
            asked = {score.hand for score in scores if score.outcome not in UNSCORED}
            hands = step.hands and tuple(hand for hand in step.hands if hand not in asked)
            count = len(hands) if hands else step.count - len(scores)
            return [replace(step, count=count, hands=hands), *steps[place + 1 :]]
    return steps


def _within(steps: Sequence[Step], minutes: float) -> list[Step]:
    """As many of the first steps and hands as fit into the time, and at least one hand."""
    kept: list[Step] = []
    left_s = 60 * minutes
    for step in steps:
        count = min(step.count, max(int(left_s / step.hand_s), not kept))
        if count > 0:
            kept.append(replace(step, count=count, hands=step.hands and step.hands[:count]))
        if count < step.count:
            break
        left_s -= count * step.hand_s
    return kept
