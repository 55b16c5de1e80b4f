"""Results, corrections and forfeits entered at the desk, and rulings on a bracket that they have changed."""

from collections.abc import Collection

from django.utils.translation import gettext as _
from msgspec.structs import replace

from accounts.models import User
from games.domain.plausibility import question_totals
from games.engine import Seat
from games.services import play as game_services
from games.services.paper import DoubtfulTotals
from piquet_site.core.errors import Conflict, NotFound, Refusal, translate
from tournaments.domain import events as e
from tournaments.domain import playoff, schedule
from tournaments.domain.matches import Match, MatchGame
from tournaments.domain.state import Meeting, TournamentState

from . import games, lots
from .advance import TournamentWriter, forfeit_match, list_reached, reseat, take_in_results
from .labels import describe_blocker
from .organising import keep_reason
from .rounds import find_match
from .writing import direct, require_neutral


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
) -> str:
    """Set the totals of a match's game: by default its open one, else its last. A correction takes a reason.

    With `question`, totals that the rules make impossible or unlikely are refused. Gives the game's id.
    """
    with direct(tournament_id, by) as writer:
        match = find_match(writer.state, round_number, table)
        if match.forfeit:
            _require_own_forfeit(writer.state, match)
            resumed = replace(match, forfeit=None, sealed=False)
            if not game_id and match.counted and not writer.state.result_of(resumed):
                # The totals could be the next game's, and would overwrite the last one's.
                raise Conflict("forfeited", _("This match was forfeited part-way. Undo the forfeit first."))
            writer.append(e.ForfeitLifted(round_number, table, keep_reason(reason, by)))
        if not match.games:  # Forfeited as it was paired, or never arranged.
            writer.append(e.MatchBegun(round_number, table, True, None, None))
            games.make_games(writer, [find_match(writer.state, round_number, table)])
            match = find_match(writer.state, round_number, table)
        game_id = _find_game(match, game_id).id
        if not match.paper:
            _check_online_override(writer, match.players, reason)
        enter_totals(writer, match, game_id, totals, reason=reason, question=question)
    return game_id


def enter_totals(
    writer: TournamentWriter,
    match: Match,
    game_id: str,
    totals: tuple[int, int],
    *,
    reason: str = "",
    question: bool,
) -> None:
    game_services.enter_result(game_id, totals, actor=writer.actor, reason=reason.strip())
    rules, called = writer.state.plan.terms.rules, writer.state.rounds[match.round - 1].time_called
    if question and (doubt := question_totals(rules, totals, time_called=called)):
        raise DoubtfulTotals("doubtful-totals", translate(doubt), doubt=doubt.code)
    take_in_results(writer)


def clear_result(
    tournament_id: str, round_number: int, table: int, game_id: str, *, by: User | None, reason: str
) -> None:
    """Annul a result that was entered at the wrong paper table. The table waits for its own."""
    with direct(tournament_id, by) as writer:
        match = find_match(writer.state, round_number, table)
        if not match.paper:
            raise Conflict(
                "online-game", _("This game was played online. A director can annul it by a ruling.")
            )
        game = _find_game(match, game_id)
        if game.outcome is None or game.is_annulled:
            return
        game_services.call_off(game.id, actor=writer.actor, reason=keep_reason(reason, by))
        take_in_results(writer)
        match = find_match(writer.state, round_number, table)
        if not (match.open_game or match.forfeit):
            games.make_games(writer, [match])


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
        give_forfeit(writer, find_match(writer.state, round_number, table), winner, reason, by)


def give_forfeit(
    writer: TournamentWriter, meeting: Meeting, winner: Seat | None, reason: str, by: User | None
) -> None:
    """Forfeit a match of players or of teams at the desk. A director may give up her own, but not win it."""
    if meeting.forfeit and meeting.forfeit.winner == winner:
        return
    t, matches = writer.state, writer.state.matches_in(meeting)
    if winner is None or meeting.players[winner] in (writer.actor, t.entrant_of(writer.actor)):
        for match in matches:
            require_neutral(writer, match)
    explained = reason.strip() or any(map(t.result_of, matches))
    forfeit_match(writer, meeting, winner, keep_reason(reason, by) if explained else None)


