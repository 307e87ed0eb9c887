"""Where a spoken answer is decided: accept it, ask about it, or wait. Nothing here knows what is right."""

from collections.abc import Sequence
from dataclasses import replace
from difflib import SequenceMatcher
from math import exp, inf, log
from typing import Literal, NamedTuple

from trainer.answers.draft import Draft
from trainer.answers.follow_ups import NOT_CAUGHT, FollowUp, follow_up_for, with_reply
from trainer.answers.parser import parse
from trainer.answers.patter import lay_table
from trainer.answers.tokens import Word
from trainer.answers.vocabulary import grammar_file

COST, MARGIN, QUIET_MS = (grammar_file("likelihood")[table] for table in ("cost", "margin", "quiet_ms"))


class Candidate(NamedTuple):
    """One thing that the user may have said. Costs are natural logarithms: the lower, the likelier."""

    cost: float  # of the words' fit to the sound, and of someone's saying them
    draft: Draft
    words: tuple[Word, ...] = ()
    sound_cost: float = 0.0


class Expected(NamedTuple):
    """What the next words will be read as."""

    start: Draft  # empty, or what had been said before the trainer last spoke
    asked: FollowUp | None = None  # about `start`
    cue: bool = False

    def parse(self, words: Sequence[Word], typed: bool = False) -> Draft:
        if self.start.form.on_stage:
            return lay_table(words, self.start, typed)
        if self.asked:
            return with_reply(self.start, self.asked, words, typed)
        return parse(words, self.start, self.cue, typed)

    def candidate(self, words: Sequence[Word], sound_cost: float = 0.0) -> Candidate:
        draft = self.parse(words)
        if draft.command and not _calls_on_cards(draft):
            shape = COST["command"]
        elif not _is_whole(draft):
            shape = COST["correcting" if draft.taken_back else "unfinished"]
        else:
            follow_up = follow_up_for(draft)
            faulty = follow_up is not None and follow_up.reason not in ("stray", "unsure")
            shape = COST["faulty"] * faulty + COST["one_item"] * (draft.form.takes_one and not draft.extra)
        return Candidate(sound_cost + draft.cost + shape, draft, tuple(words), sound_cost)


class Decision(NamedTuple):
    action: Literal["wait", "accept", "ask", "obey"]  # "obey" is for the draft's command
    draft: Draft  # the likeliest, with whatever is in doubt marked
    follow_up: FollowUp | None = None  # why it cannot be scored as it stands


def decide(candidates: Sequence[Candidate], quiet_ms: float, may_show_hidden: bool = False) -> Decision:
    """`quiet_ms` is the time since the last word. The longer it is, the smaller the margin that will do."""
    best, *rivals = by_meaning(candidates)
    draft = best.draft
    margin = (
        min((each.cost for each in rivals if each.draft.meaning != draft.meaning), default=inf) - best.cost
    )
    enough = MARGIN["sure" if draft.form.is_dealt else "unchecked"]
    if not draft.command or _calls_on_cards(draft):
        for rival in reversed([each.draft for each in rivals if each.cost - best.cost < enough]):
            draft = _doubted(draft, best.draft, rival)
    if draft.command:
        if draft.command.sure and margin >= MARGIN.get(draft.command.value, MARGIN["command"]):
            return Decision("obey" if quiet_ms >= QUIET_MS["word"] else "wait", draft)
        action: Literal["ask", "wait"] = "ask" if quiet_ms >= QUIET_MS["doubtful"] else "wait"
        return Decision(action, replace(draft, command=None), NOT_CAUGHT)
    follow_up = follow_up_for(draft, may_show_hidden)
    states = [draft.state if draft.full else "short"]
    states += ["doubtful"] * bool(follow_up or margin < MARGIN["prompt"])
    # A short pause is no sign that the answer is whole, so an unfinished rival is not yet ruled out.
    doubt = MARGIN["sure"] + COST["unfinished"] * (1 - quiet_ms / QUIET_MS["correcting"])
    states += ["correcting" for each in rivals if each.cost - best.cost < doubt and not _is_whole(each.draft)]
    begun = draft.slots or draft.extra or draft.ignored or (draft.form.takes_one and draft.talk)
    if not begun or quiet_ms < max(QUIET_MS[state] for state in states):
        return Decision("wait", draft, follow_up)
    return Decision("ask" if follow_up else "accept", draft, follow_up)


def leaves_no_doubt(candidates: Sequence[Candidate]) -> bool:
    """Whether they make a whole answer of several cards, so plainly that one recogniser is enough."""
    best, *rivals = by_meaning(candidates)
    draft = best.draft
    plain = len(draft.slots) > 1 and not (draft.talk or draft.ignored or draft.command or draft.form.on_stage)
    return (
        plain
        and not follow_up_for(draft)
        and all(each.cost - best.cost >= MARGIN["alone"] for each in rivals)
    )


def by_meaning(candidates: Sequence[Candidate]) -> list[Candidate]:
    """The likeliest wording of each meaning, with the cost of all its wordings together. Best first."""
    groups: dict[tuple[str, ...], list[Candidate]] = {}
    for each in sorted(candidates, key=lambda each: each.cost):
        groups.setdefault(_sense(each.draft), []).append(each)
    pooled = (
        best._replace(cost=best.cost - log(1 + sum(exp(best.cost - other.cost) for other in others)))
        for best, *others in groups.values()
    )
    return sorted(pooled, key=lambda each: each.cost)


def _is_whole(draft: Draft) -> bool:
    return draft.full and not draft.correcting


def _calls_on_cards(draft: Draft) -> bool:
    """On stage a command is no surprise, and acts on the cards before it, so they are weighed with it."""
    return bool(draft.command and draft.form.on_stage and draft.slots)


def _sense(draft: Draft) -> tuple[str, ...]:
    """Naming the hidden card adds nothing to a full answer, if it is the only card left."""
    if _calls_on_cards(draft):
        return (*draft.meaning, *(slot.value for slot in draft.slots))
    every_card = sorted(filter(None, draft.items)) == sorted(draft.form.candidates)
    if draft.form.hiding == "optional" and every_card and not draft.command:
        return draft.meaning[1 + draft.hides :]
    return draft.meaning


def _doubted(draft: Draft, best: Draft, rival: Draft) -> Draft:
    """Marks as unsure the items of `draft` that `rival` has otherwise."""
    ours, theirs = (
        [item or slot.value for item, slot in zip(d.items, d.slots, strict=True)] for d in (best, rival)
    )
    slots = list(draft.slots)
    changes = [change for change in SequenceMatcher(None, ours, theirs).get_opcodes() if change[0] != "equal"]
    for _, first, last, their_first, their_last in changes:
        swapped = last - first == their_last - their_first == 1
        for place in range(first, last) or range(len(slots))[max(0, first - 1) :][:1]:
            slots[place] = slots[place]._replace(sure=False, rival=theirs[their_first] if swapped else None)
    if not changes and slots and best.hides != rival.hides:
        slots[0] = slots[0]._replace(sure=False)
    same_extra = draft.extra is None or (rival.extra is not None and rival.extra.value == draft.extra.value)
    extra = draft.extra if same_extra or not draft.extra else draft.extra._replace(sure=False)
    return replace(draft, slots=tuple(slots), extra=extra)
