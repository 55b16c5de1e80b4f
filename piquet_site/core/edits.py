"""Editing a row that somebody else may be editing: only what its user changed is saved, and nothing unseen is lost."""

from collections.abc import Mapping
from typing import Any

from django.utils.translation import gettext as _
from rest_framework import serializers

from .actions import Action
from .digests import digest
from .errors import Conflict


def seen_values_field(of_what: str) -> serializers.CharField:
    return serializers.CharField(
        max_length=200,
        default="",
        allow_blank=True,
        style={"widget": "hidden"},
        help_text=f"The `seen` of {of_what}. If a value that you change has been changed since, the request is "
        "refused as `changed`.",
    )


class StrictAction(Action):
    # Refuses unknown fields. Where what is left out keeps its value, a misspelt one would look as if it had been saved.

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if unknown := sorted(set(self.initial_data) - {*self.fields, "csrfmiddlewaretoken"}):
            problem = _("No field of that name can be set here.")
            raise serializers.ValidationError(dict.fromkeys(unknown, problem))
        return attrs


def digest_values(values: Mapping[str, Any]) -> str:
    """Make a `seen` with a part for each value."""
    return "-".join(map(_mark, values.values()))


def pick_changes(seen: str, now: Mapping[str, Any], asked: Mapping[str, Any]) -> dict[str, Any]:
    """Give the asked values that are changes. Call this under the row's lock.

    A refusal has the present values of the fields that clash, and the `seen` that would overwrite only those.
    """
    marks = dict.fromkeys(now, "") | dict(zip(now, (seen or digest_values(now)).split("-"), strict=False))
    changes = {name: new for name, new in asked.items() if new != now[name] and _mark(new) != marks[name]}
    if clashes := {name: now[name] for name in changes if _mark(now[name]) != marks[name]}:
        raise Conflict(
            "changed",
            _(
                "Nothing was saved, because somebody else has changed this meanwhile. Save again to overwrite it."
            ),
            now=clashes,
            seen="-".join(_mark(now[name]) if name in clashes else marks[name] for name in now),
        )
    return changes


def _mark(value: Any) -> str:
    return digest(value)[:10]
