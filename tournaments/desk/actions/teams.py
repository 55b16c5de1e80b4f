"""Teams, their squads and line-ups, and forfeiting a whole team match."""

from collections.abc import Sequence
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from rest_framework import serializers as s

from accounts.models import Player
from accounts.players.models import NAME_LENGTH
from piquet_site.core import ids
from piquet_site.core.errors import Refusal
from piquet_site.core.names import clean_name, plain_name
from piquet_site.core.transactions import writing
from tournaments.desk import admission, subjects
from tournaments.desk.access import Desk
from tournaments.domain.teams import MOST_BOARDS, MOST_IN_A_SQUAD, find_team_match
from tournaments.services import teams

from .base import Action, CheckedAction, number_field, player_field, reason_field, visitors_field
from .results import lock_games


def _team_field() -> s.CharField:
    return s.CharField(max_length=ids.LENGTH, help_text="A team's id.")


class WithSquad(Action):
    squad = s.ListField(
        child=player_field(),
        max_length=MOST_IN_A_SQUAD,
        default=list,
        help_text="In board order, substitutes last.",
    )
    names = s.CharField(
        label=gettext_lazy("Players"),
        default="",
        allow_blank=True,
        max_length=MOST_IN_A_SQUAD * 4 * NAME_LENGTH,
        help_text="More of the squad, one to a line, taken as written. New names join the club.",
    )
    visitors = visitors_field()
    captain = s.CharField(
        max_length=NAME_LENGTH,
        allow_blank=True,
        required=False,
        help_text="The id or the name of one of the squad.",
    )

    def read_squad(
        self, desk: Desk, team: str, squad: list[str], names: str, visitors: bool, captain: str | None = None
    ) -> tuple[list[Player] | None, str | None, list[str]]:
        """Give the squad and the captain's id, each None if it is not given, and sentences on who is new."""
        present = admission.find_players(desk.t.teams[team].squad if team in desk.t.teams else ())
        listed, notes = admission.find_or_add_squad(desk, names, present, visitors=visitors)
        players = [*admission.find_players(squad), *listed]
        return players or None, captain and _find_captain(captain, players or present), notes


def _find_captain(typed: str, squad: Sequence[Player]) -> str:
    """Find one of the squad by id or name. Accents may be left out, if that leaves no doubt."""
    for player in squad:
        if clean_name(typed).casefold() in (player.id.casefold(), player.name.casefold()):
            return player.id
    if len(alike := [player for player in squad if plain_name(player.name) == plain_name(typed)]) == 1:
        return alike[0].id
    raise Refusal("bad-captain", _("The captain must be in the squad. List a non-playing captain last."))


class EnterTeam(WithSquad):
    """Enter a team, with its squad."""

    name = s.CharField(label=gettext_lazy("Name"), max_length=teams.NAME_LENGTH)

    def perform(self, desk: Desk, name: str, **people: Any) -> str:
        with writing(lock="membership"):
            squad, captain, notes = self.read_squad(desk, "", **people)
            teams.enter_team(desk.t.id, name, squad or [], captain or "", by=desk.user)
        return " ".join([_("The team %s is in.") % clean_name(name), *notes, *_describe_gaps(desk, squad)])


class ChangeTeam(WithSquad, CheckedAction):
    """Change a team's name, squad or captain. What is left out stays, and so do published line-ups."""

    subject = subjects.of_team
    team = _team_field()
    name = s.CharField(label=gettext_lazy("Name"), max_length=teams.NAME_LENGTH, required=False)

    def check_and_perform(self, desk: Desk, /, **values: Any) -> Any:
        # Take the two locks in the order in which `Admit` does, or two desks could deadlock.
        with writing(lock="membership"):
            return super().check_and_perform(desk, **values)

    def perform(self, desk: Desk, team: str, name: str | None = None, **people: Any) -> str:
        squad, captain, notes = self.read_squad(desk, team, **people)
        teams.change_team(desk.t.id, team, name, squad, captain, by=desk.user)
        in_play = any(
            desk.t.entrant_of(each) == team for match in desk.t.unfinished for each in match.players
        )
        stays = [_("The match in play keeps its players until you change its line-up.")] if in_play else []
        return " ".join([_("The team is saved."), *notes, *_describe_gaps(desk, squad), *stays])


def _describe_gaps(desk: Desk, squad: Sequence[Player] | None) -> list[str]:
    is_short = squad and len(squad) < desk.t.plan.team_boards
    return [_("It has fewer players than boards, and an empty board is forfeited.")] if is_short else []


class ReadmitTeam(Action):
    """Bring back a team that has withdrawn."""

    team = _team_field()

    def perform(self, desk: Desk, team: str) -> None:
        teams.readmit_team(desk.t.id, team, by=desk.user)


class SetLineUp(CheckedAction):
    """Say who plays for a team on each board of a published round. A board that has begun keeps its players."""

    subject = subjects.of_line_up
    round = number_field()
    team = _team_field()
    players = s.ListField(
        child=s.CharField(max_length=ids.LENGTH, allow_blank=True),
        max_length=MOST_BOARDS,
        help_text="From board 1. An empty text leaves a board empty, and so forfeits it.",
    )

    def lock_subject(self, desk: Desk, **values: Any) -> None:
        if meeting := find_team_match(desk.t, values["round"], values["team"]):
            lock_games(desk.t.matches_in(meeting))

    def perform(self, desk: Desk, round: int, team: str, players: list[str]) -> None:
        teams.set_line_up(desk.t.id, round, team, players, by=desk.user)


class OnTeamMatch(CheckedAction):
    subject = subjects.of_team_match
    round = number_field()
    table = number_field(help_text="That of board 1.")
    reason = reason_field()

    def lock_subject(self, desk: Desk, **values: Any) -> None:
        if meeting := subjects.find_meeting(desk.t, values["round"], values["table"]):
            lock_games(desk.t.matches_in(meeting))


class ForfeitTeamMatch(OnTeamMatch):
    """Give every board to one team, or to neither. If a board has a result, this needs a reason."""

    winner = s.ChoiceField([0, 1], allow_null=True, help_text="The side that wins; null if both forfeit.")

    def perform(self, desk: Desk, round: int, table: int, winner: int | None, reason: str) -> None:
        teams.forfeit_team_match(desk.t.id, round, table, winner, by=desk.user, reason=reason)


class LiftTeamForfeit(OnTeamMatch):
    """Undo the forfeit of a whole team match, with a reason."""

    def perform(self, desk: Desk, round: int, table: int, reason: str) -> None:
        teams.lift_team_forfeit(desk.t.id, round, table, by=desk.user, reason=reason)
