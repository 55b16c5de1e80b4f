from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.urls import reverse
from django.utils import timezone, translation
from django.utils.translation import gettext as _
from rest_framework.authentication import get_authorization_header

from accounts.codes.access import code_holder
from accounts.languages.choice import note_browsed_language, user_language, visitor_language
from accounts.signin.access import visitor
from accounts.tokens.authentication import TokenAuthentication
from piquet_site.core.api.errors import error_body

from .models import Club, current_club


class ClubMiddleware:
    """Keep visitors out of a private club, and use the reader's language and time zone. The API speaks UTC."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        is_api = request.path.startswith("/api/")
        # A token's language is settled when the token is checked.
        if request.path.startswith("/healthz") or (is_api and _has_token(request)):
            return self.get_response(request)
        user = visitor(request)
        language = user_language(request, user) if user else visitor_language(request, club_of(request))
        translation.activate(language)
        if is_api:
            return self.get_response(request)
        if user:
            note_browsed_language(request, user.player)
        with timezone.override((user and user.player.zone) or club_of(request).zone):
            return self.get_response(request)

    def process_view(
        self, request: HttpRequest, view: Callable[..., Any], *route: Any
    ) -> HttpResponse | None:
        """In a club for members only, close to visitors every route that the settings do not name."""
        name = request.resolver_match.view_name if request.resolver_match else ""
        if name in settings.PIQUET_OPEN_ROUTES or _token_will_be_checked(request, view):
            return None
        if request.user.is_authenticated or not club_of(request).members_only:
            return None
        takes_code = name in settings.PIQUET_CODE_ROUTES
        if takes_code and code_holder(request):
            return None
        if name.startswith("api:"):
            body = error_body("members-only", _("This club is for members only. Send your token."))
            return JsonResponse(body, status=401, headers={"WWW-Authenticate": "Bearer"})
        return redirect_to_login(request.get_full_path(), reverse("hall-code") if takes_code else None)


def club_of(request: HttpRequest) -> Club:
    """The club, read once for each request."""
    if "club" not in vars(request):
        vars(request)["club"] = current_club()
    club: Club = vars(request)["club"]
    return club


def club_context(request: HttpRequest) -> dict[str, Any]:
    return {"club": club_of(request), "is_sample_club": settings.PIQUET_DEMO, "languages": settings.LANGUAGES}


def _token_will_be_checked(request: Any, view: Callable[..., Any]) -> bool:
    """Whether Knox will check the request. It refuses a bad token, but ignores any other scheme."""
    checks = getattr(getattr(view, "cls", None), "authentication_classes", ())
    return list(checks)[:1] == [TokenAuthentication] and _has_token(request)


def _has_token(request: Any) -> bool:
    return get_authorization_header(request).lower().split()[:1] == [b"bearer"]
