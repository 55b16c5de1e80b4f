from corsheaders.middleware import CorsMiddleware
from django.http import HttpRequest

from .middleware import club_of


class PublicApiCors(CorsMiddleware):
    """Let other sites' pages read a public club's API. A browser sends them no cookie or token, and lets none write."""

    def is_enabled(self, request: HttpRequest) -> bool:
        is_read = "Origin" in request.headers and request.method in ("GET", "HEAD", "OPTIONS")
        return is_read and super().is_enabled(request) and not club_of(request).members_only
