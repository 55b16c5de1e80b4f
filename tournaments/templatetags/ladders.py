"""The parts of pages that show a ladder to one reader: `{% load ladders %}`."""

from collections.abc import Mapping
from itertools import zip_longest
from typing import Any

from django import template
from django.utils import timezone

from accounts.models import Player, User
from accounts.players.services import players_by_id
from games.domain.play import GAME
from games.eventlog import store
from piquet_site.core.pages import page_of
from tournaments.domain import ladder
from tournaments.domain.matches import Match
from tournaments.domain.state import TournamentState
from tournaments.ladders import counting, services
from tournaments.leagues.domain.evolve import LEAGUE
from tournaments.leagues.domain.fixtures import name_fixture
from tournaments.leagues.presenters.fixtures import FixtureView
from tournaments.leagues.services.queries import is_arranged_ladder
from tournaments.models import Tournament
from tournaments.presenters.ladder import present_ladder

_RESULTS_A_PAGE = 6

register = template.Library()
register.simple_tag(counting.list_ladders)


@register.simple_tag
def own_rung(t: TournamentState, player_id: str) -> dict[str, Any]:
    """Give a player's rung, and their open challenge or those whom they can challenge."""
    match, opponents = ladder.find_open_challenge(t, player_id), ladder.list_opponents(t, player_id)
    players = players_by_id(match.players if match else opponents)
    is_open = services.is_taking_challenges(t) and timezone.now() >= (t.plan.starts_at or t.created_at)
    own = {
        "rung": t.rungs.rung_of(player_id),
        "is_away": player_id in t.rungs.away,
        "is_open": is_open,
        "opponents": [(t.rungs.rung_of(each), players[each]) for each in opponents if is_open],
    }
    if match is None or t.cancelled or not is_arranged_ladder(t):
        return own
    view = _view_challenges(t, [match], players)[0]
    return own | {"view": view, "opponent": next(each for each in view.players if each.id != player_id)}


@register.simple_tag(takes_context=True)
def ladder_desk(
    context: template.RequestContext, t: TournamentState, players: Mapping[str, Player]
) -> dict[str, Any]:
    shown = present_ladder(t, players)
    matches = [each.match for each in shown["open_challenges"]]
    views = _view_challenges(t, matches, players) if is_arranged_ladder(t) else []
    page = page_of(context.request, shown["results"], _RESULTS_A_PAGE)
    return shown | {"views": list(zip_longest(shown["open_challenges"], views)), "page": page}


@register.simple_tag
def may_call_off(t: TournamentState, match: Match | None, user: User) -> bool:
    return bool(match and user.is_authenticated and not services.refuse_calling_off(t, match, user))


@register.simple_tag
def ladders_for_game(game_id: str, user: User) -> list[Tournament]:
    """List the ladders on which the reader could count this recorded game."""
    if not user.is_authenticated:
        return []
    return counting.list_ladders_for(store.load(GAME, game_id), user, timezone.now())


def _view_challenges(
    t: TournamentState, matches: list[Match], players: Mapping[str, Player]
) -> list[FixtureView]:
    league = store.load(LEAGUE, t.id)
    return [
        FixtureView(
            league,
            league.fixtures[name_fixture(t.id, *match.key)],
            [players[each] for each in match.players],
            t,
            None,
        )
        for match in matches
    ]
