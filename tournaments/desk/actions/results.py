"""Results, forfeits, and rulings on what follows from them."""

from collections.abc import Iterable
from typing import Any, get_args

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from rest_framework import serializers as s

from games.domain.paper_sheet import MOST_POINTS
from games.domain.play import GAME
from games.eventlog import store
from piquet_site.core import ids
from piquet_site.core.errors import Conflict
from piquet_site.core.transactions import hold_lock
from tournaments.desk import subjects
from tournaments.desk.access import Desk
from tournaments.desk.labels import in_desk_order
from tournaments.domain.events import TieMethod
from tournaments.domain.evolve import TOURNAMENT
from tournaments.domain.matches import Match
from tournaments.services import results, rounds

from .base import CheckedAction, number_field, players_field, reason_field


def _game_field(help_text: str) -> s.CharField:
    return s.CharField(max_length=ids.LENGTH, allow_blank=True, default="", help_text=help_text)


def total_field() -> s.IntegerField:
    return s.IntegerField(label=gettext_lazy("Total"), min_value=-MOST_POINTS, max_value=MOST_POINTS)


def lock_games(matches: Iterable[Match]) -> None:
    for match in matches:
        if match.open_game:
            hold_lock(GAME.stream(match.open_game.id))


class OnMatch(CheckedAction):
    subject = subjects.of_match
    round = number_field()
    table = number_field()
    reason = reason_field()

    def lock_subject(self, desk: Desk, **values: Any) -> None:
        if match := desk.t.match_at(values["round"], values["table"]):
            lock_games([match])


class EnterResult(OnMatch):
    """Set a game's totals. A correction needs a reason; unlikely totals are refused until you insist."""

    first = total_field()
    second = total_field()
    game = _game_field("By default the open game, else the last. Where either could be meant, you are asked.")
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
        match, totals = rounds.find_match(desk.t, round, table), (first, second)
        # Ask which game is meant, unless an API call without `seen` or a reason plainly means the next one.
        if not game and (self.validated_data["seen"] or (reason and match.paper and match.open_game)):
            _require_one_game(desk, match)
        try:
            game = results.enter_result(
                desk.t.id,
                round,
                table,
                totals,
                by=desk.user,
                reason=reason,
                game_id=game,
                question=not insist,
            )
        except Conflict as refusal:
            if refusal.code != "has-result":
                raise
            advice = _("To correct it, give a reason.")
            raise Conflict(refusal.code, f"{subjects.describe_match(desk, match)} {advice}") from refusal
        return _describe_entry(desk, match, game, totals)


def _require_one_game(desk: Desk, match: Match) -> None:
    if len(games := match.standing_games) > 1:
        choices = [{"id": game.id, "number": n, "open": not game.outcome} for n, game in enumerate(games, 1)]
        question = _("Which game is this?")
        raise Conflict("which-game", f"{subjects.describe_match(desk, match)} {question}", games=choices)


def _describe_entry(desk: Desk, was: Match, game_id: str, totals: tuple[int, int]) -> str:
    t = store.load(TOURNAMENT, desk.t.id)
    match, totals = t.match_at(*was.key) or was, in_desk_order(was, totals)
    one, other = (desk.players[player] for player in in_desk_order(was, was.players))
    number = next((n for n, game in enumerate(match.standing_games, 1) if game.id == game_id), 1)
    words = {
        "table": was.table,
        "game": number,
        "one": one,
        "first": totals[0],
        "other": other,
        "second": totals[1],
    }
    if t.plan.games > 1 or number > 1:
        said = _("Table %(table)s, game %(game)s: %(one)s %(first)s, %(other)s %(second)s.") % words
    else:
        said = _("Table %(table)s: %(one)s %(first)s, %(other)s %(second)s.") % words
    if match.open_game and match.needs_winner and len(match.counted) >= t.plan.games:
        return " ".join([said, _("A knockout match cannot end level, so another game is needed.")])
    return said


class ClearResult(OnMatch):
    """Annul a result that was entered at the wrong paper table, with a reason. The table waits for its own."""

    game = _game_field("Needed in a match of several games.")

    def perform(self, desk: Desk, round: int, table: int, game: str, reason: str) -> str:
        if not game:
            _require_one_game(desk, rounds.find_match(desk.t, round, table))
        results.clear_result(desk.t.id, round, table, game, by=desk.user, reason=reason)
        return _("Table %d is waiting for its result.") % table


class Forfeit(OnMatch):
    """Give a match to one player unplayed, or to neither. Overriding a result needs a reason."""

    winner = s.ChoiceField([0, 1], allow_null=True, help_text="The seat that wins; null if both forfeit.")

    def perform(self, desk: Desk, round: int, table: int, winner: int | None, reason: str) -> None:
        results.forfeit(desk.t.id, round, table, winner, by=desk.user, reason=reason)


class LiftForfeit(OnMatch):
    """Undo a forfeit, with a reason."""

    def perform(self, desk: Desk, round: int, table: int, reason: str) -> None:
        results.lift_forfeit(desk.t.id, round, table, by=desk.user, reason=reason)


class RuleOnBracket(CheckedAction):
    """Later matches were paired on a result that has changed: replay them, or let them stand. Give a reason."""

    subject = subjects.of_ruling
    has_consequences = False
    replay = s.BooleanField()
    reason = reason_field()

    def perform(self, desk: Desk, replay: bool, reason: str) -> None:
        results.rule_on_bracket(desk.t.id, replay=replay, by=desk.user, reason=reason)


class SettleTie(CheckedAction):
    """Fill the playoff's last places from the players who are level for them. A choice needs a reason."""

    subject = subjects.of_tie
    has_consequences = False
    method = s.ChoiceField(
        get_args(TieMethod), help_text="Lots are drawn here. A game is played by the players."
    )
    through = players_field(default=list, help_text="Who won the game, or is chosen.")
    reason = reason_field()

    def perform(self, desk: Desk, method: TieMethod, through: list[str], reason: str) -> str:
        ruling = results.settle_tie(desk.t.id, method, through, by=desk.user, reason=reason)
        return _("Going through: %s.") % ", ".join(str(desk.players[player]) for player in ruling.through)
