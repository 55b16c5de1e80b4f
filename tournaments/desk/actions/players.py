"""Who is in, and how they are seated."""

from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from rest_framework import serializers as s

from accounts.models import Player
from accounts.players.models import NAME_LENGTH
from games.bots import BOTS
from piquet_site.core.errors import NotFound
from piquet_site.core.transactions import writing
from tournaments.desk import admission, services, subjects
from tournaments.desk.access import Desk
from tournaments.services import entries

from .base import Action, CheckedAction, number_field, player_field, players_field, visitors_field

_LIST_LENGTH = 100_000


class Admit(Action):
    """Enter players: walk-ins, late entries, returns, or those on the waiting list."""

    players = players_field(default=list)
    name = s.CharField(
        label=gettext_lazy("Name"),
        default="",
        allow_blank=True,
        max_length=NAME_LENGTH,
        help_text="One player's name.",
    )
    names = s.CharField(
        label=gettext_lazy("Players"),
        default="",
        allow_blank=True,
        max_length=_LIST_LENGTH,
        help_text="A list, as it was pasted. New names join the club. If reading it takes a guess, it is refused as "
        "`doubtful-names`, with the `doubts` and an `exact` to correct and send back.",
    )
    exact = s.CharField(
        label=gettext_lazy("Players"),
        default="",
        allow_blank=True,
        max_length=_LIST_LENGTH,
        help_text="In place of `name` and `names`: one player to a line, taken as written, "
        "with perhaps an address in angle brackets and a rating in square ones.",
    )
    visitors = visitors_field()
    checked_in = s.BooleanField(
        allow_null=True, default=None, help_text="By default they are checked in once play has begun."
    )
    over_limit = s.BooleanField(default=False, help_text="Otherwise those who do not fit wait for a place.")

    def perform(
        self,
        desk: Desk,
        players: list[str],
        name: str,
        names: str,
        exact: str,
        visitors: bool,
        **options: Any,
    ) -> str:
        typed = (name, names, exact)
        if not (players or any(typed)):
            raise s.ValidationError(_("Name at least one player."))
        with writing():
            listed, notes = (
                admission.find_or_add_players(desk, *typed, visitors=visitors) if any(typed) else ([], [])
            )
            return " ".join(
                [admission.admit(desk, [*admission.find_players(players), *listed], **options), *notes]
            )


class RenamePlayer(Action):
    """Correct an entrant's name, throughout the club. A director may do so only for a player without a login."""

    player = player_field()
    name = s.CharField(label=gettext_lazy("Name"), max_length=NAME_LENGTH)
    was = s.CharField(
        max_length=NAME_LENGTH,
        default="",
        help_text="The name that you saw. If it has changed, this is refused.",
    )

    def perform(self, desk: Desk, player: str, name: str, was: str) -> str:
        if not isinstance(who := desk.players.get(player), Player):
            raise NotFound("not-entered", _("That player has not entered this tournament."))
        admission.rename(desk, who, name, was)
        return _("The name is now %s.") % who


class RemovePlayer(CheckedAction):
    """Take out an entry that was a mistake, if the player has been in no round."""

    subject = subjects.of_player
    player = player_field()
    from_club = s.BooleanField(
        allow_null=True,
        default=None,
        help_text="Erase the club's record too, if it has no login, games or other entries. By default that is done "
        "if it was made by entering this event; only an organiser may erase any other.",
    )

    def check_and_perform(self, desk: Desk, /, **values: Any) -> Any:
        # Take the two locks in the order in which `Admit` does, or two desks could deadlock.
        with writing(lock="membership"):
            return super().check_and_perform(desk, **values)

    def perform(self, desk: Desk, player: str, from_club: bool | None) -> str:
        if player not in desk.t.entries:
            return _("That player has not entered this tournament.")
        name = (who := desk.players[player]).name
        if not isinstance(who, Player):
            entries.remove(desk.t.id, player, by=desk.user)
        elif admission.remove(desk, who, from_club):
            return _("%s is removed from this tournament and from the club's list.") % name
        return _("%s is removed from this tournament.") % name


class AddComputers(Action):
    """Enter computer players in an event that is played online."""

    count = s.IntegerField(
        label=gettext_lazy("How many"), min_value=1, max_value=services.MOST_COMPUTERS, default=1
    )
    bot = s.ChoiceField(list(BOTS), default="club")

    def perform(self, desk: Desk, count: int, bot: str) -> None:
        services.add_computers(desk.t, count, bot=bot, by=desk.user)


class AddSpare(Action):
    """Enter a player who is paired only when the field is odd."""

    player = player_field()

    def perform(self, desk: Desk, player: str) -> None:
        services.add_spare(desk.t, admission.find_players([player])[0], by=desk.user)


class CheckIn(Action):
    """Note that players are here, or are not after all."""

    players = players_field()
    present = s.BooleanField(default=True)

    def perform(self, desk: Desk, players: list[str], present: bool) -> None:
        entries.check_in_all(desk.t.id, players, present, by=desk.user)


class Withdraw(CheckedAction):
    """Take a player out of the rounds to come."""

    subject = subjects.of_player
    player = player_field()
    forfeit = s.BooleanField(
        default=False, help_text="Forfeit a paper match in play. An online one always is."
    )

    def perform(self, desk: Desk, player: str, forfeit: bool) -> str:
        entries.withdraw(desk.t.id, player, by=desk.user, forfeit=forfeit)
        text = _("%s has withdrawn.") if desk.t.plan.has_rounds else _("%s has left.")
        return text % desk.players[player]


class Seat(CheckedAction):
    """Say how a player is seated from the next round. What is left out returns to its default."""

    subject = subjects.of_player
    player = player_field()
    spare = s.BooleanField(default=False, help_text="Paired only when the field is odd.")
    online = s.BooleanField(default=False, help_text="At a mixed event.")
    table = number_field(
        label=gettext_lazy("Table"), allow_null=True, default=None, help_text="A fixed table."
    )

    def perform(self, desk: Desk, player: str, **seating: Any) -> None:
        entries.change_seating(desk.t.id, player, by=desk.user, **seating)


class RequestBye(Action):
    """Have a player sit out a later round of a Swiss."""

    player = player_field()
    round = number_field()
    kind = s.ChoiceField(["half-bye", "absent"], allow_null=True, help_text="Null takes the request back.")

    def perform(self, desk: Desk, player: str, round: int, kind: Any) -> None:
        entries.request_bye(desk.t.id, player, round, kind, by=desk.user)


class KeepApart(Action):
    """Keep two players from meeting in a Swiss, or let them meet again."""

    first = player_field()
    second = player_field()
    apart = s.BooleanField(default=True)

    def perform(self, desk: Desk, first: str, second: str, apart: bool) -> None:
        entries.keep_apart(desk.t.id, first, second, apart, by=desk.user)
