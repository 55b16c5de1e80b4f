"""Question totals that the rules make impossible or unlikely, and add up a score pad."""

from collections.abc import Sequence
from dataclasses import dataclass

from games import engine
from games.engine import Rules
from games.engine.ending import RUBICON
from piquet_site.core.translatable import Translatable, gettext_noop

from .outcome import has_margin
from .paper_sheet import Totals

# By the size of the pack. 170 is the known best with 32 cards; with 36 this is a bound that no hand reaches.
_MOST_IN_A_DEAL = {32: 170, 36: 250}
# Fewer than this between the two players, deal after deal, suggests a dropped digit.
_FEW_IN_A_DEAL = 13


@dataclass(kw_only=True)
class Doubt(Translatable):
    """Why a game can hardly have ended with some totals. `code` is stable, for programs."""

    code: str


def question_totals(rules: Rules, totals: Totals, *, time_called: bool = False) -> Doubt | None:
    """Find a reason to doubt these final totals. A person may confirm them all the same."""

    def doubt(code: str, template: str) -> Doubt:
        return Doubt(template, {"target": rules.target}, code=code)

    low, high = sorted(totals)
    if high == 1 and low == 0:  # Only the winner is known.
        return None
    most = _MOST_IN_A_DEAL[len(rules.pack)]
    if low < 0:
        return doubt("negative", gettext_noop("Only a penalty can take a total below 0."))
    if rules.target is not None:
        if low >= rules.target:
            return doubt(
                "both-reached",
                gettext_noop("The game ends as soon as one player has %(target)s, so both cannot reach it."),
            )
        if high >= rules.target + most:
            return doubt("too-high", gettext_noop("No deal can take a player that far past %(target)s."))
        if high < rules.target and not time_called:
            return doubt(
                "target-not-reached",
                gettext_noop("Nobody has reached %(target)s. That is right only if time was called."),
            )
    elif rules.deals is not None:
        if high > most * (rules.deals + rules.extra_deals):
            return doubt("too-high", gettext_noop("That is more than the deals of this game can give."))
        if low + high < _FEW_IN_A_DEAL * rules.deals and not time_called:
            return doubt(
                "too-low", gettext_noop("That is very little for a whole game, unless time was called.")
            )
    if low == high:
        return doubt("level", gettext_noop("The totals are level, which is rare. The game would be a draw."))
    return None


@dataclass(frozen=True)
class PadReading:
    totals: Totals
    #: Set once the deals written down make a whole game.
    result: engine.Result | None
    #: The loser has not reached 100, in a game where that counts.
    rubicon: bool
    #: The deal that ended the game, if more are written after it. Then some line is wrong, and there is no result.
    ran_on_after: int | None = None


def read_pad(rules: Rules, deals: Sequence[Totals]) -> PadReading:
    totals = _add_up(deals)
    ended_at = next(
        (count for count in range(1, len(deals) + 1) if _is_whole_game(rules, deals[:count])), None
    )
    if ended_at != len(deals):
        return PadReading(totals, None, False, ran_on_after=ended_at)
    return PadReading(totals, engine.find_result(rules, totals), is_rubicon(rules, totals))


def _add_up(deals: Sequence[Totals]) -> Totals:
    return sum(points[0] for points in deals), sum(points[1] for points in deals)


def _is_whole_game(rules: Rules, deals: Sequence[Totals]) -> bool:
    first, second = _add_up(deals)
    if rules.deals is None:
        return max(first, second) >= (rules.target or 0)
    return len(deals) >= rules.deals + rules.extra_deals or (len(deals) == rules.deals and first != second)


def is_rubicon(rules: Rules, totals: Totals) -> bool:
    is_won = has_margin(totals) and totals[0] != totals[1]
    return rules.value == "rubicon" and is_won and min(totals) < RUBICON
