"""What makes a tournament one of teams, and its table of individuals."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from typing import NamedTuple

from msgspec.structs import replace

from tournaments.standings import Scheme

from .plan import Plan
from .state import TournamentState
from .team_matches import Board, TeamMatch

MATCH_POINTS = Scheme(win=200, draw=100, bye=200, half_bye=100)
MOST_BOARDS, MOST_IN_A_SQUAD = 20, 40


def as_teams(plan: Plan, boards: int) -> Plan:
    """Make a plan's entrants teams of so many boards, who play for the usual match points."""
    return replace(plan, team_boards=boards, scheme=MATCH_POINTS)


def find_team_match(t: TournamentState, round_number: int, team: str) -> TeamMatch | None:
    meetings = t.rounds[round_number - 1].team_matches.values() if 1 <= round_number <= len(t.rounds) else ()
    return next((meeting for meeting in meetings if team in meeting.players), None)


def takes_line_ups(t: TournamentState, meeting: TeamMatch, *, at_desk: bool = False) -> bool:
    """Say whether its boards that have not begun can still be given other players.

    A captain can until the match is decided or time is called. The desk can also reopen one of the last round.
    """
    if t.cancelled or t.ended_early or meeting.forfeit or meeting.decider_table:
        return False
    its_round, is_open = t.rounds[meeting.round - 1], not t.result_of(meeting)
    if at_desk and is_open:
        return True
    return not its_round.time_called and (is_open or (at_desk and its_round is t.rounds[-1]))


@dataclass(frozen=True)
class Individual:
    """`board` is the one that they played most, and `rank` their place on it. `points` are in hundredths.

    Where boards rotate it is 0, and all are ranked together.
    """

    rank: int
    player: str
    team: str
    board: int
    games: int
    points: int
    margin: int


def rank_individuals(t: TournamentState) -> list[Individual]:
    """Rank each board's players by points, then by fewer games, then by margin.

    A forfeit counts as a game, and its loser comes after those who are level. A decider does not count.
    """
    sat: defaultdict[str, list[tuple[Board, int]]] = defaultdict(list)
    for meeting in t.team_matches:
        for board in t.boards_of(meeting):
            for side, player in enumerate(board.players):
                if player and board.result:
                    sat[player].append((board, side))
    records = {
        player: _add_up(boards, by_board=not t.plan.stage.rotates_boards) for player, boards in sat.items()
    }
    order = sorted(records.values(), key=_Record.merit)
    boards = [record.board for record in order]
    return [
        Individual(
            order.index(record) - boards.index(record.board) + 1,
            player,
            t.team_of[player],
            record.board,
            record.games,
            record.points,
            record.margin,
        )
        for player, record in sorted(records.items(), key=lambda each: each[1].merit())
    ]


class _Record(NamedTuple):
    board: int
    points: int
    games: int
    forfeits: int
    margin: int

    def merit(self) -> tuple[int, ...]:
        return self.board, -self.points, self.games, self.forfeits, -self.margin


def _add_up(boards: list[tuple[Board, int]], *, by_board: bool) -> _Record:
    played = Counter(board.number for board, _side in boards)
    results = [(board.result, side) for board, side in boards if board.result]
    return _Record(
        board=min(played, key=lambda number: (-played[number], number)) if by_board else 0,
        points=sum(board.points[side] for board, side in boards if board.points),
        games=len(boards),
        forfeits=sum(not result.played and result.winner != side for result, side in results),
        margin=sum(result.scores[side] - result.scores[1 - side] for result, side in results),
    )
