"""Finding the player behind a request. A personal code counts only for its holder's own paper games."""

from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.codes.access import acting_player
from accounts.signin.access import visitor
from games.domain.state import GameState
from piquet_site.core.errors import Forbidden


def find_player_id(request: HttpRequest, game: GameState) -> str | None:
    if user := visitor(request):
        return user.player_id
    holder = acting_player(request) if game.setup.paper else None
    return holder.id if holder and holder.id in game.setup.players else None


def require_player_id(request: HttpRequest, game: GameState) -> str:
    if player_id := find_player_id(request, game):
        return player_id
    raise Forbidden("sign-in", _("Sign in first."))


def table_url(game: GameState, player_id: str | None) -> str:
    """Give the table's address. Players on paper have their own, which a code opens in a members-only club."""
    is_own = game.setup.paper and player_id in game.setup.players
    return reverse("paper-table" if is_own else "game", args=[game.id])
