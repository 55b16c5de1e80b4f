"""Who is asking. Services take a `User` where a role matters, and a player's id where it does not."""

from django.http import HttpRequest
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