def lift_forfeit(tournament_id: str, round_number: int, table: int, *, by: User | None, reason: str) -> None:
    """Undo a forfeit. The match goes on if it still can; else its games decide it, so it must have one."""
    with direct(tournament_id, by) as writer:
        if (match := find_match(writer.state, round_number, table)).forfeit:
            _require_own_forfeit(writer.state, match)
            require_neutral(writer, match)
            resumes = schedule.can_resume(writer.state, match)
            writer.append(e.ForfeitLifted(round_number, table, keep_reason(reason, by), resumes))
            if not match.counted and writer.state.result_of(find_match(writer.state, round_number, table)):
                raise Conflict(
                    "cannot-resume",
                    _("This match can no longer be played. Enter its result, or change who forfeits it."),
                )


def rule_on_bracket(tournament_id: str, *, replay: bool, by: User | None, reason: str) -> None:
    """Replay the matches that were paired on a result that has since changed, or let them stand."""
    with direct(tournament_id, by) as writer:
        t = writer.state
        if not schedule.needs_ruling(t):
            raise Conflict("nothing-to-rule", _("The bracket agrees with the results."))
        if not replay:
            writer.append(e.BracketUpheld(keep_reason(reason, by), playoff.find_passed_over(t)))
            if schedule.needs_ruling(writer.state):
                raise Conflict(
                    "cannot-stand", _("These matches cannot stand as they are. Have them replayed.")
                )
            return
        if schedule.find_open_tie(t):
            raise Conflict("not-ready-tie", describe_blocker(t, "tie"))
        seeds, changes = schedule.find_replay(t)
        for match in list_reached(t, changes):
            require_neutral(writer, match)
        reseat(writer, changes, keep_reason(reason, by), seeds)


def settle_tie(
    tournament_id: str,
    method: e.TieMethod,
    through: Collection[str] = (),
    *,
    by: User | None,
    reason: str = "",
) -> e.TieSettled:
    """Fill the playoff's last places from the players who are level for them. A choice takes a reason."""
    with direct(tournament_id, by) as writer:
        if not (tie := schedule.find_open_tie(writer.state)):
            raise Conflict("no-tie", _("Nobody is level for a place in the playoff."))
        if method == "lots":
            through = lots.draw_players(writer.state, tie.players, tie.places)
        elif len(set(through)) != tie.places or not set(through) <= set(tie.players):
            raise Refusal("bad-choice", _("Choose %d of the players who are level.") % tie.places)
        writer.append(
            e.TieSettled(
                tuple(player for player in tie.players if player in through),
                tuple(player for player in tie.players if player not in through),
                method,
                keep_reason(reason, by) if method == "choice" or reason.strip() else None,
            )
        )
    return writer.state.tie_rulings[-1]


def _require_own_forfeit(t: TournamentState, match: Match) -> None:
    """Refuse to reopen one board of a match that a team has forfeited, where its result would count for nothing."""
    if any(
        each.forfeit and match.table in each.tables
        for each in t.rounds[match.round - 1].team_matches.values()
    ):
        raise Conflict("forfeited", _("The whole team match was forfeited. Undo that first."))


def _find_game(match: Match, game_id: str) -> MatchGame:
    """Find a match's game: with no id, the open one, else the last that counts."""
    if not game_id and match.games:
        return match.open_game or (match.standing_games or match.games)[-1]
    if game := next((game for game in match.games if game.id == game_id), None):
        return game
    raise NotFound("no-such-game", _("That game is not part of this match."))


def _check_online_override(writer: TournamentWriter, players: tuple[str, str], reason: str) -> None:
    """Require a reason and a neutral director, since overriding an online game is a ruling."""
    if writer.actor in players:
        raise Conflict("own-game", _("Another director must change the result of your own online game."))
    if not reason.strip():
        raise Refusal("needs-reason", _("This game is played online. To set its result, give a reason."))
