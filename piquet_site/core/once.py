"""Acting once on a request that is sent twice, by a double click or after a lost answer."""

from collections.abc import Callable
from datetime import timedelta
from functools import wraps
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.utils import timezone
from django.utils.translation import gettext as _

from .digests import digest
from .models import Submission
from .transactions import writing

#: How long a request is remembered.
KEPT = timedelta(days=1)

View = Callable[..., HttpResponse]


def once(request: object, work: Callable[[], str | None]) -> str | None:
    """Do the work and keep its answer, unless this request has one already: then give that.

    `request` is whatever tells it from any other, such as its user, key and data. Work that raises or gives None
    may be tried again. An answer holds no names, since erasure does not reach it.
    """
    key = digest(request)
    with writing(lock=f"once:{key}"):
        if earlier := Submission.objects.filter(key=key).first():
            return earlier.answer
        if (answer := work()) is not None:
            Submission.objects.filter(at__lt=timezone.now() - KEPT).delete()
            Submission.objects.create(key=key, answer=answer)
        return answer


def acts_once(view: View) -> View:
    """For a view that redirects when its form has worked. The same form sent again gets the same redirect.

    A form needs no field for this: its CSRF token is masked afresh each time that a page is drawn.
    """

    @wraps(view)
    def guarded(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        if request.method != "POST":
            return view(request, *args, **kwargs)
        responses = []

        def work() -> str | None:
            responses.append(view(request, *args, **kwargs))
            return responses[0].get("Location")

        location = once(_identify_form(request), work)
        if responses:
            return responses[0]
        messages.info(request, _("That was sent twice, and is done once."), fail_silently=True)
        return HttpResponseRedirect(str(location))

    return guarded


def make_secret_once(request: HttpRequest, make: Callable[[], str]) -> str:
    """Return what a form makes, or "" if it is sent again. A secret is not stored, so it cannot be shown twice."""
    secrets = []

    def work() -> str:
        secrets.append(make())
        return ""

    once(_identify_form(request), work)
    return "".join(secrets)


def _identify_form(request: HttpRequest) -> object:
    files = [(name, upload.name, upload.size) for name, each in request.FILES.lists() for upload in each]
    return request.user.pk, request.get_full_path(), sorted(request.POST.lists()), files
