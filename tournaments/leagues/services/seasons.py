"""Closing a season, looking ahead to the next, and opening it."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date, timedelta

from django.utils.translation import gettext as _

from accounts.club.models import current_club
from accounts.languages.choice import in_club_language
from accounts.models import User
from accounts.players.models import Status
from accounts.players.services import players_by_id
from accounts.ratings.queries import ratings_of
from games.eventlog import store
from games.models import Text
from piquet_site.core.digests import digest
from piquet_site.core.errors import Conflict, NotFound, Refusal
from piquet_site.core.transactions import writing
from tournaments.domain.evolve import TOURNAMENT
from tournaments.domain.standings import find_standings
from tournaments.leagues.domain import events as e
from tournaments.leagues.domain.line_up import LineUp, count_divisions, line_up
from tournaments.leagues.domain.plan import LARGEST_DIVISION, plan_division
from tournaments.leagues.domain.state import LeagueState, Season
from tournaments.models import Tournament
from tournaments.services import entries
from tournaments.services.organising import create_tournament

from . import notices
from .advance import lock_as_organiser, move_on
from .organising import require_next_season
from .queries import find_season, list_leagues, list_members, list_unfinished
from .writer import LeagueWriter

_FURTHEST_START = timedelta(days=366)


@dataclass(frozen=True)
class Preview:
    """The next season's divisions, if it were opened now."""

    season: int
    divisions: LineUp
    #: Each player's division and place in the last season that had divisions.
    places: dict[str, tuple[int, int]]
    #: Those of that season who get no place.
    leavers: tuple[str, ...]
    #: Members who get no place while they are suspended. They stay on the list for the season after.
    suspended: tuple[str, ...]
    #: A digest, sent back to open the season, so that it opens only as it was shown.
    mark: str


