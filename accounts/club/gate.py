"""A club for members only: every page and API route is closed to visitors unless the settings name it."""

from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.urls import reverse
from django.utils.translation import gettext as _
from rest_framework.authentication import get_authorization_header

from accounts.codes.access import code_holder
from accounts.tokens.authentication import TokenAuthentication
from piquet_site.core.api.errors import error_body

from .models import Club


def turn_away(
    request: HttpRequest, view: Callable[..., Any], club: Callable[[], Club]
) -> HttpResponse | None:
    """Return the response for somebody who may not come in. This takes no query for a member."""
    name = request.resolver_match.view_name if request.resolver_match else ""
    if name in settings.PIQUET_OPEN_ROUTES or _token_will_be_checked(request, view):
        return None
    if request.user.is_authenticated or not club().members_only:
        return None
    takes_code = name in settings.PIQUET_CODE_ROUTES
    if takes_code and code_holder(request):
        return None
    if name.startswith("api:"):
        body = error_body("members-only", _("This club is for members only. Send your token."))
        return JsonResponse(body, status=401, headers={"WWW-Authenticate": "Bearer"})
    return redirect_to_login(request.get_full_path(), reverse("hall-code") if takes_code else None)


def _token_will_be_checked(request: Any, view: Callable[..., Any]) -> bool:
    """Whether Knox will check the request. It refuses a bad token, but ignores any other scheme."""
    checks = getattr(getattr(view, "cls", None), "authentication_classes", ())
    scheme = get_authorization_header(request).lower().split()[:1]
    return list(checks)[:1] == [TokenAuthentication] and scheme == [b"bearer"]
