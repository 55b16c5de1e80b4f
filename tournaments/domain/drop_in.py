"""Who is free at an evening with no rounds, and whom they would meet."""

from collections.abc import Collection
from fractions import Fraction

from tournaments.pairing import Pair, Waiter, pair_queue

from .frozen import cached_per_state
from .state import TournamentState


def is_open(t: TournamentState) -> bool:
    """Say whether matches may begin."""
    return t.status == "running" and not (t.closed or t.ended_early)


def is_arena(t: TournamentState) -> bool:
    """Say whether anybody's place in the queue now depends on having the event's page open."""
    return t.plan.stage.pairs_free_players and t.plan.venue != "paper" and is_open(t)


def list_busy(t: TournamentState) -> set[str]:
    """List those at a table. A game that was recorded afterwards keeps nobody waiting."""
    return {player for match in t.unfinished if match.how != "recorded" for player in match.players}


@cached_per_state
def list_free(t: TournamentState) -> list[str]:
    """List those who wait for a match, longest first."""
    busy = list_busy(t)
    free = [
        each.player for each in t.field if each.player not in busy and not t.attendance[each.player].paused
    ]
    return sorted(free, key=lambda player: t.attendance[player].free_since)


def list_agreed(t: TournamentState) -> list[Pair]:
    """List the free players who have asked for each other."""
    wishes = {player: t.attendance[player].wants for player in list_free(t)}
    return [
        (player, other) for player, other in wishes.items() if player < other and wishes.get(other) == player
    ]


def pair_free(t: TournamentState, away: Collection[str] = ()) -> list[Pair]:
    """Pair those who are free and not `away`. A spare is paired only with somebody who would be left over."""
    free = [player for player in list_free(t) if player not in away]
    if len(free) < 2:
        return []
    places = {player: place for place, player in enumerate(_order(t))}
    waiters = {
        player: Waiter(player, places[player], t.attendance[player].met, t.attendance[player].last_opponent)
        for player in free
    }
    spares = [player for player in free if t.entries[player].seating.spare]
    regulars = [player for player in free if player not in spares]
    alone = len(free) == 2 and not list_busy(t)
    queue = [waiters[player] for player in regulars + spares[: len(regulars) % 2]]
    return [order_seats(t, pair) for pair in pair_queue(queue, alone=alone, apart=t.apart)]


def order_seats(t: TournamentState, pair: Pair) -> Pair:
    """Put first whoever has dealt first less often."""
    first, second = sorted(pair, key=lambda player: t.attendance[player].deals)
    return first, second


def _order(t: TournamentState) -> list[str]:
    """Order the entrants as the standings do, but by seed in place of the tie-breaks, which read every match."""

    def merit(player: str) -> tuple[int | Fraction, tuple[int, int]]:
        own = t.attendance[player]
        points = own.wins * t.plan.scheme.win + own.draws * t.plan.scheme.draw
        score = Fraction(points, own.games or 1) if t.plan.ranking == "average" else points
        return -score, t.entries[player].seed

    return sorted(t.entries, key=merit)
