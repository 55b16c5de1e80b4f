"""Everything that can be done at a desk. The desk's forms and the API both post to these.

Each parses its input and calls one service. It may give a sentence for the desk to show.
"""

from collections.abc import Callable, Sequence
from typing import Any

from django.utils.translation import gettext as _
from rest_framework import serializers as s

from accounts.models import Player
from accounts.players.models import NAME_LENGTH
from accounts.players.services import players_by_id
from games.bots import BOTS
from games.paper.sheet import MOST_POINTS
from piquet_base import ids
from piquet_base.errors import NotFound
from piquet_base.transactions import writing
from tournaments.conduct import ending, entries, organising, results, rounds
from tournaments.conduct.organising import MOST_PLAYERS, MOST_ROUNDS, REASON_LENGTH

from . import services
from .access import Desk


class Action(s.Serializer[Any]):
    perform: Callable[..., str | None]

    def run(self, desk: Desk) -> str | None:
        self.is_valid(raise_exception=True)
        return self.perform(desk, **self.validated_data)


def _player() -> s.CharField:
    return s.CharField(max_length=ids.LENGTH, help_text="A player's id.")


def _players(**options: Any) -> s.ListField:
    return s.ListField(child=_player(), max_length=MOST_PLAYERS, **options)


def _round() -> s.IntegerField:
    return s.IntegerField(min_value=1, max_value=MOST_PLAYERS)


def _table(**options: Any) -> s.IntegerField:
    return s.IntegerField(min_value=1, max_value=MOST_PLAYERS, **options)


def _reason() -> s.CharField:
    return s.CharField(
        max_length=REASON_LENGTH, allow_blank=True, default="", help_text="Kept in the tournament's history."
    )


def _find_players(player_ids: Sequence[str]) -> list[Player]:
    found = players_by_id(player_ids)
    if found.keys() != set(player_ids):
        raise NotFound("no-such-player", _("The club has no such player."))
    return [found[player_id] for player_id in player_ids]


class Admit(Action):
    """Enter players: walk-ins, late entries, returns, or those on the waiting list."""

    players = _players(default=list)
    name = s.CharField(default="", allow_blank=True, max_length=NAME_LENGTH, help_text="One player's name.")
    names = s.CharField(
        default="", allow_blank=True, max_length=100_000, help_text="One to a line. New names join the club."
    )
    checked_in = s.BooleanField(default=False)
    over_limit = s.BooleanField(default=False, help_text="Otherwise those who do not fit wait for a place.")

    def perform(self, desk: Desk, players: list[str], name: str, names: str, **options: bool) -> str:
        if not (players or name or names):
            raise s.ValidationError(_("Name at least one player."))
        with writing():
            people = _find_players(players)
            if name or names:
                people += services.find_or_add_players(name, names, by=desk.user)
            t = entries.admit(desk.t.id, people, by=desk.user, **options)
        if waiting := [player.name for player in people if t.entries[player.id].status == "waiting"]:
            return _("It is full. On the waiting list: %s.") % ", ".join(waiting)
        return _("%s is in.") % people[0] if len(people) == 1 else _("%d players are in.") % len(people)


class AddComputers(Action):
    """Enter computer players in an event that is played online."""

    count = s.IntegerField(min_value=1, max_value=services.MOST_COMPUTERS, default=1)
    bot = s.ChoiceField(list(BOTS), default="club")

    def perform(self, desk: Desk, count: int, bot: str) -> None:
        services.add_computers(desk.t, count, bot=bot, by=desk.user)


class AddSpare(Action):
    """Enter a player who is paired only when the field is odd."""

    player = _player()

    def perform(self, desk: Desk, player: str) -> None:
        services.add_spare(desk.t, _find_players([player])[0], by=desk.user)


class CheckIn(Action):
    """Note that players are here, or are not after all."""

    players = _players()
    present = s.BooleanField(default=True)

    def perform(self, desk: Desk, players: list[str], present: bool) -> None:
        entries.check_in_all(desk.t.id, players, present, by=desk.user)


class Withdraw(Action):
    """Take a player out of the rounds to come."""

    player = _player()
    forfeit = s.BooleanField(
        default=False, help_text="Forfeit a paper match in play. An online one always is."
    )

    def perform(self, desk: Desk, player: str, forfeit: bool) -> str:
        entries.withdraw(desk.t.id, player, by=desk.user, forfeit=forfeit)
        return _("%s has withdrawn.") % desk.players[player]


class Seat(Action):
    """Say how a player is seated from the next round. What is left out returns to its default."""

    player = _player()
    spare = s.BooleanField(default=False, help_text="Paired only when the field is odd.")
    online = s.BooleanField(default=False, help_text="At a mixed event.")
    table = _table(allow_null=True, default=None, help_text="A fixed table.")

    def perform(self, desk: Desk, player: str, **seating: Any) -> None:
        entries.note_seating(desk.t.id, player, by=desk.user, **seating)


class RequestBye(Action):
    """Have a player sit out a later round of a Swiss."""

    player = _player()
    round = _round()
    kind = s.ChoiceField(["half-bye", "absent"], allow_null=True, help_text="Null takes the request back.")

    def perform(self, desk: Desk, player: str, round: int, kind: Any) -> None:
        entries.request_bye(desk.t.id, player, round, kind, by=desk.user)


