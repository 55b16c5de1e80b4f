"""The rows that a tournament's state gives each of its tables. A removed tournament has none."""

from games.eventlog.projections import Rows

from .domain import schedule
from .domain.standings import find_standings
from .domain.state import TournamentState


def tournament_rows(t: TournamentState) -> Rows:
    if t.removed:
        return {}
    row = {
        "slug": t.slug,
        "title_id": t.title.id,
        "parent": t.parent,
        "format": t.plan.format,
        "venue": t.plan.venue,
        "rule_set": t.plan.terms.rule_set,
        "status": t.status,
        "date": t.plan.starts_at or (t.rounds[0].published_at if t.rounds else t.created_at),
        "players": sum(
            len(t.players_of(entry.player)) for entry in t.entries.values() if entry.status == "in"
        ),
        "round": t.current_round.number if t.current_round and t.plan.has_rounds else 0,
        "due_at": schedule.due_at(t),
    }
    return {t.id: row}


def entry_rows(t: TournamentState) -> Rows:
    """A member of a team has the team's status, place and points."""
    entrants = {player: t.entrant_of(player) for player in t.people}
    final = {row.player: row for row in find_standings(t)} if t.status == "finished" else {}
    return {
        f"{t.id}:{player}": {
            "tournament_id": t.id,
            "player_id": player,
            "status": t.entries[entrant].status,
            "rank": final[entrant].rank if entrant in final else None,
            "points": final[entrant].points if entrant in final else None,
        }
        for player, entrant in entrants.items()
        if not t.removed
    }


def director_rows(t: TournamentState) -> Rows:
    directors = () if t.removed else t.directors
    return {f"{t.id}:{player}": {"tournament_id": t.id, "player_id": player} for player in directors}


def section_rows(t: TournamentState) -> Rows:
    if t.removed or not t.section:
        return {}
    festival = t.section.festival
    row = {"festival": festival.id, "slug": festival.slug, "title_id": festival.title.id}
    return {t.id: row | {"number": t.section.number}}


def open_match_rows(t: TournamentState) -> Rows:
    return {
        f"{t.id}:{match.round}:{match.table}": {
            "tournament_id": t.id,
            "round": match.round,
            "table": match.table,
            "first_id": match.players[0],
            "second_id": match.players[1],
            "game_id": match.open_game.id if match.open_game else None,
        }
        for match in ([] if t.cancelled else t.unfinished)
    }
