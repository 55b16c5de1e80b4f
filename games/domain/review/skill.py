"""Adding up many reviewed deals: what came from the cards, what from play, and how sure that is."""

import math
from collections.abc import Sequence
from datetime import datetime
from itertools import pairwise
from statistics import fmean, stdev
from typing import Literal, NamedTuple

from games import engine
from games.engine import Seat
from games.eventlog.events import Value

from .findings import Choice, Findings

#: Fewer deals than this say nothing of their own spread.
FEWEST_DEALS = 5
_MOST_PERIODS = 8

Direction = Literal["too-few", "unclear", "better", "worse"]


class DealCosts(Value, frozen=True):
    """What a deal's review adds to its players' skill. Pairs are by seat; the rest is from the first seat."""

    margin: int
    play: int
    #: None where the game ended before that seat had discarded.
    discards: tuple[float | None, float | None]
    #: None unless all the tricks were played, since a deal cut short would flatter its players.
    tricks: tuple[float | None, float | None]


class Sitting(NamedTuple):
    """One player's side of a deal."""

    at: datetime
    seat: Seat
    costs: DealCosts


class Estimate(Value, frozen=True):
    """Points a deal."""

    mean: float
    #: Half the width of a 95% interval; None with too few deals.
    error: float | None
    deals: int


class Period(Value, frozen=True):
    since: datetime
    until: datetime
    cost: Estimate


class Trend(Value, frozen=True):
    """What one kind of choice has cost. `direction` compares the later half of the deals with the earlier."""

    cost: Estimate
    direction: Direction
    earlier: Estimate | None
    later: Estimate | None
    #: Runs of about as many deals each, the oldest first.
    periods: list[Period]


class Share(Value, frozen=True):
    total: int
    a_deal: Estimate


class Skill(Value, frozen=True):
    rule_set: str
    deals: int
    #: The player's points less the opponents'. It is `cards` plus `play`.
    margin: int
    cards: Share
    play: Share
    #: What the player's own discards and cards cost; None until both have been judged.
    cost: Estimate | None
    discards: Trend | None
    tricks: Trend | None


def find_costs(points: tuple[int, int], findings: Findings) -> DealCosts:
    discards = [each for each in findings.choices if each.kind == "discard"]
    cards = [each for each in findings.choices if each.kind != "discard"]

    def by_seat(choices: Sequence[Choice]) -> tuple[float | None, float | None]:
        first, second = ([each for each in choices if each.seat == seat] for seat in engine.SEATS)
        return _add_costs(first), _add_costs(second)

    return DealCosts(
        margin=points[0] - points[1],
        play=round(findings.cost_to(1) - findings.cost_to(0)),
        discards=by_seat(discards),
        tricks=by_seat(cards if len(cards) == 2 * engine.HAND_SIZE else ()),
    )


def _add_costs(choices: Sequence[Choice]) -> float | None:
    return round(sum(each.as_known.cost for each in choices if each.as_known), 1) if choices else None


def add_up(rule_set: str, sittings: Sequence[Sitting]) -> Skill:
    """Add up one or more deals, given the oldest first."""
    margins = [(1 - 2 * seat) * costs.margin for _at, seat, costs in sittings]
    play = [(1 - 2 * seat) * costs.play for _at, seat, costs in sittings]
    cards = [margin - part for margin, part in zip(margins, play, strict=True)]
    discards = _find_trend([(at, costs.discards[seat]) for at, seat, costs in sittings])
    tricks = _find_trend([(at, costs.tricks[seat]) for at, seat, costs in sittings])
    return Skill(
        rule_set=rule_set,
        deals=len(sittings),
        margin=sum(margins),
        cards=Share(sum(cards), estimate(cards)),
        play=Share(sum(play), estimate(play)),
        cost=_add_estimates(discards.cost, tricks.cost) if discards and tricks else None,
        discards=discards,
        tricks=tricks,
    )


def estimate(values: Sequence[float]) -> Estimate:
    count, error = len(values), None
    if count >= FEWEST_DEALS:
        # Student's t at 97.5%, to within 1% from four degrees of freedom up.
        t = 1.96 + 2.4 / (count - 1) + 3.4 / (count - 1) ** 2
        error = round(t * stdev(values) / math.sqrt(count), 1)
    return Estimate(round(fmean(values), 1) or 0.0, error, count)


def _add_estimates(one: Estimate, other: Estimate) -> Estimate:
    error = None if one.error is None or other.error is None else round(math.hypot(one.error, other.error), 1)
    return Estimate(round(one.mean + other.mean, 1), error, min(one.deals, other.deals))


def _find_trend(dated: Sequence[tuple[datetime, float | None]]) -> Trend | None:
    known = [(at, cost) for at, cost in dated if cost is not None]
    if not known:
        return None
    dates, costs = zip(*known, strict=True)
    if len(costs) < 2 * FEWEST_DEALS:
        return Trend(estimate(costs), "too-few", None, None, [])
    count = min(len(costs) // FEWEST_DEALS, _MOST_PERIODS)
    edges = [len(costs) * number // count for number in range(count + 1)]
    periods = [Period(dates[a], dates[b - 1], estimate(costs[a:b])) for a, b in pairwise(edges)]
    earlier, later = estimate(costs[: len(costs) // 2]), estimate(costs[len(costs) // 2 :])
    change = later.mean - earlier.mean
    is_clear = abs(change) > math.hypot(earlier.error or 0, later.error or 0)
    direction: Direction = "unclear" if not is_clear else "better" if change < 0 else "worse"
    return Trend(estimate(costs), direction, earlier, later, periods)
