"""Standings among those with a tag, or with a rating at entry in a range."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from typing import Any

from django.utils.translation import gettext_lazy as _
from rest_framework import serializers as s

from accounts.players.details import TAG_LENGTH
from piquet_site.core.names import clean_name
from tournaments.domain.awards import list_rated
from tournaments.domain.state import TournamentState

from .standings import Place, Standings, Table

MOST_RATING = 9999


def _rating_field(label: Any, help_text: str) -> s.IntegerField:
    return s.IntegerField(
        min_value=0, max_value=MOST_RATING, allow_null=True, default=None, label=label, help_text=help_text
    )


class FilterSerializer(s.Serializer[Any]):
    tag = s.CharField(
        max_length=TAG_LENGTH,
        allow_blank=True,
        default="",
        label=_("Tag"),
        help_text="A team has a tag that all its squad have.",
    )
    rating_from = _rating_field(_("Rated from"), "The least rating at entry.")
    rating_under = _rating_field(_("Rated under"), "The rating at entry is below this.")

    def validate_tag(self, tag: str) -> str:
        return clean_name(tag).lower()

    def validate(self, values: dict[str, Any]) -> dict[str, Any]:
        if values["rating_under"] is not None and (values["rating_from"] or 0) >= values["rating_under"]:
            raise s.ValidationError({"rating_under": _("No rating is in that range.")})
        return values


def filter_standings(
    t: TournamentState,
    standings: Standings,
    tags: Mapping[str, Collection[str]],
    tag: str = "",
    rating_from: int | None = None,
    rating_under: int | None = None,
) -> Standings:
    """Keep those who match, with the places that they have in the whole field."""
    members = list_rated(t, rating_from, rating_under)
    if tag:
        members.intersection_update(tags.get(tag, ()))

    def keep(places: list[Place]) -> list[Place]:
        return [place for place in places if place.player.id in members]

    groups = [Table(each.name, kept) for each in standings.groups if (kept := keep(each.places))]
    notes = [note for note in standings.notes if not note.players or members.intersection(note.players)]
    return replace(standings, places=keep(standings.places), groups=groups, notes=notes)
