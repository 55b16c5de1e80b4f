"""Changes of plan for the whole tournament."""

from rest_framework import serializers as s

from tournaments.desk import subjects
from tournaments.desk.access import Desk
from tournaments.services import ending, organising
from tournaments.services.settings import MOST_ROUNDS

from .base import Action, CheckedAction, reason_field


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
