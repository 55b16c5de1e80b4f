"""The score sheet: every point with its reason. It serves typed records; a live table has `sheet.js`."""

from dataclasses import dataclass
from itertools import groupby

from games import labels
from games.engine import SEATS, Adjust, DealSummary, Rules, Seat, View
from games.engine.cards import put


@dataclass(frozen=True)
class ScoreRow:
    label: str
    reason: str
    points: tuple[int, int]
    is_event: bool = False


@dataclass(frozen=True)
class DealSheet:
    number: int
    elder: str
    lines: tuple[ScoreRow, ...]
    #: What came of each player's reaching 30.
    notes: tuple[str, ...]
    points: tuple[int, int]


@dataclass(frozen=True)
class Sheet:
    names: labels.Names
    deals: list[DealSheet]
    #: Points from before the first deal of a record.
    brought_forward: tuple[int, int] | None
    adjustments: tuple[Adjust, ...]
    totals: tuple[int, int]


def write_sheet(view: View, names: labels.Names) -> Sheet:
    rules = view.rules
    deals = [_write_deal(rules, deal, names) for deal in view.deals]
    first, second = (view.totals[seat] - _count_explained(view, seat) for seat in SEATS)
    opening = (first, second) if first or second else None
    return Sheet(names, deals, opening, view.adjustments, view.totals)


def _count_explained(view: View, seat: Seat) -> int:
    adjusted = sum(each.points for each in view.adjustments if each.seat == seat)
    return adjusted + sum(deal.points[seat] for deal in view.deals)


def _write_deal(rules: Rules, deal: DealSummary, names: labels.Names) -> DealSheet:
    lines = []
    # Leading to a trick and winning it share a line.
    for (seat, label), group in groupby(
        deal.scores, lambda score: (score.seat, labels.label_score(rules, score))
    ):
        scores = list(group)
        reason = ", ".join(labels.explain_score(rules, score) for score in scores)
        points = put((0, 0), seat, sum(score.points for score in scores))
        lines.append(ScoreRow(label, reason, points, scores[0].reason in ("pique", "repique", "capet")))
    notes = [labels.explain_bonus(rules, bonus, names) for bonus in deal.bonuses]
    return DealSheet(deal.number, names[1 - deal.dealer], tuple(lines), tuple(notes), deal.points)
