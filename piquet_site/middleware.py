import logging
import sys
from collections.abc import Callable

from django.contrib import messages
from django.core.exceptions import DisallowedHost
from django.db import DataError, OperationalError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.utils.deprecation import MiddlewareMixin
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from django_htmx.http import HttpResponseClientRefresh

from .core.api.errors import error_body
from .core.errors import Refusal

logger = logging.getLogger(__name__)

Handler = Callable[[HttpRequest], HttpResponse]

POLICY = "; ".join(
    [
        "default-src 'self'",
        "img-src 'self' data:",
        "object-src 'none'",
        "base-uri 'none'",
        "form-action 'self'",
        "frame-ancestors 'none'",
    ]
)


def content_security_policy(get_response: Handler) -> Handler:
    """Forbid inline script and style, and anything from another host."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        response.headers.setdefault("Content-Security-Policy", POLICY + _allow_own_socket(request))
        return response

    return middleware


def _allow_own_socket(request: HttpRequest) -> str:
    """Safari before 15.4 does not count the site's own socket as 'self'."""
    try:
        return f"; connect-src 'self' {'wss' if request.is_secure() else 'ws'}://{request.get_host()}"
    except DisallowedHost:
        return ""


def report_unlisted_proxy(get_response: Handler) -> Handler:
    """Log, once, that a proxy's clients all count as one address because uvicorn does not trust the proxy."""
    reported = False

    def middleware(request: HttpRequest) -> HttpResponse:
        nonlocal reported
        # Where uvicorn trusts the proxy, it has changed the scheme itself.
        if not reported and request.is_secure() and request.META.get("wsgi.url_scheme") == "http":
            reported = True
            logger.warning(
                "Requests come through a proxy at %s, so all its clients share one address's limits. "
                "If the proxy is yours, add its address to FORWARDED_ALLOW_IPS.",
                request.META.get("REMOTE_ADDR"),
            )
        return get_response(request)

    return middleware


class RefusalMiddleware(MiddlewareMixin):
    """Show a service's refusal on the page that the request came from, so that no view has to catch it."""

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if answer := explain_database_error(request, error):
            return answer
        if not isinstance(error, Refusal):
            return None
        back = request.headers.get("Referer", "")
        if request.method == "POST" and url_has_allowed_host_and_scheme(back, {request.get_host()}):
            messages.error(request, error.message)
            return HttpResponseClientRefresh() if "HX-Request" in request.headers else redirect(back)
        return render(request, "refused.html", {"message": error.message}, status=error.status)


def explain_database_error(request: HttpRequest, error: BaseException | None) -> HttpResponse | None:
    """The answer to an error of the database that is no bug of ours."""
    if isinstance(error, OperationalError):
        return unavailable(request, error)
    # PostgreSQL cannot even look for a NUL, and the admin and sessions look up what they are sent unchecked.
    if isinstance(error, DataError) and "NUL" in str(error):
        return refuse_nul(request)
    return None


def refuse_nul(request: HttpRequest) -> HttpResponse:
    return answer_plainly(
        request, 400, "invalid", _("The request holds a null character, which is not allowed.")
    )


def unavailable(request: HttpRequest, error: OperationalError) -> HttpResponse:
    return answer_plainly(request, 503, *report_outage(error))


def report_outage(error: Exception) -> tuple[str, str]:
    """Log a failure of the database, and give the error's code and message."""
    logger.error("The database cannot be used: %s", str(error).partition("\n")[0])
    # SQLite says "database or disk is full"; PostgreSQL, "No space left on device".
    if "disk is full" in str(error) or "No space left" in str(error):
        message = _(
            "The disk is full, so nothing can be saved. Free some space on the computer that runs Piquet."
        )
        return "disk-full", message
    return "unavailable", _("The database is not answering. Try again in a moment.")


def answer_plainly(request: HttpRequest, status: int, code: str, message: str) -> HttpResponse:
    """An error that needs neither the database nor a session."""
    if request.path.startswith(("/api/", "/healthz")):
        return JsonResponse(error_body(code, message), status=status)
    return HttpResponse(render_to_string("plain.html", {"message": message}), status=status)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    message = _("That request could not be understood. Check the address, and try again.")
    return answer_plainly(request, 400, "invalid", message)


def server_error(request: HttpRequest) -> HttpResponse:
    """Also reached by a database failure in other middleware, which `process_exception` does not see."""
    if answer := explain_database_error(request, sys.exception()):
        return answer
    message = _(
        "Something went wrong, and the fault is ours. Every move and result that was accepted is safe."
    )
    return answer_plainly(request, 500, "server-error", message)
