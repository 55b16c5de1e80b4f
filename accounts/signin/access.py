"""Who is asking. Services take a `User` where a role matters, and a player's id where it does not."""

from django.http import HttpRequest
from django.shortcuts import resolve_url
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _

from piquet_base.errors import Forbidden

from .models import User


def visitor(request: HttpRequest) -> User | None:
    return request.user if isinstance(request.user, User) else None


def signed_in(request: HttpRequest) -> User:
    if user := visitor(request):
        return user
    raise Forbidden("sign-in", _("Sign in first."))


def require_organiser(user: User) -> None:
    if not user.is_organiser:
        raise Forbidden("organisers-only", _("Only an organiser may do this."))


def next_path(request: HttpRequest, default: str) -> str:
    """Where `?next=` asks to go on to, if that is on this site."""
    path = request.GET.get("next", "")
    is_ours = path.startswith("/") and url_has_allowed_host_and_scheme(path, None)
    return path if is_ours else resolve_url(default)
