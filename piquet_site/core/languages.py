"""The languages on offer, and which of them a browser asks for. Nothing here reads the database."""

import locale
from collections.abc import Callable, Iterable, Mapping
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


def footer_language(cookies: Mapping[str, str]) -> str:
    return offered(cookies.get(settings.LANGUAGE_COOKIE_NAME, ""))


def browser_language(cookies: Mapping[str, str], accept_language: str) -> str:
    """Return the language chosen in the footer, or the browser's first that we have, or nothing."""
    if chosen := footer_language(cookies):
        return chosen
    for code, weight in parse_accept_lang_header(accept_language):
        with suppress(LookupError):
            if weight:
                return translation.get_supported_language_variant(code)
    return ""


def asked_language(request: HttpRequest) -> str:
    return browser_language(request.COOKIES, request.headers.get("Accept-Language", ""))


def computer_language() -> str:
    """Return the language of this computer's user if we have it, for as long as there is no club to ask."""
    with suppress(ValueError):  # Python does not know every locale's name.
        name = locale.normalize(locale.getlocale()[0] or "")  # Windows says "French_France".
        return browser_language({}, translation.to_language(name.partition(".")[0])) or settings.LANGUAGE_CODE
    return settings.LANGUAGE_CODE


def language_middleware(
    get_response: Callable[[HttpRequest], HttpResponse],
) -> Callable[[HttpRequest], HttpResponse]:
    """Start in the browser's language, which is all that an early refusal can know. `ClubMiddleware` settles it."""

    def middleware(request: HttpRequest) -> HttpResponse:
        with translation.override(asked_language(request) or settings.LANGUAGE_CODE):
            response = get_response(request)
            response.headers.setdefault("Content-Language", translation.get_language())
        patch_vary_headers(response, ["Accept-Language", "Cookie"])
        return response

    return middleware


def join_with_and(items: Iterable[object]) -> str:
    """Join a list in words: "Ann, Bob and Cy"."""
    return str(get_text_list([str(item) for item in items], _("and")))
