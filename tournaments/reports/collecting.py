"""Reading a report's evidence from the database."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from django.utils import timezone, translation

from accounts.club.models import current_club
from accounts.players.services import players_by_id
from accounts.ratings.models import RatingChange
from games.domain.events import SeedRevealed
from games.domain.play import GAME
from games.eventlog import store
from games.eventlog.chain import EventRow
from games.eventlog.events import Recorded, TextRef
from games.eventlog.models import StoredEvent
from games.eventlog.texts import read_texts
from tournaments.domain import awards
from tournaments.domain.events import ResultTakenIn
from tournaments.domain.evolve import TOURNAMENT
from tournaments.domain.state import TournamentState
from tournaments.leagues.domain.evolve import LEAGUE
from tournaments.leagues.services.queries import find_season
from tournaments.services.tags import find_holders

from .evidence import Evidence, PackedEvent, Person, RatingMove, fold, list_results
from .public_events import pack_public

# An imported event can have more games than SQLite takes parameters in a statement.
_BATCH = 900


def collect_event(tournament_id: str) -> Evidence:
    return _collect(TOURNAMENT.stream(tournament_id), [tournament_id])


def collect_season(league_id: str, number: int) -> Evidence:
    events = store.history(LEAGUE, league_id)
    league = fold(LEAGUE, events)
    tournament_ids = find_season(league, number).tournaments
    return _collect(LEAGUE.stream(league_id), tournament_ids, number, events, [league.title])


def _collect(
    subject: str,
    tournament_ids: Sequence[str],
    season: int = 0,
    league_events: Sequence[Recorded] = (),
    titles: Sequence[TextRef] = (),
) -> Evidence:
    """Each stream is read once, and a game only as far as its result, so play meanwhile cannot tear the report."""
    streams = {subject: list(pack_public(league_events))}
    tournaments, results = [], []
    for tournament_id in tournament_ids:
        events = store.history(TOURNAMENT, tournament_id)
        streams[TOURNAMENT.stream(tournament_id)] = list(pack_public(events))
        tournaments.append(t := fold(TOURNAMENT, events))
        results += list_results(t, events)
    players = players_by_id(player for t in tournaments for player in t.people)
    players |= players_by_id({player.main_id for player in players.values()} - players.keys())
    club = current_club()
    return Evidence(
        club=club.name,
        made_at=timezone.now(),
        zone=club.time_zone,
        language=translation.get_language(),
        subject=subject,
        season=season,
        streams=streams | dict(_read_games(results)),
        people={each.id: Person(each.name, each.merged_into_id, each.bot) for each in players.values()},
        texts=read_texts([*titles, *(text for t in tournaments for text in _list_texts(t))]),
        ratings=_sum_rating_changes([result.game for result in results]),
        tags={t.id: holders for t in tournaments if (holders := find_holders(t))},
    )


def _list_texts(t: TournamentState) -> list[TextRef | None]:
    """List the typed texts that a report shows. Reasons and notes are not among them."""
    own = [t.title, t.details.place, t.section.festival.title if t.section else None, *t.group_names]
    return [*own, *(team.name for team in t.teams.values()), *awards.list_texts(t)]


def _read_games(results: Sequence[ResultTakenIn]) -> Iterator[tuple[str, list[PackedEvent]]]:
    """Read each game as far as its result and its seed. If it has been reopened, what follows is secret."""
    for start in range(0, len(results), _BATCH):
        ends = {GAME.stream(each.game): each.closing_sequence for each in results[start : start + _BATCH]}
        games = defaultdict(list)
        stored = StoredEvent.objects.filter(stream__in=ends).order_by("stream", "sequence")
        for row in map(EventRow._make, stored.values_list(*EventRow._fields)):
            if row.sequence <= ends[row.stream] + (row.type == SeedRevealed.type):
                games[row.stream].append(PackedEvent.of(row))
        yield from games.items()


def _sum_rating_changes(game_ids: Sequence[str]) -> list[RatingMove]:
    changes: defaultdict[str, list[RatingChange]] = defaultdict(list)
    for start in range(0, len(game_ids), _BATCH):
        # A line with no opponent is a correction that reached somebody else through later games.
        lines = RatingChange.objects.filter(game_id__in=game_ids[start : start + _BATCH]).exclude(
            opponent_id=""
        )
        for change in lines:
            changes[change.player_id].append(change)
    return [
        RatingMove(
            player,
            games=len({change.game_id for change in own}),
            change=sum(change.change for change in own),
            rating=max(own, key=lambda change: (change.at, change.correction, change.game_id)).rating,
        )
        for player, own in changes.items()
    ]
