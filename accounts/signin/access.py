"""Who is asking. Services take a `User` where a role matters, and a player's id where it does not."""

from django.http import HttpRequest
from django.shortcuts import resolve_url
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from rest_framework.permissions import BasePermission

from accounts.players.models import Player, Status
from piquet_site.core.errors import Forbidden

from .models import Role, User, login_of


def visitor(request: HttpRequest) -> User | None:
    return request.user if isinstance(request.user, User) else None


def signed_in(request: HttpRequest) -> User:
    if user := visitor(request):
        return user
    raise Forbidden("sign-in", _("Sign in first."))


def require_organiser(user: User) -> None:
    if not user.is_organiser:
        raise Forbidden("organisers-only", _("Only an organiser may do this."))


class IsOrganiser(BasePermission):
    def has_permission(self, request: HttpRequest, view: object) -> bool:
        if user := visitor(request):
            require_organiser(user)
        return user is not None


def require_owner(user: User) -> None:
    if not user.is_owner:
        raise Forbidden("owners-only", _("Only an owner may do this."))


def may_manage(user: User, player: Player) -> bool:
    """Whether the user may manage this player. Organisers manage players, and owners anybody but themselves."""
    if not user.is_organiser or player.id == user.player_id or player.bot or player.status == Status.ERASED:
        return False
    login = login_of(player)
    return user.is_owner or login is None or login.role == Role.PLAYER


def require_may_manage(user: User, player: Player) -> None:
    require_organiser(user)
    if not may_manage(user, player):
        raise Forbidden(
            "cannot-manage", _("You may not do this to the record of %(name)s.") % {"name": player}
        )


def next_path(request: HttpRequest, default: str) -> str:
    """Where `?next=` asks to go on to, if that is on this site."""
    path = request.GET.get("next", "")
    is_ours = path.startswith("/") and url_has_allowed_host_and_scheme(path, None)
    return path if is_ours else resolve_url(default)
