"""All that follows from a write to a tournament, and what tournaments hear of their games."""

from collections.abc import Callable, Sequence

from games.domain.play import GAME
from games.eventlog import store
from games.eventlog.chain import Fault
from games.eventlog.events import Recorded
from games.eventlog.projections import Projection, Rows
from games.eventlog.streams import Change
from games.models import StoredEvent
from piquet_site.core import live

from .domain import schedule
from .domain.events import ResultTakenIn
from .domain.evolve import TOURNAMENT
from .domain.standings import find_standings
from .domain.state import TournamentState
from .models import Director, Entry, OpenMatch, Tournament
from .services.duplicate_ratings import rate_again
from .tasks import wake_tournament

#: Announced whenever the list of tournaments would look different.
LIST_TOPIC = "tournaments"


def _unless_removed(rows: Callable[[TournamentState], Rows]) -> Callable[[TournamentState], Rows]:
    return lambda t: {} if t.removed else rows(t)


def _number_round(t: TournamentState) -> int:
    return t.current_round.number if t.current_round else 0


def _tournament_rows(t: TournamentState) -> Rows:
    row = {
        "slug": t.slug,
        "title_id": t.title.id,
        "parent": t.parent,
        "format": t.plan.format,
        "venue": t.plan.venue,
        "rule_set": t.plan.terms.rule_set,
        "status": t.status,
        "date": t.plan.starts_at or (t.rounds[0].published_at if t.rounds else t.created_at),
        "players": sum(entry.status == "in" for entry in t.entries.values()),
        "round": _number_round(t),
        "due_at": schedule.due_at(t),
    }
    return {t.id: row}


def _entry_rows(t: TournamentState) -> Rows:
    final = {row.player: row for row in find_standings(t)} if t.status == "finished" else {}
    return {
        f"{t.id}:{player}": {
            "tournament_id": t.id,
            "player_id": player,
            "status": entry.status,
            "rank": final[player].rank if player in final else None,
            "points": final[player].points if player in final else None,
        }
        for player, entry in t.entries.items()
    }


def _director_rows(t: TournamentState) -> Rows:
    return {f"{t.id}:{player}": {"tournament_id": t.id, "player_id": player} for player in t.directors}


def _match_rows(t: TournamentState) -> Rows:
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


def _topics(change: Change[TournamentState]) -> list[str]:
    before, after = change.before, change.after
    was_open = {match.key: match for match in before.unfinished} if before else {}
    now_open = {match.key: match for match in after.unfinished}
    moved = [m for key, m in [*was_open.items(), *now_open.items()] if was_open.get(key) != now_open.get(key)]
    topics = [live.player_topic(player) for match in moved for player in match.players]
    listed = before and (before.status, _number_round(before), before.entries, before.plan, before.title)
    if listed != (after.status, _number_round(after), after.entries, after.plan, after.title):
        topics.append(LIST_TOPIC)
    return [*topics, after.parent] if after.parent else topics


def _audit(events: Sequence[Recorded]) -> None:
    """Each result that was taken in must still be in its game's stream, hash and all."""
    for recorded in events:
        taken = recorded.event
        if isinstance(taken, ResultTakenIn) and taken.outcome:
            closing = StoredEvent.objects.filter(stream=f"game:{taken.game}", sequence=taken.closing_sequence)
            if not closing.filter(hash=taken.closing_hash).exists():
                problem = f"game {taken.game} no longer holds the result that was taken in"
                raise Fault(recorded.stream, recorded.sequence, problem)


def register() -> None:
    store.subscribe(GAME, wake_tournament)
    store.register(
        TOURNAMENT,
        subscribers=[rate_again],
        projections=[
            Projection(Tournament, "id", _unless_removed(_tournament_rows)),
            Projection(Entry, "tournament_id", _unless_removed(_entry_rows)),
            Projection(Director, "tournament_id", _unless_removed(_director_rows)),
            Projection(OpenMatch, "tournament_id", _match_rows),
        ],
        topics=_topics,
        audit=_audit,
    )
