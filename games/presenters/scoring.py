"""A scored record in words, for the pages, the command and the API."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from games import labels
from games.engine import SEATS, CallView, Card, Cards, DealSummary, Rules, Seat
from games.presenters.sheet import Sheet, write_sheet
from games.records import Scoresheet

# The sheet tells of these beside the deal.
_TOLD_BY_THE_SHEET = ("pique-not-declared", "pique-too-late")


@dataclass(frozen=True)
class Best:
    """A player's best holding in one part of the calls."""

    name: str
    words: str
    cards: Cards
    won: bool


@dataclass(frozen=True)
class Contest:
    """One part of the calls: what each held, elder first, and what came of it."""

    label: str
    bests: list[Best]
    said: str
    answer: str
    outcome: str


@dataclass(frozen=True)
class PlayedTrick:
    leader: str
    lead: Card
    reply: Card
    winner: str
    #: Who scored what in it: "Ann +2".
    points: str


@dataclass(frozen=True)
class DealStory:
    number: int
    contests: list[Contest]
    tricks: list[PlayedTrick]


@dataclass(frozen=True)
class Report:
    terms: str
    verdict: str
    notes: list[str]
    sheet: Sheet
    deals: list[DealStory]


def write_report(scored: Scoresheet) -> Report:
    view, rules = scored.view, scored.view.rules
    return Report(
        terms=" · ".join([labels.name_rule_set(rules.name), *labels.describe_house(rules)]),
        verdict=_give_verdict(scored),
        notes=[
            _(note.template) % note.params for note in scored.notes if note.code not in _TOLD_BY_THE_SHEET
        ],
        sheet=write_sheet(view, scored.names),
        deals=[_tell_deal(rules, deal, scored.names) for deal in view.deals],
    )


def describe_standing(names: labels.Names, totals: tuple[int, int]) -> str:
    """The totals of a game that is not over."""
    if totals[0] == totals[1]:
        return _("The players are level at %(total)s.") % {"total": totals[0]}
    return _("%(name)s is ahead by %(high)s to %(low)s.") % {
        "name": names[totals[1] > totals[0]],
        "high": max(totals),
        "low": min(totals),
    }


def _give_verdict(scored: Scoresheet) -> str:
    ending = scored.ending.kind if scored.ending else "played"
    if scored.result:
        result = labels.describe_result(
            scored.result, scored.names, "time" if ending == "out-of-time" else ending
        )
        return f"{result} {labels.describe_value(scored.view.rules, scored.result.value)}".strip()
    if ending == "annulled":
        return _("The game was annulled.")
    return describe_standing(scored.names, scored.view.totals)


def _tell_deal(rules: Rules, deal: DealSummary, names: labels.Names) -> DealStory:
    contests = [_tell_contest(rules, deal, call, names) for call in deal.calls if call.answer]
    tricks = [
        PlayedTrick(
            names[trick.leader],
            trick.lead,
            trick.reply,
            names[trick.winner],
            _tell_points(deal, number, names),
        )
        for number, trick in enumerate(deal.tricks, 1)
    ]
    return DealStory(deal.number, contests, tricks)


def _tell_contest(rules: Rules, deal: DealSummary, call: CallView, names: labels.Names) -> Contest:
    score = next((score for score in deal.scores if score.column == call.part), None)
    if score:
        outcome = _("%(name)s scores %(points)s: %(reason)s.") % {
            "name": names[score.seat],
            "points": score.points,
            "reason": labels.explain_score(rules, score),
        }
    else:
        outcome = (
            _("The best are equal, so nobody scores.") if call.answer == "equal" else _("Nobody scores.")
        )
    bests = [_tell_best(rules, call, seat, names[seat]) for seat in (1 - deal.dealer, deal.dealer)]
    said, answer = labels.say_call(rules, call), labels.say_answer(rules, call)
    return Contest(labels.name_term(rules, call.part), bests, said, answer, outcome)


def _tell_best(rules: Rules, call: CallView, seat: Seat, name: str) -> Best:
    best = call.best[seat]
    held = labels.say_holdings(rules, call.part, [best] if best else [])
    return Best(name, held, best.cards if best else (), call.winner == seat)


def _tell_points(deal: DealSummary, number: int, names: labels.Names) -> str:
    scores = [score for score in deal.scores if (score.column, score.count) == ("tricks", number)]
    points = [sum(score.points for score in scores if score.seat == seat) for seat in SEATS]
    return ", ".join(f"{names[seat]}\N{NO-BREAK SPACE}+{points[seat]}" for seat in SEATS if points[seat])
