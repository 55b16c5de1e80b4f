"""One player's card: their result in each round, and how each tie-break adds up."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from django.utils.translation import gettext as _

from accounts.models import Player
from tournaments.domain.standings import find_struck_out
from tournaments.domain.state import TournamentState
from tournaments.services.labels import show_number, show_points
from tournaments.standings import FROM_SCORES, Outcome, RoundResult, Row, Term, TieBreak

from .labels import Column, name_outcome, name_sit_out
from .scores import describe_struck_out, describe_upheld, outcome_of, show_score


@dataclass(frozen=True)
class CardLine:
    """What one round adds to a player's points, or to a tie-break."""

    round: int
    outcome: str
    #: Empty where the round cannot earn anything, as in a playoff.
    value: str
    opponent: Player | None = None
    score: str = ""
    games: tuple[str, ...] = ()
    note: str = ""
    #: Whether it is left out of the sum.
    cut: bool = False


@dataclass(frozen=True)
class TieBreakSum:
    column: Column
    value: str
    lines: list[CardLine]


def list_rounds(t: TournamentState, row: Row, players: Mapping[str, Player]) -> Iterator[CardLine]:
    lines, struck_out = {line.round: line for line in row.lines}, find_struck_out(t)
    for each in t.rounds:
        line = lines.get(each.number)
        points = show_points(line.points) if line else ""
        if match := next((m for m in each.matches.values() if row.player in m.players), None):
            seat = match.players.index(row.player)
            if t.plan.stage.is_bracket:
                points = show_points(t.plan.scheme.win * (t.winner_of(match) == row.player))
            yield CardLine(
                each.number,
                name_outcome(outcome_of(t, match, seat)),
                points if t.result_of(match) else "",
                players[match.players[1 - seat]],
                show_score(t, match, seat) if match.forfeit is None else "",
                tuple(game.id for game in match.standing_games),
                describe_struck_out(match, players, struck_out) or describe_upheld(t, match, players),
            )
        elif line:
            yield CardLine(each.number, name_outcome(line.outcome), points)
        elif why := each.sheet.sit_outs.get(row.player):
            yield CardLine(each.number, name_sit_out(why), "")


def explain_tie_break(row: Row, column: Column, players: Mapping[str, Player]) -> TieBreakSum:
    figure, lines = row.tie_breaks[column.key], {line.round: line for line in row.lines}
    terms = [
        CardLine(
            term.round,
            name_outcome(term.outcome),
            show_number(term.value),
            players.get(term.opponent or ""),
            note=" ".join(_explain_term(column.key, term, lines[term.round])),
            cut=term.cut,
        )
        for term in figure.terms
    ]
    return TieBreakSum(column, show_number(figure.value), terms)


def _explain_term(key: TieBreak, term: Term, line: RoundResult) -> Iterator[str]:
    if line.stand_in and key in FROM_SCORES:
        won = line.outcome is Outcome.FORFEIT_WIN
        yield _("Counted as an ordinary win.") if won else _("Counted as the worst defeat.")
    if line.cut_short and key in (TieBreak.MARGIN, TieBreak.POINTS_SCORED):
        yield _("A game was resigned or lost on time, so its winner counts as having reached the target.")
    if term.base is not None and key is TieBreak.SONNEBORN_BERGER:
        yield f"{show_number(term.base)} × {show_points(line.points)}"
    elif term.base is not None and term.base != term.value:
        yield _("Capped from %s.") % show_number(term.base)
    if term.dummy:
        yield _("(Not played, so counted against an imaginary opponent.)")
    if term.cut:
        yield _("Left out.")
