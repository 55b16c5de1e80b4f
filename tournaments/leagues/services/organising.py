"""Making a league, changing how it is run, and joining or leaving it."""

from collections.abc import Iterable, Sequence
from datetime import UTC, date

from django.urls import reverse
from django.utils.translation import gettext as _
from msgspec.structs import replace

from accounts.models import Player, User
from accounts.notices.services import erase_earlier_names
from accounts.players.services import records_of, require_member
from accounts.signin.access import require_organiser
from games.eventlog import store
from games.eventlog.texts import keep_text, read_texts
from games.services.usual_terms import usual_terms
from piquet_site.core import ids
from piquet_site.core.actions import require_unchanged
from piquet_site.core.digests import digest
from piquet_site.core.errors import Conflict, Refusal
from piquet_site.core.names import clean_name
from piquet_site.core.transactions import writing
from tournaments.domain.evolve import TOURNAMENT
from tournaments.leagues.domain import events as e
from tournaments.leagues.domain.evolve import LEAGUE
from tournaments.leagues.domain.plan import LeaguePlan, plan_division
from tournaments.leagues.domain.state import LeagueState, Season
from tournaments.leagues.models import League
from tournaments.services import entries
from tournaments.services import organising as tournaments
from tournaments.services.settings import check_bounds

from . import notices
from .advance import lock_as_organiser, lock_league, move_on
from .settings import SETTINGS

TITLE_LENGTH = 80


def plan_new_league() -> LeaguePlan:
    """Give the settings from which a new league starts: the usual clock, with the club's usual rules."""
    return LeaguePlan(terms=replace(usual_terms(), clock=LeaguePlan().terms.clock))


def create_league(title: str, plan: LeaguePlan, *, by: User | None) -> LeagueState:
    if by:
        require_organiser(by)
    check_plan(plan)
    title = _clean_title(title)
    with (
        writing(lock="league-slugs"),
        store.write(LEAGUE, ids.new_id(), actor=by.player_id if by else "") as writer,
    ):
        writer.append(e.Created(tournaments.free_slug(League, title), keep_text(title), plan))
    return writer.state


def check_plan(plan: LeaguePlan) -> None:
    if problems := check_bounds(plan, SETTINGS):
        raise Refusal("bad-settings", " ".join(problems))
    if (clock := plan.terms.clock) and (clock.per_move or clock.seconds < 1 or clock.increment < 0):
        problem = _("A match at an agreed time needs minutes each, or no clock. Slow games get their own.")
        raise Refusal("bad-settings", problem)
    tournaments.check_plan(plan_division(plan, 2, date(2000, 1, 1), UTC))


def change_league(league_id: str, title: str, plan: LeaguePlan, *, by: User | None, seen: str = "") -> None:
    """Set the name and settings. `seen` is the `digest_settings` of what the organiser saw."""
    check_plan(plan)
    title = _clean_title(title)
    with lock_as_organiser(league_id, by) as writer:
        before = writer.state
        renamed = title not in read_texts([before.title]).values()
        if renamed or plan != before.plan:
            require_unchanged(seen, digest_settings(before), _("Look at the settings again."))
        if renamed:
            writer.append(e.Renamed(keep_text(title)))
        if plan != before.plan:
            writer.append(e.PlanChanged(plan))
        for fixture in writer.state.open_fixtures:
            has_new_rule = writer.state.plan_of(fixture).overdue != before.plan_of(fixture).overdue
            if has_new_rule and not fixture.overdue:
                notices.tell(writer, fixture, "new-rule")


def digest_settings(league: LeagueState) -> str:
    return digest(league.title.id, league.plan)


def join(league_id: str, players: Iterable[Player], *, by: User | None, season: int | None = None) -> None:
    """Ask for a place in the next season, which must be `season` if given. An organiser may do it for anybody."""
    with lock_league(league_id, by) as writer:
        require_next_season(writer.state, season)
        for player in players:
            _require_self_or_organiser(player.id, by)
            require_member(player)
            if player.bot:
                raise Conflict("not-a-member", _("%s cannot join a league.") % player)
            if player.id not in writer.state.members:
                writer.append(e.Joined(player.id))
                if by and by.player_id != player.id:
                    notices.tell_of_place(writer, player.id, "added", writer.state.next_season)


def leave(
    league_id: str, player: Player, *, by: User | None, at_once: bool = False, season: int | None = None
) -> None:
    """Take no place in the next season. To leave `at_once` is also to forfeit what remains of this one."""
    _require_self_or_organiser(player.main_id, by)
    is_own_wish = by is not None and by.player_id == player.main_id
    with lock_league(league_id, by) as writer:
        require_next_season(writer.state, season)
        current, organiser = writer.state.open_season, None if is_own_wish else by
        for record in records_of(player):
            if record in writer.state.members:
                writer.append(e.Left(record))
                if organiser:
                    notices.tell_of_place(writer, record, "removed", writer.state.next_season)
            if at_once and current and (division := _find_division(current, record)):
                entries.withdraw(division, record, by=organiser, resign=is_own_wish)
                if organiser:
                    notices.tell_of_place(writer, record, "withdrawn", current.number)
        move_on(writer)


def leave_all(player_ids: Sequence[str]) -> None:
    """Give up an erased person's places. The tournaments' own eraser withdraws them from divisions."""
    player, addresses = Player.objects.get(id=player_ids[0]), set[str]()
    for league_id in League.objects.values_list("id", flat=True):
        leave(league_id, player, by=None)
        league = store.load(LEAGUE, league_id)
        addresses.update(
            reverse("fixture", args=[league.slug, fixture.id])
            for fixture in league.fixtures.values()
            if not set(player_ids).isdisjoint(fixture.players)
        )
    erase_earlier_names(player_ids, lambda notice: notice.url in addresses)


def require_next_season(league: LeagueState, number: int | None) -> None:
    if number not in (None, league.next_season):
        raise Conflict("not-next-season", _("The next season is now season %d.") % league.next_season)


def _find_division(season: Season, player_id: str) -> str | None:
    """Find the division in which the player has still to play. Its desk may have changed who is in it."""
    for division in season.divisions:
        t = store.load(TOURNAMENT, division.tournament)
        if t.status in ("open", "running") and player_id in t.entries.keys() - t.withdrawn:
            return t.id
    return None


def _require_self_or_organiser(player_id: str, by: User | None) -> None:
    if by and by.player_id != player_id:
        require_organiser(by)


def _clean_title(title: str) -> str:
    if cleaned := clean_name(title):
        return cleaned
    raise Refusal("bad-name", _("Give the league a name."))
