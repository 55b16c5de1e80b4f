"""The part of a live page that is the same for all its followers.

A follower asks for it at the page's own address, with `HEADER`. The server gathers such requests, passes one to
Django, and gives its answer to them all if the view has marked it with `share`: see `server/shared.py`.
"""

from django.http import HttpRequest, HttpResponse
from django.utils import timezone, translation

#: In a request, the `variant` that is wanted. In an answer, who may be given it: `ANYBODY` or `MEMBERS`.
HEADER = "X-Shared"
ANYBODY, MEMBERS = "anybody", "members"


def variant() -> str:
    """Name what a shared drawing takes from its reader: the language and the time zone."""
    return f"{translation.get_language()} {timezone.get_current_timezone_name()}"


def is_wanted(request: HttpRequest) -> bool:
    return HEADER in request.headers


def share(request: HttpRequest, html: str, *, members_only: bool) -> HttpResponse:
    """Answer with HTML that was drawn without the request, and so holds nothing of its reader."""
    response = HttpResponse(html, headers={"Cache-Control": "no-store", "Vary": HEADER})
    # A reader who has changed zone since the page was opened must not answer for the others.
    if request.headers[HEADER] == variant():
        response[HEADER] = MEMBERS if members_only else ANYBODY
    return response
