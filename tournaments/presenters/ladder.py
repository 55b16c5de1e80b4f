"""A ladder as its pages, its report and the API show it. Nothing here makes a query."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from tournaments.domain import ladder
from tournaments.domain.matches import Match, MatchResult
from tournaments.domain.state import TournamentState
from tournaments.services.entrants import Entrant
from tournaments.standings.rungs import Order

from .labels import Entrants
from .scores import show_score

_RECENT = 5
_LATEST_RESULTS = 5
#: The chart shows so many of the latest changes, and so many rungs.
_CHARTED_CHANGES, _CHARTED_RUNGS = 40, 40
_COLOURS = 8


@dataclass(frozen=True)
class Challenge:
    match: Match
    challenger: Entrant
    opponent: Entrant
    url: str
    made_at: datetime
    #: The rungs of the challenger and the opponent: now while it is open, else before it. None for one who has left.
    rungs: tuple[int | None, int | None]
    result: MatchResult | None = None
    winner: Entrant | None = None
    #: With the challenger's total first.
    score: str = ""
    decided_at: datetime | None = None
    #: The rung to which the challenger climbed by it.
    climbed_to: int | None = None


@dataclass(frozen=True)
class Rung:
    number: int
    player: Entrant
    wins: int
    losses: int
    #: The latest results, the oldest first: "won", "lost" or "drawn".
    recent: list[str]
    away_since: datetime | None
    challenge: Challenge | None


@dataclass(frozen=True)
class Trace:
    """A player's line on the chart. Each part is an SVG list of points, x in per cent and y in rungs."""

    player: Entrant
    parts: list[str]
    colour: int


@dataclass(frozen=True)
class Chart:
    traces: list[Trace]
    #: The trace that ends on each rung, from the top; None where the ladder has grown shorter.
    ends: list[Trace | None]
    dates: list[datetime]


def present_ladder(t: TournamentState, players: Entrants) -> dict[str, Any]:
    """Give the context of `tournaments/ladder/rungs.html`, `chart.html` and `challenges.html`."""
    opened, results = list_open_challenges(t, players), list_results(t, players)
    return {
        "rungs": list_rungs(t, players, opened, results),
        "open_challenges": opened,
        "results": results,
        "latest": results[:_LATEST_RESULTS],
        "chart": draw_chart(t, players),
        "ladder_rules": describe_rules(t),
    }


def describe_rules(t: TournamentState) -> list[str]:
    reach = ngettext(
        "Challenge the player just above you.",
        "Challenge one of the %(count)s players just above you.",
        t.plan.reach,
    )
    return [
        reach % {"count": t.plan.reach},
        _("Win, and you take their rung; those between move down one."),
        _("A challenge that is not answered within %d days goes to the challenger.") % t.plan.challenge_days,
    ]


def link_challenge(t: TournamentState, match: Match) -> str:
    return reverse("ladder-challenge", args=[t.slug, match.round])


def list_open_challenges(t: TournamentState, players: Entrants) -> list[Challenge]:
    return [_present(t, match, players, t.rungs.order) for match in (() if t.cancelled else t.unfinished)]


def list_results(t: TournamentState, players: Entrants) -> list[Challenge]:
    """List the challenges that have a result, the latest first."""
    found = []
    for step, before, after in t.rungs.replay():
        if step.kind != "open" and (match := ladder.find_challenge(t, step.number)):
            winner = t.winner_of(match)
            found.append(
                _present(
                    t,
                    match,
                    players,
                    before,
                    result=t.result_of(match),
                    winner=players[winner] if winner else None,
                    score=show_score(t, match, match.players.index(step.player)),
                    decided_at=step.at,
                    climbed_to=after.index(step.player) + 1 if before != after else None,
                )
            )
    return found[::-1]


def list_rungs(
    t: TournamentState, players: Entrants, opened: list[Challenge], results: list[Challenge]
) -> list[Rung]:
    verdicts = defaultdict(list)
    for each in reversed(results):
        for player in each.match.players if each.winner or (each.result and each.result.played) else ():
            verdicts[player].append(
                "drawn" if not each.winner else "won" if each.winner.id == player else "lost"
            )
    busy = {player: each for each in opened for player in each.match.players}
    rungs = []
    for number, player in enumerate(t.rungs.order, 1):
        count, recent = Counter(verdicts[player]), verdicts[player][-_RECENT:]
        away = t.rungs.away.get(player)
        rungs.append(
            Rung(number, players[player], count["won"], count["lost"], recent, away, busy.get(player))
        )
    return rungs


def draw_chart(t: TournamentState, players: Entrants) -> Chart | None:
    """Draw each player's rung over time, with one column for each change of order. None until there is one."""
    columns = _list_columns(t)[-_CHARTED_CHANGES:]
    if len(columns) < 2:
        return None
    width = 100 / len(columns)
    parts: dict[str, list[list[str]]] = defaultdict(list)
    previous: Order = ()
    for index, (_at, order) in enumerate(columns):
        # A line is level for most of a column, and slopes between two.
        left, right = (index + 0.25 * bool(index)) * width, min((index + 0.75) * width, 100)
        right = 100 if index == len(columns) - 1 else right
        for rung, player in enumerate(order[: _CHARTED_RUNGS + t.plan.reach]):
            if player not in previous:
                parts[player].append([])
            parts[player][-1].append(f"{left:.2f},{rung + 0.5} {right:.2f},{rung + 0.5}")
        previous = order[: _CHARTED_RUNGS + t.plan.reach]
    colours = {player: index % _COLOURS for index, player in enumerate(t.entries)}
    traces = {
        player: Trace(players[player], [" ".join(part) for part in own], colours[player])
        for player, own in parts.items()
        if player in t.entries
    }
    depth = min(max(len(order) for _at, order in columns), _CHARTED_RUNGS)
    ends = [traces[previous[rung]] if rung < len(previous) else None for rung in range(depth)]
    dates = [columns[index][0] for index in sorted({0, (len(columns) - 1) // 2, len(columns) - 1})]
    return Chart(list(traces.values()), ends, dates if len(columns) % 2 else [dates[0], dates[-1]])


def _list_columns(t: TournamentState) -> list[tuple[datetime, Order]]:
    """List the orders that the ladder has had. Its first is that from before its first result."""
    columns: list[tuple[datetime, Order]] = []
    has_begun, last_kind = False, ""
    for step, before, after in t.rungs.replay():
        has_begun = has_begun or bool(step.number)
        if before == after:
            continue
        if not has_begun or step.kind == last_kind == "joined":
            del columns[-1:]
        columns.append((step.at, after))
        last_kind = step.kind if has_begun else ""
    return columns


def _present(t: TournamentState, match: Match, players: Entrants, order: Order, **result: Any) -> Challenge:
    challenger, opponent = ladder.list_sides(t, match)
    low, high = (order.index(each) + 1 if each in order else None for each in (challenger, opponent))
    made_at = t.rounds[match.round - 1].published_at
    return Challenge(
        match,
        players[challenger],
        players[opponent],
        link_challenge(t, match),
        made_at,
        (low, high),
        **result,
    )
