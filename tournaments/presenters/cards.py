"""One player's or team's card: their result in each round, and how each tie-break adds up."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from django.utils.translation import gettext as _

from tournaments.domain.matches import Match
from tournaments.domain.standings import find_struck_out
from tournaments.domain.state import TournamentState
from tournaments.services.entrants import Entrant
from tournaments.services.labels import show_number, show_points
from tournaments.standings import FROM_SCORES, Outcome, RoundResult, Row, Term, TieBreak

from .labels import Column, Entrants, Total, name_outcome, name_sit_out
from .scores import BOARD_POINTS, describe_struck_out, describe_upheld, outcome_of, show_score
from .standings import Standings
from .teams import list_board_rows, list_squad


@dataclass(frozen=True)
class CardLine:
    """What one round adds to a player's points, or to a tie-break."""

    round: int
    outcome: str
    #: Empty where the round cannot earn anything, as in a playoff.
    value: str
    opponent: Entrant | None = None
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


@dataclass(frozen=True)
class Card:
    """`tournaments/parts/card.html` draws it."""

    player: Entrant
    heading: str
    notes: list[str]
    #: What each sum is of, the lines of that sum, and its total.
    totals: list[tuple[Total, list[CardLine], str]]
    sums: list[TieBreakSum]
    #: A team's players, each with whether they are its captain.
    squad: list[tuple[Entrant, bool]]
    #: The team of a player who is in one.
    team: Entrant | None = None


def read_card(t: TournamentState, standings: Standings, player_id: str) -> Card | None:
    """Give the card of an entrant, or of a team's player. None if they have no place."""
    players = standings.players
    if player_id in t.team_of:
        lines, points = _list_boards(t, player_id, players)
        totals = [(Total("points", _("Board points"), _("Points")), lines, show_points(points))]
        return Card(
            players[player_id], str(players[player_id]), [], totals, [], [], players[t.team_of[player_id]]
        )
    place = next((place for place in standings.places if place.player.id == player_id), None)
    if place is None:
        return None
    heading = _("%(name)s, in place %(rank)s")
    if standings.is_by_group:
        heading = _("%(name)s, in place %(rank)s of %(group)s")
    lines = list(list_rounds(t, place.row, players))
    boards = {line.round: show_points(line.board_points) for line in place.row.lines}
    if t.teams and t.plan.stage.is_bracket:  # Its rows have no lines.
        for meeting in (each for each in t.meetings if player_id in each.players):
            won = result.boards[meeting.players.index(player_id)] if (result := t.result_of(meeting)) else 0
            boards[meeting.round] = show_points(won)
    by_total = {
        "points": lines,
        "boards": [
            replace(line, value=line.value and boards[line.round]) for line in lines if line.round in boards
        ],
    }
    totals = [(total, by_total[total.key], value) for total, value in place.totals if total.key in by_total]
    sums = [explain_tie_break(place.row, column, players) for column in standings.columns]
    if not t.plan.has_rounds:  # Number their own matches, since the event's serial numbers mean nothing.
        serial = {line.round: number for number, line in enumerate(lines, 1)}
        for each in (lines, *(one.lines for one in sums)):
            each[:] = [replace(line, round=serial[line.round]) for line in each]
    return Card(
        place.player,
        heading % {"name": place.player, "rank": place.rank, "group": place.group},
        [note.text for note in standings.notes if player_id in note.players],
        totals,
        sums,
        list_squad(t, player_id, players) if player_id in t.teams else [],
    )


def _list_boards(t: TournamentState, player_id: str, players: Entrants) -> tuple[list[CardLine], int]:
    """List the boards that a team's player has sat at, and add up their points. A decider earns none."""
    lines, total = [], 0
    for meeting in t.team_matches:
        if t.team_of[player_id] not in meeting.players:
            continue
        side = meeting.players.index(t.team_of[player_id])
        for board in list_board_rows(t, meeting, players):
            own, opponent = (board.second, board.first) if side else (board.first, board.second)
            match = board.pairing.match if board.pairing else None
            if own is None or own.id != player_id or (opponent and not match):
                continue
            seat = match.players.index(player_id) if match else 0
            outcome = outcome_of(t, match, seat) if match else Outcome.FORFEIT_WIN
            points = 0 if board.decider else BOARD_POINTS.get(outcome, 0)
            total += points
            lines.append(
                CardLine(
                    meeting.round,
                    name_outcome(outcome),
                    "" if board.decider or outcome is Outcome.PENDING else show_points(points),
                    opponent,
                    show_score(t, match, seat) if match and match.forfeit is None else "",
                    tuple(game.id for game in match.standing_games) if match else (),
                    _("Deciding game") if board.decider else _("Board %(number)s") % {"number": board.number},
                )
            )
    return lines, total


def list_rounds(t: TournamentState, row: Row, players: Entrants) -> Iterator[CardLine]:
    lines, struck_out = {line.round: line for line in row.lines}, find_struck_out(t)
    for each in t.rounds:
        line = lines.get(each.number)
        points = show_points(line.points) if line else ""
        if match := next((m for m in each.meetings.values() if row.player in m.players), None):
            seat = match.players.index(row.player)
            if t.plan.stage.is_bracket:
                points = show_points(t.plan.scheme.win * (t.winner_of(match) == row.player))
            yield CardLine(
                each.number,
                name_outcome(outcome_of(t, match, seat)),
                points if t.result_of(match) else "",
                players[match.players[1 - seat]],
                show_score(t, match, seat) if match.forfeit is None else "",
                tuple(game.id for game in match.standing_games) if isinstance(match, Match) else (),
                describe_struck_out(match, players, struck_out) or describe_upheld(t, match, players),
            )
        elif line:
            yield CardLine(each.number, name_outcome(line.outcome), points)
        elif why := each.sheet.sit_outs.get(row.player):
            yield CardLine(each.number, name_sit_out(why), "")


def explain_tie_break(row: Row, column: Column, players: Entrants) -> TieBreakSum:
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
        yield _(
            "A game was resigned, lost on time or awarded, so its winner is given the points left to play for. "
            "An awarded draw counts as level."
        )
    if line.lacks_totals and key is TieBreak.GAME_VALUES:
        yield _("A win with no totals is worth the least that a win can be.")
    elif line.lacks_totals and key in FROM_SCORES:
        yield _("A game with no totals adds nothing.")
    if term.base is not None and key is TieBreak.SONNEBORN_BERGER:
        yield f"{show_number(term.base)} × {show_points(line.points)}"
    elif term.base is not None and term.base != term.value:
        yield _("Capped from %s.") % show_number(term.base)
    if term.dummy:
        yield _("(Not played, so counted against an imaginary opponent.)")
    if term.cut:
        yield _("Left out.")