def preview_season(league: LeagueState, count: int | None = None) -> Preview:
    """Share the members among `count` divisions: by default, as many as the plan's size calls for."""
    last = league.last_with_divisions
    ranks = [_rank_division(division) for division in last.divisions] if last else []
    players = players_by_id(player for table in ranks for player in table)
    ranks = [{players[player].main_id: rank for player, rank in table.items()} for table in ranks]
    active, suspended = list_members(league), list_members(league, Status.SUSPENDED)
    ratings = ratings_of(active, league.plan.terms.rule_set)
    members = sorted(ratings, key=lambda player: -ratings[player].rating)
    if count is None:
        count = count_divisions(len(members), league.plan.division_size)
    elif not 1 <= count <= (most := max(len(members) // 2, 1)):
        raise Refusal("bad-divisions", _("With these players there can be from 1 to %d divisions.") % most)
    places = {p: (level, rank) for level, table in enumerate(ranks, 1) for p, rank in table.items()}
    shared = line_up([list(table) for table in ranks], members, count, (last or league).plan.promoted)
    divisions = shared if league.plan.kind == "divisions" else ()
    return Preview(
        season=league.next_season,
        divisions=divisions,
        places=places,
        leavers=tuple(player for player in places if player not in members),
        suspended=tuple(player.id for player in suspended),
        mark=digest(divisions, league.plan),
    )


def open_season(
    league_id: str,
    number: int,
    first_day: date,
    *,
    by: User | None,
    divisions: int | None = None,
    moves: Mapping[str, int] | None = None,
    mark: str = "",
) -> None:
    """Close the season before and open this one. If it has been opened already, as is asked, do nothing.

    `moves` puts players in other divisions, numbered from 1, than the preview does. `mark` is the preview's.
    """
    with lock_as_organiser(league_id, by) as writer:
        if number < writer.state.next_season:
            _require_opened_as(find_season(writer.state, number), first_day, divisions, moves or {})
            return
        require_next_season(writer.state, number)
        _close(writer)
        preview = preview_season(writer.state, divisions)
        if mark not in ("", preview.mark):
            raise Conflict("stale-preview", _("The players, results or settings have changed. Look again."))
        today = current_club().day_of(writer.now)
        if preview.divisions and not today <= first_day <= today + _FURTHEST_START:
            raise Refusal("bad-first-day", _("The first day must be today, or within a year from now."))
        placed = enumerate(_move(preview.divisions, moves or {}), 1)
        made = [_make_division(writer, level, players, first_day, by) for level, players in placed]
        writer.append(e.SeasonOpened(number, first_day, tuple(made)))
        notices.tell_placed(writer, writer.state.seasons[-1])
        if made:  # The members are now those who were placed.
            writer.append(*(e.Joined(player) for player in preview.suspended), actor="")
        move_on(writer)


def close_season(league_id: str, number: int, *, by: User | None) -> None:
    """Close a season without opening another. Its tables stay, and a later ruling still corrects them."""
    with lock_as_organiser(league_id, by) as writer:
        if not find_season(writer.state, number).closed_at:
            _close(writer)


def count_night(
    league_id: str,
    tournament: Tournament,
    counted: bool = True,
    *,
    by: User | None,
    season: int | None = None,
) -> None:
    """Add a tournament to the open season of club nights, which must be `season` if given, or take it out."""
    # Undoing an import holds the first lock, and may have removed the night since it was looked up.
    with writing(lock="membership"), lock_as_organiser(league_id, by) as writer:
        if counted and not Tournament.objects.filter(id=tournament.id).exists():
            raise NotFound("no-such-tournament", _("There is no tournament at “%s”.") % tournament.slug)
        current = writer.state.open_season
        if current is None or current.plan.kind != "nights":
            raise Conflict("no-nights", _("This league has no open season of club nights."))
        if season not in (None, current.number):
            raise Conflict("other-season", _("The open season is now season %d.") % current.number)
        if counted and tournament.status == Tournament.Status.CANCELLED:
            raise Conflict("cancelled", _("%s was cancelled, so it cannot count.") % tournament)
        if tournament.parent:
            raise Refusal("not-a-night", _("A league's division cannot be a club night."))
        if counted != (tournament.id in current.nights):
            writer.append(e.NightCounted(tournament.id, counted))


def count_copy(source_id: str, copy: Tournament, by: User) -> list[str]:
    """Count the copy of a night in each open season that counts the night, and name those leagues."""
    names = []
    for row, league in list_leagues():
        if (season := league.open_season) and source_id in season.nights:
            count_night(row.id, copy, by=by, season=season.number)
            names.append(str(row))
    return names


def _close(writer: LeagueWriter) -> None:
    if season := writer.state.open_season:
        if unfinished := list_unfinished(season):
            names = "; ".join(map(str, unfinished))
            raise Conflict("season-unfinished", _("These must finish, or be cancelled, first: %s.") % names)
        writer.append(e.SeasonClosed(season.number))


def _require_opened_as(season: Season, first_day: date, count: int | None, moves: Mapping[str, int]) -> None:
    moved_otherwise = any(season.level_of(player) != level for player, level in moves.items())
    if moved_otherwise or season.first_day != first_day or count not in (None, len(season.divisions)):
        text = _("Season %d has been opened already, with other divisions or another first day.")
        raise Conflict("opened-otherwise", text % season.number)


def _rank_division(division: e.Division) -> dict[str, int]:
    """Rank a division's players. Those who left too early to stay in the table come last, by their wins."""
    t = store.load(TOURNAMENT, division.tournament)
    ranks = {row.player: row.rank for row in find_standings(t)}
    wins = Counter(t.winner_of(match) for match in t.matches)
    played = Counter(player for match in t.matches if match.counted for player in match.players)
    left = sorted((p for p in division.players if p not in ranks), key=lambda p: (-wins[p], -played[p]))
    return ranks | {player: rank for rank, player in enumerate(left, len(ranks) + 1)}


def _move(divisions: LineUp, moves: Mapping[str, int]) -> LineUp:
    levels = {player: level for level, players in enumerate(divisions, 1) for player in players}
    if any(player not in levels or not 1 <= level <= len(divisions) for player, level in moves.items()):
        raise Refusal("bad-move", _("Only a member can be moved, and only to one of the season's divisions."))
    levels |= moves
    moved = tuple(tuple(p for p in levels if levels[p] == level) for level in range(1, len(divisions) + 1))
    if any(not 2 <= len(players) <= LARGEST_DIVISION for players in moved):
        raise Refusal("bad-division-size", _("Each division needs from 2 to %d players.") % LARGEST_DIVISION)
    return moved


def _make_division(
    writer: LeagueWriter, level: int, players: tuple[str, ...], first_day: date, by: User | None
) -> e.Division:
    league = writer.state
    words = {"league": Text.objects.get(id=league.title.id), "season": league.next_season, "level": level}
    with in_club_language():  # The name is stored, and everybody reads it.
        title = _("%(league)s, season %(season)s, division %(level)s") % words
    plan = plan_division(league.plan, len(players), first_day, current_club().zone)
    t = create_tournament(title, plan, by=by, parent=writer.stream)
    found = players_by_id(players)
    entries.admit(t.id, [found[player] for player in players], by=by)
    return e.Division(t.id, players)
