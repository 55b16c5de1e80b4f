"""Pairing, publishing and stopping rounds, and ending the tournament."""

from rest_framework import serializers as s

from piquet_site.core import ids
from tournaments.desk import subjects
from tournaments.desk.access import Desk
from tournaments.services import ending, organising, rounds
from tournaments.services.settings import MOST_ROUNDS

from .base import Action, CheckedAction, number_field, player_field, reason_field


class OnRound(CheckedAction):
    subject = subjects.of_round
    round = number_field()


class DraftRound(OnRound):
    """Pair the next round for looking over, dropping any earlier draft."""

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


class SetRounds(CheckedAction):
    """Add rounds to a Swiss, or drop some that are not yet published."""

    subject = subjects.of_round_count
    rounds = s.IntegerField(min_value=1, max_value=MOST_ROUNDS)

    def perform(self, desk: Desk, rounds: int) -> None:
        organising.set_rounds(desk.t.id, rounds, by=desk.user)


class Pause(Action):
    """While it is paused no round starts, and time is not called, by itself."""

    paused = s.BooleanField(default=True)

    def perform(self, desk: Desk, paused: bool) -> None:
        organising.set_paused(desk.t.id, paused, by=desk.user)


class Finish(CheckedAction):
    """End the tournament early, with a reason. The standings are final, and unplayed matches count for nobody."""

    subject = subjects.of_event
    reason = reason_field()

    def perform(self, desk: Desk, reason: str) -> None:
        ending.finish(desk.t.id, reason, by=desk.user)


class Cancel(CheckedAction):
    """End the tournament for good, with a reason. Finished games stand."""

    subject = subjects.of_event
    reason = reason_field()

    def perform(self, desk: Desk, reason: str) -> None:
        ending.cancel(desk.t.id, reason, by=desk.user)
