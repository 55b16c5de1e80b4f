"""Recorded games that wait for somebody, for the home page: `{% load recording %}`."""

from dataclasses import dataclass

from django import template
from django.db.models import Q

from accounts.codes.access import acting_player
from accounts.signin.access import visitor
from games import labels
from games.models import Game
from games.services.recording import list_unconfirmed

register = template.Library()

_MOST = 50


@dataclass(frozen=True)
class Unconfirmed:
    game: Game
    #: What was reported; empty while the game is being scored.
    report: str
    is_own: bool
    #: The reader can confirm it.
    to_confirm: bool


@register.simple_tag(takes_context=True)
def list_unconfirmed_games(context: template.RequestContext, everybody: bool = False) -> list[Unconfirmed]:
    """List the reader's own. An organiser also gets those that wait for a player with no login, or `everybody`'s."""
    player, user = acting_player(context.request), visitor(context.request)
    if player is None:
        return []
    wanted = Q(first=player) | Q(second=player)
    if user and user.is_organiser:
        no_login = Q(reported_seat=0, second__user=None) | Q(reported_seat=1, first__user=None)
        wanted |= Q(reported_seat__isnull=False) if everybody else no_login
    return [
        Unconfirmed(game, _describe_report(game), player in game.players, game.reporter not in (None, player))
        for game in list_unconfirmed().filter(wanted, disputed=False)[:_MOST]
    ]


def _describe_report(game: Game) -> str:
    if game.reported_first is None or game.reported_second is None:
        return ""
    return labels.describe_report(
        (game.reported_first, game.reported_second), (game.first.name, game.second.name)
    )
