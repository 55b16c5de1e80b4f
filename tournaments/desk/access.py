"""Who may sit at a tournament's desk: organisers, and that tournament's directors."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import cached_property, wraps
from typing import Any

from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse, HttpResponseForbidden
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django_htmx.http import HttpResponseClientRefresh

from accounts.club.middleware import club_of
from accounts.models import User
from accounts.signin.access import visitor
from games.models import Game
from tournaments.domain.matches import Match
from tournaments.domain.state import TournamentState
from tournaments.models import Tournament
from tournaments.services.entrants import Entrant, entrants_by_id
from tournaments.services.games import context_of
from tournaments.services.queries import find_tournament
from tournaments.services.writing import require_director

View = Callable[..., HttpResponse]


@dataclass(frozen=True)
class Desk:
    """A tournament as one request of an organiser or director reads it."""

    tournament: Tournament
    t: TournamentState
    user: User
    _games: dict[str, Game] = field(default_factory=dict, init=False)

    @cached_property
    def players(self) -> dict[str, Entrant]:
        """Every player, and any teams."""
        return entrants_by_id(self.t)

    def fetch_games(self, matches: Iterable[Match]) -> None:
        """Read these matches' games in one query, for `games_of`."""
        if missing := {game.id for match in matches for game in match.games} - self._games.keys():
            self._games.update(
                Game.objects.filter(context=context_of(self.t), id__in=missing).with_players().in_bulk()
            )

    def games_of(self, match: Match) -> list[Game]:
        self.fetch_games([match])
        return [self._games[game.id] for game in match.games]


def open_desk(slug: str, user: User) -> Desk:
    tournament, t = find_tournament(slug)
    require_director(t, user)
    return Desk(tournament, t, user)


def on_club_time(view: View) -> View:
    """Run a view in the club's time zone, not the organiser's, since its times are shown in the hall."""

    @wraps(view)
    def in_zone(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        with timezone.override(club_of(request).zone):
            return view(request, *args, **kwargs)

    return in_zone


def at_desk(view: View) -> View:
    """Let organisers and directors in, and pass the view a `Desk`. Django's `admin_view` would refuse directors."""

    @never_cache
    @on_club_time
    @wraps(view)
    def guarded(request: HttpRequest, slug: str, **kwargs: Any) -> HttpResponse:
        if user := visitor(request):
            return view(request, open_desk(slug, user), **kwargs)
        if "HX-Request" in request.headers:
            # A refresh is a 200, which the keypad would take for a saved slip.
            return HttpResponseForbidden() if request.method == "POST" else HttpResponseClientRefresh()
        return redirect_to_login(request.get_full_path())

    return guarded
