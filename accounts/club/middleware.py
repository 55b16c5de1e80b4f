from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from accounts.signin.access import visitor

from .gate import turn_away
from .models import Club, current_club


class ClubMiddleware:
    """Keep visitors out of a private club, and show times in the reader's zone. The API speaks UTC."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        if request.path.startswith(("/api/", "/healthz")):
            return self.get_response(request)
        user = visitor(request)
        with timezone.override((user and user.player.zone) or club_of(request).zone):
            return self.get_response(request)

    def process_view(
        self, request: HttpRequest, view: Callable[..., Any], *route: Any
    ) -> HttpResponse | None:
        return turn_away(request, view, lambda: club_of(request))


def club_of(request: HttpRequest) -> Club:
    """The club, read once for each request."""
    if "club" not in vars(request):
        vars(request)["club"] = current_club()
    club: Club = vars(request)["club"]
    return club


def club_context(request: HttpRequest) -> dict[str, Any]:
    return {"club": club_of(request), "is_sample_club": settings.PIQUET_DEMO}
