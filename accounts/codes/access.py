"""Who is at a paper table. A code is never a sign-in: only the pages for paper results may ask here."""

from django.http import HttpRequest

from accounts.players.models import Player
from accounts.signin.access import visitor

from .services import holder_of

SESSION_KEY = "personal_code"


def acting_player(request: HttpRequest) -> Player | None:
    """The signed-in user's player, or else the one whose code this browser has typed at `hall-code`."""
    user = visitor(request)
    return user.player if user else code_holder(request)


def code_holder(request: HttpRequest) -> Player | None:
    code = request.session.get(SESSION_KEY)
    return holder_of(code) if code else None
