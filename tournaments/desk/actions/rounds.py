"""Pairing, publishing and stopping a round."""

from rest_framework import serializers as s

from piquet_site.core import ids
from tournaments.desk import subjects
from tournaments.desk.access import Desk
from tournaments.services import rounds

from .base import CheckedAction, number_field, player_field, reason_field


class DraftRound(CheckedAction):
    """Pair the next round for looking over, dropping any earlier draft."""

    subject = subjects.of_round
    round = number_field()
    bye = s.CharField(max_length=ids.LENGTH, default="", help_text="The id of the player to get the bye.")
    reason = reason_field()

    def perform(self, desk: Desk, round: int, bye: str, reason: str) -> None:
        rounds.draft_round(desk.t.id, round, by=desk.user, bye=bye, reason=reason)


class Swap(CheckedAction):
    """Exchange two players in a Swiss: in its draft, or else at unplayed tables of the round being played.

    Either may have the bye or have just entered: a latecomer swapped with the bye plays its holder at a new table.
    A published round needs a reason, as does a rematch or a second bye.
    """

    subject = subjects.of_round
    first = player_field()
    second = player_field()
    reason = reason_field()

    def perform(self, desk: Desk, first: str, second: str, reason: str) -> None:
        rounds.swap_players(desk.t.id, first, second, by=desk.user, reason=reason)


class SetTableVenue(CheckedAction):
    """Have one table of the draft play on paper, or online."""

    subject = subjects.of_round
    table = number_field()
    paper = s.BooleanField()

    def perform(self, desk: Desk, table: int, paper: bool) -> None:
        rounds.set_table_venue(desk.t.id, table, paper, by=desk.user)


class OnRound(CheckedAction):
    subject = subjects.of_round
    round = number_field()


class PublishRound(OnRound):
    """Start the next round, from its draft if it has one. Repeating this changes nothing."""

    def perform(self, desk: Desk, round: int) -> None:
        rounds.start_round(desk.t.id, round, by=desk.user)


class TakeBackRound(OnRound):
    """Make the latest round a draft again, if nobody has begun it."""

    def perform(self, desk: Desk, round: int) -> None:
        rounds.take_back_round(desk.t.id, round, by=desk.user)


class CallTime(OnRound):
    """Tables finish the deal in hand, and the higher total wins."""

    def perform(self, desk: Desk, round: int) -> None:
        rounds.call_time(desk.t.id, round, by=desk.user)
