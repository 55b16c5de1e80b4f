"""What the desk shows of a large event, so that a redraw costs about the same whatever its size."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass

import msgspec

from piquet_site.core.names import plain_name
from tournaments.domain.frozen import cached_per_state
from tournaments.domain.matches import find_result
from tournaments.domain.plan import Plan
from tournaments.domain.standings import find_struck_out
from tournaments.domain.state import Round, TournamentState
from tournaments.services.entrants import Entrant
from tournaments.services.labels import show_points

from .overview import RoundRows

#: With more entries than this, an event is large.
MAX_SHOWN_WHOLE = 80
TABLES_PER_PAGE = 40
#: In each list of names.
NAMES_SHOWN = 20


@dataclass(frozen=True)
class Leader:
    rank: int
    player: Entrant
    score: str


def is_large(t: TournamentState) -> bool:
    return len(t.entries) > MAX_SHOWN_WHOLE and not t.teams


def search(text: str, shown: RoundRows | None, players: Mapping[str, Entrant]) -> set[str]:
    """Find the ids of the players at the table with this number, or whose names have every word of this text."""
    if text.isdecimal():
        at_table = (match for match in (shown.matches if shown else ()) if match.table == int(text))
        return {player for match in at_table for player in match.players}
    words = plain_name(text).split()
    names = {key: plain_name(player.name) for key, player in players.items()}
    return {key for key, name in names.items() if all(word in name for word in words)}


def list_leaders(t: TournamentState, players: Mapping[str, Entrant]) -> list[Leader] | None:
    """List the leaders by points alone, since tie-breaks take the whole field to work out.

    Returns None where points are not enough: once play is over, in a bracket, in groups, with no rounds, or if
    results are struck out.
    """
    if (
        t.status != "running"
        or t.bracket_seeds
        or t.plan.stage.has_groups
        or not t.plan.has_rounds
        or find_struck_out(t)
    ):
        return None
    plan = msgspec.json.encode(t.plan)
    points: Counter[str] = Counter()
    for each in t.rounds:
        points.update(_count_points(each, plan))
    totals = sorted(points.values(), reverse=True)
    # A tie that does not fit is left out whole, since none of its players is ahead of the rest.
    cut = totals[NAMES_SHOWN] if len(totals) > NAMES_SHOWN else 0
    best = [(player, total) for player, total in points.most_common(NAMES_SHOWN) if total > cut]
    return [Leader(1 + totals.index(total), players[player], show_points(total)) for player, total in best]


@cached_per_state
def _count_points(each: Round, encoded_plan: bytes) -> Counter[str]:
    """Count one round's points. The plan comes encoded because a cache key must be hashable."""
    plan = msgspec.json.decode(encoded_plan, type=Plan)
    scheme = plan.scheme
    earned = {"bye": scheme.bye, "half-bye": scheme.half_bye}
    points = Counter({player: earned.get(why, 0) for player, why in each.sheet.sit_outs.items()})
    for match in each.matches.values():
        if (result := find_result(match, plan)) and result.winner is not None:
            points[match.players[result.winner]] += scheme.win
        elif result and result.played:
            points.update(dict.fromkeys(match.players, scheme.draw))
    return points
