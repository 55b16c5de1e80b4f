"""A tournament's tabs for its prizes, and for its standings among some of the field."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from rest_framework.exceptions import ValidationError

from accounts.players.details import TAG_LENGTH, label_tag
from piquet_site.core.api.errors import describe_invalid
from piquet_site.core.names import name_key
from tournaments.presenters.filters import FilterSerializer, filter_standings
from tournaments.presenters.prizes import describe_filter, read_prizes
from tournaments.services.tags import read_tags

from .frame import Source, tab_view


@tab_view
def prizes_page(source: Source) -> dict[str, Any] | None:
    prizes = read_prizes(source.t, source.players)
    return {"tab": "prizes", "title": _("Prizes"), "prizes": prizes} if prizes else None


def filter_page(request: HttpRequest, slug: str) -> HttpResponse:
    asked = {
        name: request.GET.get(name, "")[: TAG_LENGTH + 1] for name in ("tag", "rating_from", "rating_under")
    }
    return _filter_tab(request, slug, **asked)


@tab_view
def _filter_tab(source: Source, **typed: str) -> dict[str, Any] | None:
    t = source.t
    if not (t.rounds or t.opened_at or t.plan.stage.takes_challenges):
        return None
    tags = read_tags(t)
    labels = {tag: label_tag(tag) for tag in [*tags, typed["tag"]] if tag}
    choices = sorted(labels.items(), key=lambda choice: name_key(choice[1]))
    context = {"tab": "filter", "typed": typed, "tags": choices}
    form = FilterSerializer(data={name: text for name, text in typed.items() if text})
    if not form.is_valid():
        return context | {"problem": describe_invalid(ValidationError(form.errors))}
    return context | {
        "title": (among := describe_filter(*form.validated_data.values())),
        "among": among,
        "standings": filter_standings(t, source.standings, tags, **form.validated_data),
    }
