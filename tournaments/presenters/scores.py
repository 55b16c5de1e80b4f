"""How a match came out. Every page, export and API answer takes a match's score from here."""

from collections.abc import Collection, Sequence

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from games.engine import Seat
from piquet_site.core.tags import signed
from tournaments.domain.matches import Match, MatchResult
from tournaments.domain.state import Meeting, TournamentState
from tournaments.domain.team_matches import TeamMatch, needs_decider
from tournaments.services.labels import show_points
from tournaments.standings import Outcome

from .labels import Entrants

#: What a board earns, in hundredths.
BOARD_POINTS = {Outcome.WIN: 100, Outcome.FORFEIT_WIN: 100, Outcome.DRAW: 50}


def score_of(t: TournamentState, match: Match) -> tuple[int, int] | None:
    """Return a played match's score, in the order of its players. The higher number is always the winner's.

    One game shows its totals. A longer match shows games won, as does a game won from behind, such as on time.
    A duplicate match shows what each gained or lost on the boards.
    """
    result = t.result_of(match)
    if result is None or not result.played:
        return None
    if result.lead is not None:
        return result.lead, -result.lead
    first, second = result.scores
    leader = None if first == second else int(second > first)
    return result.scores if len(match.counted) == 1 and leader == result.winner else result.wins


def show_board_points(points: Sequence[int], seat: Seat = 0) -> str:
    return f"{show_points(points[seat])}–{show_points(points[1 - seat])}"


def show_score(t: TournamentState, match: Meeting, seat: Seat = 0) -> str:
    """Write the score with this seat's figure first: "104–87", or for teams "2½–1½". Empty until it has a result."""
    if isinstance(match, TeamMatch):
        result = t.result_of(match)
        return show_board_points(result.boards, seat) if result else ""
    if score := score_of(t, match):
        if score == (0, 0) and match.lead is None:  # A draw that was awarded, or whose totals are not known.
            return "½–½"
        if min(score) < 0:  # A dash between them would read as a minus.
            return f"{signed(score[seat])} : {signed(score[1 - seat])}"
        return f"{score[seat]}–{score[1 - seat]}"
    return pgettext("in place of a score", "Forfeit") if t.result_of(match) else ""


def outcome_of(t: TournamentState, match: Meeting, seat: Seat) -> Outcome:
    result = t.result_of(match)
    if result is None:
        return Outcome.PENDING
    if not result.played:
        return Outcome.FORFEIT_WIN if result.winner == seat else Outcome.FORFEIT_LOSS
    return Outcome.DRAW if result.winner is None else Outcome.WIN if result.winner == seat else Outcome.LOSS


def is_upheld(t: TournamentState, match: Meeting) -> bool:
    """Say whether a ruling lets a player stay through although the result has changed against them."""
    return match.slot in t.upheld and t.upheld[match.slot] != t.winner_of(match)


def describe_upheld(t: TournamentState, match: Meeting, players: Entrants) -> str:
    if not is_upheld(t, match):
        return ""
    if through := t.upheld[match.slot]:
        return _("The result changed later; %(name)s stays through by a ruling.") % {"name": players[through]}
    return _("The result changed later; both stay out by a ruling.")


def describe_struck_out(match: Meeting, players: Entrants, struck_out: Collection[str]) -> str:
    if gone := next((player for player in match.players if player in struck_out), None):
        return _("Struck out: %(name)s left before half way.") % {"name": players[gone]}
    return ""


def explain_result(t: TournamentState, match: Meeting, players: Entrants, struck_out: Collection[str]) -> str:
    """Say what the score does not: who forfeited, any ruling against the result, or that it is struck out."""
    if text := describe_struck_out(match, players, struck_out):
        return text
    result, sentences = t.result_of(match), []
    if result and not result.played and result.winner is not None:
        sentences.append(_("%(name)s forfeited.") % {"name": players[match.players[1 - result.winner]]})
    elif result and not result.played:
        of_teams = isinstance(match, TeamMatch)
        sentences.append(_("Both teams forfeited.") if of_teams else _("Both players forfeited."))
    elif (
        result and isinstance(match, TeamMatch) and result.winner is not None and len(set(result.boards)) == 1
    ):
        sentences.append(
            _explain_level_boards(t, match, result) % {"name": players[match.players[result.winner]]}
        )
    return " ".join([*sentences, describe_upheld(t, match, players)]).strip()


def _explain_level_boards(t: TournamentState, meeting: TeamMatch, result: MatchResult) -> str:
    # A deciding game that was played no longer counts if a board's totals have since been given or corrected.
    if needs_decider(meeting, t.rounds[meeting.round - 1].matches, t.plan):
        return _("Level on boards. %(name)s won the deciding game.")
    if result.boards_forfeited[0] != result.boards_forfeited[1]:
        return _("Level on boards. %(name)s forfeited fewer of them.")
    return _("Level on boards. %(name)s won on the point margin.")
