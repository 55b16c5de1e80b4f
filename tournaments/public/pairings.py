"""A round's tables, as they are shown."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from accounts.models import Player
from accounts.ratings.queries import chance_of, ratings_of
from games.engine import Seat
from tournaments.conduct.matches import Match
from tournaments.conduct.state import Round, TournamentState

from .scores import show_score
from .words import name_sit_out, name_slots


@dataclass(frozen=True)
class Pairing:
    match: Match
    first: Player
    second: Player
    stage: str
    score: str
    winner: Seat | None
    #: Each one's chance in a hundred of winning a game, until the match has its result.
    chances: tuple[int, int] | None


def list_pairings(
    t: TournamentState, matches: Sequence[Match], players: Mapping[str, Player], *, forecast: bool = True
) -> list[Pairing]:
    """The forecast takes two queries. Computer players are not rated, so their tables have none."""
    stages = name_slots(t) if any(match.slot for match in matches) else {}
    waiting = [players[each] for match in matches if not t.result_of(match) for each in match.players]
    people = [player for player in waiting if not player.bot]
    ratings = ratings_of(people, t.plan.terms.rule_set) if forecast and people else {}
    pairings = []
    for match in matches:
        (first, second), result, chances = match.players, t.result_of(match), None
        if not result and first in ratings and second in ratings:
            chance = min(max(chance_of(ratings[first], ratings[second]), 1), 99)  # Cards leave nothing sure.
            chances = (chance, 100 - chance)
        stage, winner = stages.get(match.slot, ""), result.winner if result else None
        pairings.append(
            Pairing(match, players[first], players[second], stage, show_score(t, match), winner, chances)
        )
    return pairings


def list_sit_outs(each: Round, players: Mapping[str, Player]) -> list[tuple[Player, str]]:
    return [(players[player], name_sit_out(why)) for player, why in each.sheet.sit_outs.items()]
