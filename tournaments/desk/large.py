"""What the desk shows of a large event, so that a redraw costs about the same whatever its size."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass

from accounts.models import Player
from piquet_site.core.names import plain_name
from tournaments.domain.state import TournamentState
from tournaments.presenters.standings import list_struck_out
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
    player: Player
    points: str


def is_large(t: TournamentState) -> bool:
    return len(t.entries) > MAX_SHOWN_WHOLE


def search(text: str, shown: RoundRows | None, players: Mapping[str, Player]) -> set[str]:
    """Find the ids of the players at the table with this number, or whose names have every word of this text."""
    if text.isdecimal():
        at_table = (match for match in (shown.matches if shown else ()) if match.table == int(text))
        return {player for match in at_table for player in match.players}
    words = plain_name(text).split()
    names = {key: plain_name(player.name) for key, player in players.items()}
    return {key for key, name in names.items() if all(word in name for word in words)}


def list_leaders(t: TournamentState, players: Mapping[str, Player]) -> list[Leader] | None:
    """List the leaders by points alone, since tie-breaks take the whole field to work out.

    Returns None where points are not enough: once play is over, in a bracket, or if results are struck out.
    """
    if t.status != "running" or t.bracket_seeds or list_struck_out(t):
        return None
    scheme = t.plan.scheme
    for_sitting_out = {"bye": scheme.bye, "half-bye": scheme.half_bye}
    points: Counter[str] = Counter()
    for each in t.rounds:
        for player, why in each.sheet.sit_outs.items():
            points[player] += for_sitting_out.get(why, 0)
        for match in each.matches.values():
            if (result := t.result_of(match)) and result.winner is not None:
                points[match.players[result.winner]] += scheme.win
            elif result and result.played:
                points.update(dict.fromkeys(match.players, scheme.draw))
    best = [(player, total) for player, total in points.most_common(NAMES_SHOWN) if total]
    totals = [total for _player, total in best]
    return [Leader(1 + totals.index(total), players[player], show_points(total)) for player, total in best]
