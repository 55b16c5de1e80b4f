"""Every projection and subscriber of a tournament, and its one subscription to games."""

from collections.abc import Sequence

from games.domain.play import GAME
from games.eventlog import store
from games.eventlog.chain import Fault
from games.eventlog.events import Recorded
from games.eventlog.projections import Projection
from games.eventlog.streams import Change
from games.models import StoredEvent
from piquet_site.core import interruptions, live

from .domain.events import ResultTakenIn
from .domain.evolve import TOURNAMENT
from .domain.state import TournamentState
from .models import Director, Entry, OpenMatch, Section, Tournament
from .presenters.participation import list_changed_parts
from .projections import director_rows, entry_rows, open_match_rows, section_rows, tournament_rows
from .services.duplicate_ratings import rate_again
from .services.prizes import tell_of_prizes
from .services.sections import keep_to_own_tables
from .tasks import correct_round_clocks, wake_tournament

#: Announced whenever the list of tournaments would look different.
LIST_TOPIC = "tournaments"


def register() -> None:
    store.subscribe(GAME, wake_tournament)
    store.register(
        TOURNAMENT,
        projections=[
            Projection(Tournament, "id", tournament_rows),
            Projection(Entry, "tournament_id", entry_rows),
            Projection(Director, "tournament_id", director_rows),
            Projection(OpenMatch, "tournament_id", open_match_rows),
            Projection(Section, "tournament_id", section_rows),
        ],
        subscribers=[keep_to_own_tables, tell_of_prizes, rate_again],
        topics=_list_topics,
        audit=_audit,
    )
    interruptions.on_interruption(correct_round_clocks)


def _list_topics(change: Change[TournamentState]) -> list[str]:
    """Name the other pages that a write changes: its players', the list of tournaments, and its league's."""
    before, after = change.before, change.after
    was_open = {match.key: match for match in before.unfinished} if before else {}
    now_open = {match.key: match for match in after.unfinished}
    moved = [m for key, m in [*was_open.items(), *now_open.items()] if was_open.get(key) != now_open.get(key)]
    topics = [live.player_topic(player) for match in moved for player in match.players]
    topics += list_changed_parts(before, after) if before else []
    topics += [each.section.festival.play_topic for each in (before, after) if each and each.section]
    if before is None or _as_listed(before) != _as_listed(after):
        topics.append(LIST_TOPIC)
    return [*topics, after.parent] if after.parent else topics


def _as_listed(t: TournamentState) -> object:
    return (
        t.status,
        t.plan.has_rounds and t.current_round and t.current_round.number,
        t.entries,
        t.teams,
        t.plan,
        t.title,
        t.section,
    )


def _audit(events: Sequence[Recorded]) -> None:
    """Check that each result that was taken in is still in its game's stream, hash and all."""
    for recorded in events:
        taken = recorded.event
        if isinstance(taken, ResultTakenIn) and taken.outcome:
            closing = StoredEvent.objects.filter(stream=f"game:{taken.game}", sequence=taken.closing_sequence)
            if not closing.filter(hash=taken.closing_hash).exists():
                problem = f"game {taken.game} no longer holds the result that was taken in"
                raise Fault(recorded.stream, recorded.sequence, problem)
