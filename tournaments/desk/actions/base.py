"""What every action keeps: it acts once, on what its user saw, and not before they know the consequences."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, ClassVar

from django.utils.translation import gettext as _
from rest_framework import serializers as s

from games.eventlog import store
from piquet_site.core import ids
from piquet_site.core.errors import Conflict
from piquet_site.core.once import digest, once, request_key
from piquet_site.core.transactions import writing
from tournaments.desk.access import Desk
from tournaments.desk.consequences import list_claims, list_consequences
from tournaments.desk.subjects import Subject
from tournaments.domain.evolve import TOURNAMENT
from tournaments.services.advance import catch_up
from tournaments.services.organising import MOST_PLAYERS, REASON_LENGTH


class Action(s.Serializer[Any]):
    key = request_key()

    perform: Callable[..., str | None]

    def run(self, desk: Desk) -> str | None:
        self.is_valid(raise_exception=True)
        values = dict(self.validated_data)
        if not (key := values.pop("key")):
            return self.attempt(desk, values)
        said: list[str | None] = []

        def work() -> str:
            said.append(self.attempt(desk, values))
            return ""

        once((desk.user.pk, desk.t.id, type(self).__name__, key, values), work)
        return said[0] if said else _("That is done already.")

    def attempt(self, desk: Desk, values: dict[str, Any]) -> str | None:
        return self.perform(desk, **values)


class CarefulAction(Action):
    """An action whose meaning depends on how things stand."""

    seen = s.CharField(
        max_length=64,
        default="",
        help_text="The `seen` of the match or round that you mean. If that has changed, the request is refused as "
        "`changed`. If it would do more than was asked, it is refused as `has-consequences`.",
    )
    accept = s.CharField(max_length=64, default="", help_text="The `accept` of a `has-consequences` refusal.")

    subject: ClassVar[Callable[..., Subject]]
    #: False if its subject is the very list of what it will do.
    has_consequences: ClassVar[bool] = True

    def attempt(self, desk: Desk, values: dict[str, Any]) -> str | None:
        values = dict(values)
        seen, accepted = values.pop("seen"), values.pop("accept")
        if not seen:
            return self.perform(desk, **values)
        with writing(lock=TOURNAMENT.stream(desk.t.id)):
            catch_up(desk.t.id)
            self.hold(desk := _reread(desk), **values)
            if (subject := type(self).subject(desk, **values)).token != seen:
                raise Conflict(
                    "changed", " ".join([_("Nothing was done, because this has changed."), subject.words])
                )
            claims = list_claims(desk)
            said = self.perform(desk, **values)
            consequences = list_consequences(desk, claims, _reread(desk).t) if self.has_consequences else []
            if consequences and accepted != (token := digest(consequences)):
                # Raising undoes it, so the preview is the real thing and cannot differ from it.
                raise Conflict(
                    "has-consequences", " ".join(consequences), consequences=consequences, accept=token
                )
        return said

    def hold(self, desk: Desk, **values: Any) -> None:
        """Lock what else the subject is made of, so that it cannot change between the check and the act."""


def _reread(desk: Desk) -> Desk:
    return replace(desk, t=store.load(TOURNAMENT, desk.t.id))


def player_field() -> s.CharField:
    return s.CharField(max_length=ids.LENGTH, help_text="A player's id.")


def players_field(**options: Any) -> s.ListField:
    return s.ListField(child=player_field(), max_length=MOST_PLAYERS, **options)


def number_field(**options: Any) -> s.IntegerField:
    """Of a round or a table."""
    return s.IntegerField(min_value=1, max_value=MOST_PLAYERS, **options)


def reason_field() -> s.CharField:
    return s.CharField(
        max_length=REASON_LENGTH, allow_blank=True, default="", help_text="Kept in the tournament's history."
    )
