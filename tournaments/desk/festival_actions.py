"""Holding tournaments together, and parting them. The organiser's page and the API both post to these."""

from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from rest_framework import serializers as s

from accounts.models import User
from piquet_site.core import actions
from piquet_site.core.errors import Refusal
from piquet_site.core.transactions import writing
from tournaments.models import Tournament
from tournaments.presenters.festivals import FestivalView, read_festival
from tournaments.services import festivals
from tournaments.services.organising import TITLE_LENGTH
from tournaments.services.settings import MOST_TABLES

from .actions.base import accept_field, require_accepted


class WantedSerializer(s.Serializer[Any]):
    tournament = s.SlugField(max_length=60)
    first_table = s.IntegerField(
        min_value=1,
        max_value=MOST_TABLES,
        allow_null=True,
        default=None,
        label=gettext_lazy("First table"),
        help_text="Its tables end where the next section's begin. By default it follows the others.",
    )
    sitting = s.IntegerField(
        min_value=1,
        max_value=festivals.MOST_SECTIONS,
        default=1,
        label=gettext_lazy("Sitting"),
        help_text="Sections with the same one play at the same time.",
    )


class HoldTogether(actions.Action):
    """Hold tournaments together, as sections in this order. Any that a change leaves out stands alone again."""

    name = s.CharField(max_length=TITLE_LENGTH)
    sections = s.ListField(child=WantedSerializer(), max_length=festivals.MOST_SECTIONS)
    seen = actions.seen_field("the festival")
    accept = accept_field()

    creates = True

    def perform(self, by: User, slug: str, /, name: str, sections: list[Any], seen: str, accept: str) -> str:
        with writing(lock=festivals.LOCK):
            old = _read_unchanged(slug, seen) if slug else None
            found = Tournament.objects.in_bulk([each["tournament"] for each in sections], field_name="slug")
            if missing := [each["tournament"] for each in sections if each["tournament"] not in found]:
                raise Refusal("bad-sections", _("There is no tournament at “%s”.") % missing[0])
            wanted = [
                festivals.Wanted(**each | {"tournament": found[each["tournament"]].id}) for each in sections
            ]
            made = festivals.hold_together(name, wanted, by=by, festival_id=old.festival.id if old else "")
            require_accepted(lambda: _list_newly_shared(old, read_festival(made.slug)), accept)
        return made.slug


class SeparateSections(actions.Action):
    """Let every section stand alone again. The festival's page and announcements go."""

    seen = actions.seen_field("the festival")

    def perform(self, by: User, slug: str, /, seen: str) -> None:
        with writing(lock=festivals.LOCK):
            festivals.separate(_read_unchanged(slug, seen).festival, by=by)


def _read_unchanged(slug: str, seen: str) -> FestivalView:
    festival = read_festival(slug)
    now = ", ".join(" ".join(filter(None, [str(each.tournament), each.tables])) for each in festival.sections)
    actions.require_unchanged(
        seen, festival.seen, _("%(festival)s: %(sections)s.") % {"festival": festival, "sections": now}
    )
    return festival


def _list_newly_shared(old: FestivalView | None, new: FestivalView) -> list[str]:
    known = _list_shared(old) if old else []
    return [line for line in _list_shared(new) if line not in known]


def _list_shared(festival: FestivalView) -> list[str]:
    return festivals.list_shared_players(sorted((each.t for each in festival.sections), key=lambda t: t.slug))
