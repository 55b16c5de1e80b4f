"""What players do for themselves at a drop-in, and captains for their teams.

Each is run with the tournament's id and who acts: a login, or the player of a personal code.
"""

from typing import Any

from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema_serializer
from rest_framework import serializers as s

from accounts.models import Player, User
from accounts.players.services import players_by_id
from games.actions.paper import PointsField
from games.eventlog import store
from piquet_site.core import ids
from piquet_site.core.actions import Action, require_unchanged, seen_field
from piquet_site.core.digests import digest
from piquet_site.core.errors import Conflict, Forbidden, Refusal
from piquet_site.core.transactions import writing

from .domain.evolve import TOURNAMENT
from .domain.teams import MOST_BOARDS, MOST_IN_A_SQUAD
from .presenters.participation import Participation
from .services import drop_in, entries, teams
from .services.writing import player_id_of


def _id_field(**options: Any) -> s.CharField:
    return s.CharField(max_length=ids.LENGTH, **options)


class OwnAction(Action):
    # Its `perform` takes the actor's `Participation` as it is under the tournament's lock, and the actor.

    def check_and_perform(self, tournament_id: str, by: User | Player, **values: Any) -> Any:
        with writing(lock=TOURNAMENT.stream(tournament_id)):
            part = Participation(store.load(TOURNAMENT, tournament_id), player_id_of(by))
            if isinstance(by, Player) and not part.t.plan.has_paper:
                raise Forbidden("needs-login", _("This event is played online, so you need to sign in."))
            self.check(part)
            self.perform(part, by, **values)

    def check(self, part: Participation) -> None:
        if not part.t.plan.stage.pairs_free_players:
            raise Conflict("no-queue", _("This event does not pair whoever is free."))


@extend_schema_serializer(component_name="DropInArrival")
class Arrive(OwnAction):
    """Say that you are here, or back. You join the queue."""

    def perform(self, part: Participation, by: User | Player) -> None:
        if entries.enter(part.t.id, by=by).status == "in" and part.t.plan.check_in:
            entries.check_in(part.t.id, part.player_id, by=by)


@extend_schema_serializer(component_name="DropInPause")
class Pause(OwnAction):
    """Stay out of the queue, after any match that you are playing."""

    def perform(self, part: Participation, by: User | Player) -> None:
        drop_in.set_paused(part.t.id, part.player_id, True, by=by)


@extend_schema_serializer(component_name="DropInResume")
class Resume(OwnAction):
    """Join the back of the queue after a pause."""

    def perform(self, part: Participation, by: User | Player) -> None:
        drop_in.set_paused(part.t.id, part.player_id, False, by=by)


@extend_schema_serializer(component_name="DropInDeparture")
class Leave(OwnAction):
    """Go home. Your results stand, and you can come back. It is refused if you have a match to play."""

    def perform(self, part: Participation, by: User | Player) -> None:
        if part.match:
            raise Conflict("has-match", _("You have a match to play. Pause, and you will get no other."))
        entries.withdraw(part.t.id, part.player_id, by=by, forfeit=False)


@extend_schema_serializer(component_name="DropInRequest")
class Ask(OwnAction):
    """Ask to play somebody next, or accept their request. You meet once both have asked and are free."""

    opponent = _id_field(allow_blank=True, help_text="A player's id. Empty takes your request back.")

    def perform(self, part: Participation, by: User | Player, opponent: str) -> None:
        drop_in.ask(part.t.id, part.player_id, opponent, by=by)


@extend_schema_serializer(component_name="DropInRefusal")
class Decline(OwnAction):
    """Turn down a player who has asked to play you."""

    opponent = _id_field(help_text="A player's id.")

    def perform(self, part: Participation, by: User | Player, opponent: str) -> None:
        drop_in.decline(part.t.id, part.player_id, opponent, by=by)


@extend_schema_serializer(component_name="DropInRecord")
class Record(OwnAction):
    """Write down a game that you played with real cards. It counts once your opponent confirms it."""

    opponent = _id_field(help_text="A player's id.")
    totals = PointsField(help_text="Yours, then your opponent's.")
    insist = s.BooleanField(default=False, help_text="Send totals that were questioned all the same.")

    def perform(
        self, part: Participation, by: User | Player, opponent: str, totals: tuple[int, int], insist: bool
    ) -> None:
        drop_in.record(part.t.id, part.player_id, opponent, totals, by=by, question=not insist)


class CaptainsAction(OwnAction):
    def check(self, part: Participation) -> None:
        part.require_captain()


@extend_schema_serializer(component_name="CaptainsLineUp")
class LineUp(CaptainsAction):
    """As a captain, say who plays on each board of a round. A board that has begun cannot change."""

    round = s.IntegerField(min_value=1)
    players = s.ListField(
        child=_id_field(allow_blank=True),
        max_length=MOST_BOARDS,
        help_text="An id for each board. An empty one forfeits the board.",
    )
    seen = seen_field("your line-up")

    def perform(
        self, part: Participation, by: User | Player, round: int, players: list[str], seen: str
    ) -> None:
        require_unchanged(seen, digest(part.line_up_in(round)), _("Check the line-up, and send it again."))
        teams.set_line_up(part.t.id, round, part.entrant, players, by=by)


@extend_schema_serializer(component_name="CaptainsOrder")
class OrderSquad(CaptainsAction):
    """As a captain, put your squad in the order in which it lines up for rounds that are not yet paired."""

    players = s.ListField(child=_id_field(), max_length=MOST_IN_A_SQUAD, help_text="The whole squad's ids.")
    seen = seen_field("your squad")

    def perform(self, part: Participation, by: User | Player, players: list[str], seen: str) -> None:
        squad = part.t.teams[part.entrant].squad
        require_unchanged(seen, digest(squad), _("Check the order, and send it again."))
        if sorted(players) != sorted(squad):
            raise Refusal("bad-squad", _("Name each player of the squad once."))
        found = players_by_id(players)
        teams.change_team(part.t.id, part.entrant, squad=[found[each] for each in players], by=by)


#: By the last part of their addresses, on the page and in the API.
AT_A_DROP_IN: dict[str, type[OwnAction]] = {
    "arrive": Arrive,
    "pause": Pause,
    "resume": Resume,
    "leave": Leave,
    "ask": Ask,
    "decline": Decline,
    "record": Record,
}