class KeepApart(Action):
    """Keep two players from meeting in a Swiss, or let them meet again."""

    first = _player()
    second = _player()
    apart = s.BooleanField(default=True)

    def perform(self, desk: Desk, first: str, second: str, apart: bool) -> None:
        entries.keep_apart(desk.t.id, first, second, apart, by=desk.user)


class DraftRound(Action):
    """Pair the next round for looking over, dropping any earlier draft."""

    round = _round()
    bye = s.CharField(max_length=ids.LENGTH, default="", help_text="The id of the player to get the bye.")
    reason = _reason()

    def perform(self, desk: Desk, round: int, bye: str, reason: str) -> None:
        rounds.draft_round(desk.t.id, round, by=desk.user, bye=bye, reason=reason)


class Swap(Action):
    """Exchange two players in the draft. One that makes a rematch or a second bye needs a reason."""

    first = _player()
    second = _player()
    reason = _reason()

    def perform(self, desk: Desk, first: str, second: str, reason: str) -> None:
        rounds.swap_players(desk.t.id, first, second, by=desk.user, reason=reason)


class SetTableVenue(Action):
    """Have one table of the draft play on paper, or online."""

    table = _table()
    paper = s.BooleanField()

    def perform(self, desk: Desk, table: int, paper: bool) -> None:
        rounds.set_table_venue(desk.t.id, table, paper, by=desk.user)


class OnRound(Action):
    round = _round()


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


class OnMatch(OnRound):
    table = _table()
    reason = _reason()


class EnterResult(OnMatch):
    """Set a game's totals. A correction needs a reason; unlikely totals are refused until you insist."""

    first = s.IntegerField(min_value=-MOST_POINTS, max_value=MOST_POINTS)
    second = s.IntegerField(min_value=-MOST_POINTS, max_value=MOST_POINTS)
    game = s.CharField(
        max_length=ids.LENGTH,
        allow_blank=True,
        default="",
        help_text="By default the open game, else the last.",
    )
    insist = s.BooleanField(default=False)

    def perform(
        self,
        desk: Desk,
        round: int,
        table: int,
        first: int,
        second: int,
        game: str,
        insist: bool,
        reason: str,
    ) -> str:
        one, other = (desk.players[player] for player in rounds.find_match(desk.t, round, table).players)
        results.enter_result(
            desk.t.id,
            round,
            table,
            (first, second),
            by=desk.user,
            reason=reason,
            game_id=game,
            question=not insist,
        )
        words = {"table": table, "one": one, "first": first, "other": other, "second": second}
        return _("Table %(table)s: %(one)s %(first)s, %(other)s %(second)s.") % words


class Forfeit(OnMatch):
    """Give a match to one player unplayed, or to neither. Overriding a result needs a reason."""

    winner = s.ChoiceField([0, 1], allow_null=True, help_text="The seat that wins; null if both forfeit.")

    def perform(self, desk: Desk, round: int, table: int, winner: int | None, reason: str) -> None:
        results.forfeit(desk.t.id, round, table, winner, by=desk.user, reason=reason)


class LiftForfeit(OnMatch):
    """Undo a forfeit, with a reason."""

    def perform(self, desk: Desk, round: int, table: int, reason: str) -> None:
        results.lift_forfeit(desk.t.id, round, table, by=desk.user, reason=reason)


class RuleOnBracket(Action):
    """A correction reaches knockout matches that have begun: replay them, or let them stand. Give a reason."""

    replay = s.BooleanField()
    reason = _reason()

    def perform(self, desk: Desk, replay: bool, reason: str) -> None:
        results.rule_on_bracket(desk.t.id, replay=replay, by=desk.user, reason=reason)


class SetRounds(Action):
    """Add rounds to a Swiss, or drop some that are not yet published."""

    rounds = s.IntegerField(min_value=1, max_value=MOST_ROUNDS)

    def perform(self, desk: Desk, rounds: int) -> None:
        organising.set_rounds(desk.t.id, rounds, by=desk.user)


class Pause(Action):
    """While it is paused no round starts, and time is not called, by itself."""

    paused = s.BooleanField(default=True)

    def perform(self, desk: Desk, paused: bool) -> None:
        organising.set_paused(desk.t.id, paused, by=desk.user)


class Cancel(Action):
    """End the tournament for good, with a reason. Finished games stand."""

    reason = _reason()

    def perform(self, desk: Desk, reason: str) -> None:
        ending.cancel(desk.t.id, reason, by=desk.user)


#: By the last part of their address.
ACTIONS: dict[str, type[Action]] = {
    "admit": Admit,
    "add-computers": AddComputers,
    "add-spare": AddSpare,
    "check-in": CheckIn,
    "withdraw": Withdraw,
    "seat": Seat,
    "request-bye": RequestBye,
    "keep-apart": KeepApart,
    "draft-round": DraftRound,
    "swap": Swap,
    "set-table-venue": SetTableVenue,
    "publish-round": PublishRound,
    "take-back-round": TakeBackRound,
    "call-time": CallTime,
    "enter-result": EnterResult,
    "forfeit": Forfeit,
    "lift-forfeit": LiftForfeit,
    "rule-on-bracket": RuleOnBracket,
    "set-rounds": SetRounds,
    "pause": Pause,
    "cancel": Cancel,
}
