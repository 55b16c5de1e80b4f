from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from .models import Club, current_club


class ClubMiddleware:
    """Show times in the club's zone. The API speaks UTC and needs no query for it."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        if request.path.startswith(("/api/", "/healthz")):
            return self.get_response(request)
        with timezone.override(club_of(request).zone):
            return self.get_response(request)


def club_of(request: HttpRequest) -> Club:
    """The club, read once for each request."""
    if "club" not in vars(request):
        vars(request)["club"] = current_club()
    club: Club = vars(request)["club"]
    return club


def club_context(request: HttpRequest) -> dict[str, Any]:
    return {"club": club_of(request), "is_sample_club": settings.PIQUET_DEMO}
