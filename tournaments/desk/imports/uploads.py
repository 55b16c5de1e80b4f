"""What the import pages share: a file that waits between its preview and its confirmation."""

from collections.abc import Iterable
from typing import Any

from django import forms
from django.core.cache import cache
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from piquet_site.core import ids
from piquet_site.core.errors import translate
from tournaments.files import sheets

_KEPT_SECONDS = 3600


def keep_upload(request: HttpRequest, kind: str, content: object) -> str:
    """Keep what was read, and return the id that the preview's form posts as `upload`."""
    upload = ids.new_id()
    cache.set(_cache_key(request, kind), (upload, content), _KEPT_SECONDS)
    return upload


def recall_upload(request: HttpRequest, kind: str) -> Any:
    """Return what was kept for the posted preview, or None if that is out of date."""
    upload, content = cache.get(_cache_key(request, kind), (None, None))
    return content if upload == request.POST.get("upload") else None


def forget_upload(request: HttpRequest, kind: str) -> None:
    cache.delete(_cache_key(request, kind))


def _cache_key(request: HttpRequest, kind: str) -> str:
    # One for each organiser, so that abandoned uploads do not pile up.
    return f"import-{kind}:{request.user.pk}"


def sheet_field() -> forms.CharField:
    return forms.CharField(label=_("Sheet"), required=False, help_text=_("Only if the workbook has several."))


def describe_problems(problems: Iterable[sheets.Problem]) -> list[str]:
    numbered = _("Row %(row)s: %(cause)s")
    return [
        translate(each) if each.row is None else numbered % {"row": each.row, "cause": translate(each)}
        for each in problems
    ]
