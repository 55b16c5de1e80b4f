"""One class for each thing that can be done on a ladder. Its pages, its desk and the API all post to it.

A player's request gets a `Desk` too, since the services check who is asking.
"""

from typing import Any

from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema_serializer
from rest_framework import serializers as s

from piquet_site.core import ids
from piquet_site.core.actions import seen_field
from tournaments.desk.access import Desk
from tournaments.desk.actions import ACTIONS
from tournaments.desk.actions.base import Action, reason_field

from . import counting, services


def _id_field(help_text: str, **options: Any) -> s.CharField:
    return s.CharField(max_length=ids.LENGTH, help_text=help_text, **options)


@extend_schema_serializer(component_name="LadderChallenge")
class Challenge(Action):
    """Challenge a player above. The match is then arranged as a league fixture is."""

    opponent = _id_field("A player's id.")
    player = _id_field("The challenger. By default yourself; a director may name anybody.", default="")

    def perform(self, desk: Desk, opponent: str, player: str) -> str:
        services.challenge(desk.t.id, player or desk.user.player_id, opponent, by=desk.user)
        return _("The challenge is made.")


@extend_schema_serializer(component_name="LadderCallOff")
class CallOff(Action):
    """Take back your challenge before it is played. A director may call off any that has no result."""

    number = s.IntegerField(min_value=1, help_text="The challenge's.")

    def perform(self, desk: Desk, number: int) -> str:
        services.call_off(desk.t.id, number, by=desk.user)
        return _("The challenge is called off.")


@extend_schema_serializer(component_name="LadderAway")
class SetAway(Action):
    """Keep your rung while you can neither challenge nor be challenged, or come back."""

    away = s.BooleanField()
    player = _id_field("By default yourself; a director may name anybody.", default="")

    def perform(self, desk: Desk, away: bool, player: str) -> None:
        services.set_away(desk.t.id, player or desk.user.player_id, away, by=desk.user)


@extend_schema_serializer(component_name="LadderCount")
class CountGame(Action):
    """Count a confirmed recorded game as a challenge. For its higher player, and for directors."""

    game = _id_field("The game's id.")

    def perform(self, desk: Desk, game: str) -> str:
        counting.count_game(desk.t.id, game, by=desk.user)
        return _("The game counts as a challenge.")


@extend_schema_serializer(component_name="LadderRung")
class SetRung(Action):
    """Put a player on a rung; those between move by one. Once there has been a challenge, it takes a reason."""

    player = _id_field("A player's id.")
    rung = s.IntegerField(min_value=1)
    reason = reason_field()
    seen = seen_field("the ladder")

    def perform(self, desk: Desk, player: str, rung: int, **values: str) -> str:
        services.set_rung(desk.t.id, player, rung, by=desk.user, **values)
        return _("The player is on rung %d.") % rung


@extend_schema_serializer(component_name="LadderOrder")
class OrderByRating(Action):
    """Order a ladder by rating, before its first challenge."""

    def perform(self, desk: Desk) -> str:
        services.order_by_rating(desk.t.id, by=desk.user)
        return _("The ladder is in order of rating.")


#: By the last part of their address. Players have these as well as the desk.
PLAYERS_ACTIONS: dict[str, type[Action]] = {
    "challenge": Challenge,
    "call-off-challenge": CallOff,
    "away": SetAway,
    "count-game": CountGame,
}
DESK_ACTIONS = PLAYERS_ACTIONS | {"set-rung": SetRung, "order-by-rating": OrderByRating}
#: Ladders stand above the desk, so its route and its buttons read the whole list here.
ALL_DESK_ACTIONS = ACTIONS | DESK_ACTIONS
