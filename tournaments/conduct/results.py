"""The desk's word on a match: results, corrections, forfeits, and what a correction does to a bracket."""

from django.utils.translation import gettext as _

from accounts.models import User
from games.engine import Seat
from games.paper.doubts import question_totals
from games.paper.services import DoubtfulTotals
from games.play import services as game_services
from piquet_base.errors import Conflict, NotFound, Refusal, translate

from . import events as e
from . import games
from .bracket import find_reseatings
from .flow import TournamentWriter, direct, forfeit_match, require_neutral, reseat, take_in_results
from .organising import keep_reason
from .rounds import find_match


def enter_result(
    tournament_id: str,
    round_number: int,
    table: int,
    totals: tuple[int, int],
    *,
    by: User | None,
    reason: str = "",
    game_id: str = "",
    question: bool = False,
) -> None:
    """Set the totals of a match's game: by default its open one, else its last. A correction takes a reason.

    With `question`, totals that the rules make impossible or unlikely are refused.
    """
    with direct(tournament_id, by) as writer:
        match = find_match(writer.state, round_number, table)
        if match.forfeit:
            writer.append(e.ForfeitLifted(round_number, table, keep_reason(reason, by)))
        if not match.games:  # Forfeited as it was paired, or never arranged.
            writer.append(e.MatchBegun(round_number, table, True, None, None))
            games.make_games(writer, [find_match(writer.state, round_number, table)])
            match = find_match(writer.state, round_number, table)
        game_id = game_id or (match.open_game or match.games[-1]).id
        if all(game.id != game_id for game in match.games):
            raise NotFound("no-such-game", _("That game is not part of this match."))
        if not match.paper:
            _check_online_override(writer, match.players, reason)
        game_services.enter_result(game_id, totals, actor=writer.actor, reason=reason.strip())
        rules, called = writer.state.plan.terms.rules, writer.state.rounds[round_number - 1].time_called
        if question and (doubt := question_totals(rules, totals, time_called=called)):
            raise DoubtfulTotals("doubtful-totals", translate(doubt), doubt=doubt.code)
        take_in_results(writer)


def forfeit(
    tournament_id: str,
    round_number: int,
    table: int,
    winner: Seat | None,
    *,
    by: User | None,
    reason: str = "",
) -> None:
    """Give the match to a seat unplayed, or with None to neither. Overriding a result takes a reason."""
    with direct(tournament_id, by) as writer:
        match = find_match(writer.state, round_number, table)
        if match.forfeit and match.forfeit.winner == winner:
            return
        if winner is None or match.players[winner] == writer.actor:
            require_neutral(writer, match)
        explained = reason.strip() or writer.state.result_of(match)
        forfeit_match(writer, match, winner, keep_reason(reason, by) if explained else None)


def lift_forfeit(tournament_id: str, round_number: int, table: int, *, by: User | None, reason: str) -> None:
    """The match goes on, if its round is still being played; else it counts as its games left it."""
    with direct(tournament_id, by) as writer:
        if (match := find_match(writer.state, round_number, table)).forfeit:
            require_neutral(writer, match)
            writer.append(e.ForfeitLifted(round_number, table, keep_reason(reason, by)))


def rule_on_bracket(tournament_id: str, *, replay: bool, by: User | None, reason: str) -> None:
    """A changed result reaches matches that have begun: replay them with the right players, or let them stand."""
    with direct(tournament_id, by) as writer:
        if not (changes := find_reseatings(writer.state)):
            raise Conflict("nothing-to-rule", _("The bracket agrees with the results."))
        if replay:
            reseat(writer, changes, keep_reason(reason, by))
            return
        writer.append(e.BracketUpheld(keep_reason(reason, by)))
        if find_reseatings(writer.state):
            raise Conflict("cannot-stand", _("These matches cannot stand as they are. Have them replayed."))


def _check_online_override(writer: TournamentWriter, players: tuple[str, str], reason: str) -> None:
    """Overriding what was played online is a ruling, and nobody rules on their own game."""
    if writer.actor in players:
        raise Conflict("own-game", _("Another director must change the result of your own online game."))
    if not reason.strip():
        raise Refusal("needs-reason", _("This game is played online. To set its result, give a reason."))
