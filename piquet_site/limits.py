"""Limits on what one client can ask, far above anything that real use needs."""

import hashlib
import time
from collections import Counter
from collections.abc import Callable

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from .middleware import answer_plainly, refuse_nul

#: Requests that change something, each minute and in each web process: from one login or token, and from one
#: address, which may be a whole hall.
FROM_A_LOGIN = 1200
FROM_AN_ADDRESS = 30_000
#: Leaves room for the largest file that any page takes, with its form.
MOST_BYTES = 6 * 1024 * 1024
#: One message to a table's socket. A move takes about a hundred.
MOST_MESSAGE_BYTES = 16 * 1024


class Allowance:
    """Counts requests in memory, so that a move pays no query for it."""

    def __init__(self) -> None:
        self.minute = 0
        self.counts: Counter[str] = Counter()

    def is_too_fast(self, login: str | None, address: str) -> bool:
        """Count one more request, and say whether it is over a limit."""
        if self.minute != (minute := int(time.time() // 60)):
            self.minute, self.counts = minute, Counter()
        # The login first, so that one runaway phone does not use up its hall's allowance.
        if login:
            key = hashlib.sha256(login.encode()).hexdigest()
            self.counts[key] += 1
            if self.counts[key] > FROM_A_LOGIN:
                return True
        self.counts[address] += 1
        return self.counts[address] > FROM_AN_ADDRESS


class LimitsMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response
        self.allowance = Allowance()

    def __call__(self, request: HttpRequest) -> HttpResponse:
        if "\0" in request.path:  # PostgreSQL cannot even look for it.
            return answer_plainly(request, 404, "not-found", _("There is nothing at this address."))
        if "%00" in request.META.get("QUERY_STRING", ""):
            return refuse_nul(request)
        if request.method in ("GET", "HEAD", "OPTIONS"):
            return self.get_response(request)
        length = request.headers.get("Content-Length", "")
        if length.isdecimal() and int(length) > MOST_BYTES:
            return answer_plainly(request, 413, "too-large", _("That is too large. Files may be up to 5 MB."))
        login = request.headers.get("Authorization") or request.COOKIES.get(settings.SESSION_COOKIE_NAME)
        if self.allowance.is_too_fast(login, request.META.get("REMOTE_ADDR", "")):
            response = answer_plainly(request, 429, "too-fast", _("Too many requests. Wait a minute."))
            response.headers["Retry-After"] = "60"
            return response
        return self.get_response(request)
