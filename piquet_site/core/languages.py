"""The languages on offer, and which of them a browser asks for. Nothing here reads the database."""

import locale
from collections.abc import Callable, Iterable
from contextlib import suppress

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils import translation
from django.utils.cache import patch_vary_headers
from django.utils.text import get_text_list
from django.utils.translation import gettext as _
from django.utils.translation.trans_real import parse_accept_lang_header


def languages() -> list[tuple[str, str]]:
    """Choices for a field. A function, so that a new language needs no migration."""
    return list(settings.LANGUAGES)


def offered(code: str) -> str:
    """Return the code if that language is on offer, or else nothing."""
    return code if code in dict(settings.LANGUAGES) else ""


def first_offered(*codes: str | None) -> str:
    """Return the first of these that is on offer, or else the site's default."""
    return next((code for code in codes if code and offered(code)), settings.LANGUAGE_CODE)


def footer_language(request: HttpRequest) -> str:
    return offered(request.COOKIES.get(settings.LANGUAGE_COOKIE_NAME, ""))


def browser_language(request: HttpRequest) -> str:
    return _best_match(request.headers.get("Accept-Language", ""))


def asked_language(request: HttpRequest) -> str:
    """Return the language chosen in the footer, or the browser's first that we have, or nothing."""
    return footer_language(request) or browser_language(request)


def _best_match(accept_language: str) -> str:
    """Django's `get_language_from_request` cannot say that nothing matched, and then the club's language must apply."""
    for code, weight in parse_accept_lang_header(accept_language):
        with suppress(LookupError):
            if weight:
                return translation.get_supported_language_variant(code)
    return ""


def computer_language() -> str:
    """Return the language of this computer's user if we have it, for as long as there is no club to ask."""
    with suppress(ValueError):  # Python does not know every locale's name.
        name = locale.normalize(locale.getlocale()[0] or "")  # Windows says "French_France".
        return first_offered(_best_match(translation.to_language(name.partition(".")[0])))
    return settings.LANGUAGE_CODE


def language_middleware(
    get_response: Callable[[HttpRequest], HttpResponse],
) -> Callable[[HttpRequest], HttpResponse]:
    """Start in the browser's language, which is all that an early refusal can know. `ClubMiddleware` settles it."""

    def middleware(request: HttpRequest) -> HttpResponse:
        with translation.override(first_offered(asked_language(request))):
            response = get_response(request)
            response.headers.setdefault("Content-Language", translation.get_language())
        patch_vary_headers(response, ["Accept-Language", "Cookie"])
        return response

    return middleware


def join_with_and(items: Iterable[object]) -> str:
    """Join a list in words: "Ann, Bob and Cy"."""
    return str(get_text_list([str(item) for item in items], _("and")))
