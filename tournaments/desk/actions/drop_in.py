"""An evening with no rounds: pairing, pausing, choosing an opponent, recording afterwards, and closing."""

from collections.abc import Iterable

from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from rest_framework import serializers as s

from tournaments.desk import subjects
from tournaments.desk.access import Desk
from tournaments.domain.matches import Match
from tournaments.services import drop_in

from .base import Action, CheckedAction, player_field
from .results import OnMatch, total_field

#: The desk's answer names so many tables, and counts any more.
_NAMED = 6


class PairNow(CheckedAction):
    """Pair whoever is free at a drop-in, and begin it if it has not begun."""

    subject = subjects.of_queue

    def perform(self, desk: Desk) -> str:
        matches = drop_in.pair_now(desk.t.id, by=desk.user)
        if len(matches) > _NAMED:
            return ngettext("%d match is paired.", "%d matches are paired.", len(matches)) % len(matches)
        return _name_matches(desk, matches) or _("Play is open. Nobody else can be paired yet.")


class PausePlayer(Action):
    """Keep a player out of a drop-in's queue, after any match in play; or put them at the back of it."""

    player = player_field()
    paused = s.BooleanField(default=True)

    def perform(self, desk: Desk, player: str, paused: bool) -> None:
        drop_in.set_paused(desk.t.id, player, paused, by=desk.user)


class ChooseMatch(Action):
    """Seat two players at a drop-in who have chosen each other."""

    first = player_field()
    second = player_field()

    def perform(self, desk: Desk, first: str, second: str) -> str:
        return _name_matches(desk, [drop_in.choose(desk.t.id, first, second, by=desk.user)])


class RecordGame(CheckedAction):
    """Write down a game that two players of a drop-in played without being paired."""

    subject = subjects.of_records
    first = player_field()
    second = player_field()
    first_total = total_field()
    second_total = total_field()
    insist = s.BooleanField(default=False, help_text="Unlikely totals are refused until you insist.")

    def perform(
        self, desk: Desk, first: str, second: str, first_total: int, second_total: int, insist: bool
    ) -> str:
        drop_in.record(
            desk.t.id, first, second, (first_total, second_total), by=desk.user, question=not insist
        )
        if desk.user.player_id in (first, second):
            return _("Your own game counts once it is confirmed.")
        words = {
            "one": desk.players[first],
            "first": first_total,
            "other": desk.players[second],
            "second": second_total,
        }
        return _("Recorded: %(one)s %(first)s, %(other)s %(second)s.") % words


class CallOff(OnMatch):
    """Take out a match of a drop-in that has no result. Its players keep their places in the queue."""

    reason = None  # type: ignore[assignment]

    def perform(self, desk: Desk, round: int, table: int) -> None:
        drop_in.call_off(desk.t.id, round, table, by=desk.user)


class ClosePlay(CheckedAction):
    """Begin no more matches at a drop-in. Those in play finish, and count."""

    subject = subjects.of_event
    closed = s.BooleanField(default=True, help_text="False lets matches begin again.")

    def perform(self, desk: Desk, closed: bool) -> None:
        (drop_in.close if closed else drop_in.reopen)(desk.t.id, by=desk.user)


def _name_matches(desk: Desk, matches: Iterable[Match]) -> str:
    return " ".join(subjects.name_match(desk, match) for match in matches)
