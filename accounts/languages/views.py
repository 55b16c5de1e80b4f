from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.signin.access import visitor
from piquet_site.core.errors import Refusal
from piquet_site.core.languages import offered

from .actions import ChooseLanguage


@require_POST
def choose_language(request: HttpRequest) -> HttpResponse:
    """The footer's choice: for this browser, and for the player too if one is signed in."""
    if not (language := offered(request.POST.get("language", ""))):
        raise Refusal("invalid", _("This site is not offered in that language."))
    if user := visitor(request):
        ChooseLanguage(data={"language": language}).post_for(request, user.player)
    page = request.POST.get("next", "")
    is_ours = url_has_allowed_host_and_scheme(page, {request.get_host()})
    return keep_in_browser(HttpResponseRedirect(page if is_ours else reverse("home")), language)


def keep_in_browser(response: HttpResponse, language: str) -> HttpResponse:
    """Have the choice outlast signing out, and reach the error pages that cannot read the database."""
    if language:
        response.set_cookie(
            settings.LANGUAGE_COOKIE_NAME,
            language,
            max_age=settings.LANGUAGE_COOKIE_AGE,
            secure=settings.SESSION_COOKIE_SECURE,
            httponly=True,
            samesite="Lax",
        )
    else:
        response.delete_cookie(settings.LANGUAGE_COOKIE_NAME, samesite="Lax")
    return response
