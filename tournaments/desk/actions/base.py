"""The desk's actions act on what their user saw, and only once the user has accepted the consequences."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, ClassVar

from django.conf import settings
from django.http import HttpRequest
from django.utils import translation
from django.utils.translation import gettext_lazy
from rest_framework import serializers as s

from games.eventlog import store
from piquet_site.core import actions, ids
from piquet_site.core.digests import digest
from piquet_site.core.errors import Conflict
from piquet_site.core.transactions import writing
from tournaments.desk.access import Desk
from tournaments.desk.consequences import list_consequences, list_reported_games
from tournaments.desk.subjects import Subject
from tournaments.domain.evolve import TOURNAMENT
from tournaments.services.advance import catch_up
from tournaments.services.organising import REASON_LENGTH
from tournaments.services.sections import list_clashes
from tournaments.services.settings import MOST_PLAYERS


def accept_field() -> s.CharField:
    return s.CharField(
        max_length=64,
        default="",
        help_text="A request that would put a player in two sections at once or, with `seen`, do more than was asked "
        "is refused as `has-consequences`. Send back that refusal's `accept` to go ahead.",
    )


def require_accepted(describe: Callable[[], list[str]], accept: str) -> None:
    """Refuse unless the consequences were accepted. That rolls the action back, so a preview cannot mislead.

    The token is made from the default language's words, so it is the same for every reader.
    """
    with translation.override(settings.LANGUAGE_CODE):
        facts = describe()
    if facts and accept != (token := digest(facts)):
        consequences = describe()
        raise Conflict("has-consequences", " ".join(consequences), consequences=consequences, accept=token)


class Action(actions.Action):
    """An action whose `perform` takes a `Desk`. It asks before it enters or seats a player in two sections."""

    accept = accept_field()

    def run(self, desk: Desk, /) -> Any:  # type: ignore[override]
        return super().run((desk.user.pk, desk.t.id), desk)

    def run_for(self, request: HttpRequest, *args: Any) -> Any:
        return self.run(*args)

    def check_and_perform(self, desk: Desk, /, *, accept: str, **values: Any) -> Any:
        if not desk.t.section:
            return self.perform(desk, **values)
        with writing():
            said = self.perform(desk, **values)
            require_accepted(lambda: list_clashes(desk.t, _reread(desk).t), accept)
        return said


class CheckedAction(Action):
    """An action that is refused if its subject has changed, or if it has consequences that were not accepted."""

    seen = actions.seen_field("the match or round that you mean")

    subject: ClassVar[Callable[..., Subject]]
    #: False where the action's dialog has already listed all that it will do.
    has_consequences: ClassVar[bool] = True

    def check_and_perform(self, desk: Desk, /, *, accept: str, **values: Any) -> Any:
        seen = values.pop("seen")
        if not seen:
            return super().check_and_perform(desk, accept=accept, **values)
        with writing(lock=TOURNAMENT.stream(desk.t.id)):
            catch_up(desk.t.id)
            self.lock_subject(desk := _reread(desk), **values)
            subject = type(self).subject(desk, **values)
            actions.require_unchanged(seen, subject.token, subject.description)
            reported = list_reported_games(desk)
            said = self.perform(desk, **values)
            after = _reread(desk).t

            def describe() -> list[str]:
                consequences = list_consequences(desk, reported, after) if self.has_consequences else []
                return [*consequences, *list_clashes(desk.t, after)]

            require_accepted(describe, accept)
        return said

    def lock_subject(self, desk: Desk, **values: Any) -> None:
        """Lock any other stream that the subject depends on, so that it cannot change after the check."""


def _reread(desk: Desk) -> Desk:
    return replace(desk, t=store.load(TOURNAMENT, desk.t.id))


def player_field() -> s.CharField:
    return s.CharField(max_length=ids.LENGTH, help_text="A player's id.")


def visitors_field() -> s.BooleanField:
    return s.BooleanField(default=False, help_text="New names are visitors, who are not listed as members.")


def players_field(**options: Any) -> s.ListField:
    return s.ListField(child=player_field(), max_length=MOST_PLAYERS, **options)


def number_field(**options: Any) -> s.IntegerField:
    """Make a field for the number of a round or a table."""
    return s.IntegerField(min_value=1, max_value=MOST_PLAYERS, **options)


def reason_field() -> s.CharField:
    return s.CharField(
        label=gettext_lazy("Reason"),
        max_length=REASON_LENGTH,
        allow_blank=True,
        default="",
        help_text="Kept in the tournament's history.",
    )
