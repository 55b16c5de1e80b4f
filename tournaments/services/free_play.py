"""What an event with no rounds does by itself."""

from accounts.players.services import players_by_id
from games.eventlog.store import Writer
from piquet_site.core import presence, uptime
from tournaments.domain import drop_in, schedule
from tournaments.domain.changes import compare_matches
from tournaments.domain.evolve import TOURNAMENT
from tournaments.domain.free_play_events import PlayClosed, PlayerPaused, PlayOpened
from tournaments.domain.matches import Match
from tournaments.domain.state import TournamentState

from .seating import seat_matches
from .sections import find_seated_elsewhere


def keep_play_going(writer: Writer[TournamentState]) -> None:
    """With no rounds: open and close on time, and pair whoever is free."""
    if writer.state.plan.has_rounds:
        return
    if (opens := schedule.play_opens_at(writer.state)) and uptime.has_come(opens, writer.now):
        writer.append(PlayOpened(), actor="")
    if (closes := schedule.play_closes_at(writer.state)) and uptime.has_come(closes, writer.now):
        writer.append(PlayClosed(), actor="")
    if not (writer.state.plan.stage.pairs_free_players and drop_in.is_open(writer.state)):
        return
    _pause_absentees(writer)
    agreed = [
        pair for pair in drop_in.list_agreed(writer.state) if not find_seated_elsewhere(writer.state, pair)
    ]
    seat_matches(
        writer,
        [drop_in.order_seats(writer.state, pair) for pair in agreed],
        "chosen",
        actor="",
    )
    if schedule.pairs_by_itself(writer.state):
        pair_free_players(writer, actor="")


def pair_free_players(writer: Writer[TournamentState], *, actor: str) -> list[Match]:
    """Pair from the queue. A player online is paired only while their page is open."""
    t = writer.state
    free = drop_in.list_free(t)
    away = find_closed_pages(t) if len(free) > 1 else set()
    return seat_matches(
        writer, drop_in.pair_free(t, away | find_seated_elsewhere(t, free)), "paired", actor=actor
    )


def find_closed_pages(t: TournamentState) -> set[str]:
    """Find the free players who play online and do not have the event's page open."""
    if not drop_in.is_arena(t):
        return set()
    online = set(filter(t.plays_online, drop_in.list_free(t)))
    away = online and online - presence.who_has_open(TOURNAMENT.stream(t.id))
    return away and away - {player.id for player in players_by_id(away).values() if player.bot}


def _pause_absentees(writer: Writer[TournamentState]) -> None:
    """Pause whoever has failed to come to an online table, or they would keep the next opponent waiting too."""
    before, t = writer.before or writer.state, writer.state
    for was, now in compare_matches(before, t):
        if (
            now
            and not now.paper
            and not before.result_of(was)
            and (result := t.result_of(now))
            and not result.played
        ):
            absent = [p for p in now.players if p != t.winner_of(now) and t.entries[p].status == "in"]
            writer.append(*(PlayerPaused(player, True) for player in absent), actor="")
