"""Team matches with their boards, squads, and the table of individuals."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from django.utils.translation import pgettext

from tournaments.domain.standings import find_struck_out
from tournaments.domain.state import Round, TournamentState
from tournaments.domain.team_matches import TeamMatch
from tournaments.domain.teams import Individual, rank_individuals
from tournaments.services.entrants import Entrant
from tournaments.services.labels import show_points

from .groups import find_group_labels
from .labels import Entrants, Texts, name_slots
from .pairings import MatchRow
from .scores import explain_result, show_board_points, show_score


@dataclass(frozen=True)
class BoardRow:
    """One board, with its players in the order of the teams."""

    number: int
    table: int
    #: None where a team has nobody.
    first: Entrant | None
    second: Entrant | None
    #: None if it is empty, or the event ended before it was played.
    pairing: MatchRow | None
    score: str
    winner: int | None
    decider: bool = False


@dataclass(frozen=True)
class TeamMatchRow:
    meeting: TeamMatch
    first: Entrant
    second: Entrant
    #: Its name in a bracket.
    stage: str
    group: str
    note: str
    #: Board points. Until it `is_over`, those of the boards that have a result; empty if none has.
    score: str
    is_over: bool
    winner: int | None
    boards: list[BoardRow]


@dataclass(frozen=True)
class IndividualRow:
    player: Entrant
    team: Entrant
    record: Individual

    @property
    def points(self) -> str:
        return show_points(self.record.points)


def list_team_matches(t: TournamentState, each: Round, players: Entrants) -> list[TeamMatchRow]:
    return describe_team_matches(t, each.team_matches.values(), players)


def describe_team_matches(
    t: TournamentState, meetings: Iterable[TeamMatch], players: Entrants, texts: Texts = None
) -> list[TeamMatchRow]:
    stages, groups, struck_out = name_slots(t), find_group_labels(t, texts), find_struck_out(t)
    rows = []
    for meeting in meetings:
        result = t.result_of(meeting)
        so_far = [board.points for board in t.boards_of(meeting) if board.points]
        running = show_board_points([sum(side) for side in zip(*so_far, strict=True)]) if so_far else ""
        rows.append(
            TeamMatchRow(
                meeting,
                players[meeting.players[0]],
                players[meeting.players[1]],
                stages.get(meeting.slot, ""),
                "" if meeting.slot else groups.get(meeting.players[0], ""),
                explain_result(t, meeting, players, struck_out),
                show_score(t, meeting) if result else running,
                result is not None,
                result.winner if result else None,
                list_board_rows(t, meeting, players),
            )
        )
    return rows


def list_board_rows(t: TournamentState, meeting: TeamMatch, players: Entrants) -> list[BoardRow]:
    rows = []
    for match in t.matches_in(meeting):
        seat = int(match.is_turned)
        first, second = players[match.players[seat]], players[match.players[1 - seat]]
        pairing = MatchRow(t, match, first, second, "", explain_result(t, match, players, ()), seat)
        rows.append(
            BoardRow(
                match.board, match.table, first, second, pairing, pairing.score, pairing.winner, match.decider
            )
        )
    for board in t.boards_of(meeting):
        if board.match is None:
            one, other = (players.get(player) for player in board.players)
            empty = BoardRow(board.number, meeting.table + board.number - 1, one, other, None, "", None)
            rows.append(
                replace(empty, score=pgettext("in place of a score", "Forfeit"), winner=board.result.winner)
                if board.result
                else empty
            )
    return sorted(rows, key=lambda row: (row.decider, row.number))


def read_individuals(t: TournamentState, players: Entrants) -> list[IndividualRow]:
    """List everybody who has a result, board by board. `tournaments/parts/individuals.html` draws them."""
    return [IndividualRow(players[each.player], players[each.team], each) for each in rank_individuals(t)]


def list_squad(t: TournamentState, team: str, players: Entrants) -> list[tuple[Entrant, bool]]:
    """List a team's players in order, each with whether they are its captain."""
    own = t.teams[team]
    return [(players[player], player == own.captain) for player in own.squad]
