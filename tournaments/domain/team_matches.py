"""A match between two teams, and the result that its boards add up to."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass

from msgspec.structs import replace

from games.eventlog.events import Value

from .matches import Match, MatchResult, find_result, score_for_tie_breaks
from .plan import Plan
from .team_events import TeamForfeited

Both = tuple[int, int]


class TeamMatch(Value, frozen=True, gc=False):
    """`players` are the teams, and `table` that of board 1. Each board is a `Match` of the same round."""

    round: int
    table: int
    players: tuple[str, str]
    paper: bool
    slot: str
    #: Each side's player on each board, or "" for nobody.
    line_ups: tuple[tuple[str, ...], tuple[str, ...]]
    forfeit: TeamForfeited | None = None
    #: The tables that had no result when it was forfeited, and so were forfeited with it.
    given_up: tuple[int, ...] = ()
    decider_table: int | None = None

    @property
    def key(self) -> tuple[int, int]:
        return self.round, self.table

    @property
    def tables(self) -> list[int]:
        boards = range(self.table, self.table + len(self.line_ups[0]))
        return [*boards, self.decider_table] if self.decider_table else list(boards)


@dataclass(frozen=True)
class Board:
    """One board, with everything in the order of the teams. An empty one has no `match`, and is forfeited."""

    number: int
    players: tuple[str, str]
    match: Match | None
    #: None while it is being played, or if the tournament ended first.
    result: MatchResult | None

    @property
    def points(self) -> Both | None:
        """In hundredths."""
        if self.result is None:
            return None
        if self.result.winner is None:
            return (50, 50) if self.result.played else (0, 0)
        return (0, 100) if self.result.winner else (100, 0)


def seat_boards(meeting: TeamMatch) -> list[Match]:
    """The first team deals first on the odd boards."""
    return [
        Match(
            meeting.round,
            meeting.table + board - 1,
            (first, second) if board % 2 else (second, first),
            meeting.paper,
            meeting.slot,
            board=board,
        )
        for board, (first, second) in enumerate(zip(*meeting.line_ups, strict=True), 1)
        if first and second
    ]


def seat_decider(meeting: TeamMatch, table: int, squads: Collection[str]) -> Match:
    """Seat each side's top player who is still in the `squads`, if it has one. The other of them deals first."""
    first, second = (
        max(filter(None, line_up), key=lambda player: player in squads) for line_up in meeting.line_ups
    )
    return Match(meeting.round, table, (second, first), meeting.paper, meeting.slot, board=1, decider=True)


def list_boards(meeting: TeamMatch, matches: Mapping[int, Match], plan: Plan) -> list[Board]:
    """List the boards without any decider. `matches` are the round's, by table."""
    boards = []
    for number, players in enumerate(zip(*meeting.line_ups, strict=True), 1):
        match = matches.get(meeting.table + number - 1)
        if not all(players):
            result: MatchResult | None = MatchResult(False, int(not players[0]) if any(players) else None)
        elif (result := find_result(match, plan) if match else None) and match:
            result = score_for_tie_breaks(match, plan, result)
            result = _turn(result) if match.is_turned else result
        boards.append(Board(number, players, match, result))
    return boards


def add_boards(meeting: TeamMatch, matches: Mapping[int, Match], plan: Plan) -> MatchResult | None:
    """Add up the boards, leaving out any decider. None while one of them is being played."""
    if meeting.forfeit:
        return _give_every_board(meeting.forfeit.winner, plan)
    boards = list_boards(meeting, matches, plan)
    if any(board.match and not board.result for board in boards):
        return None
    results = [board.result for board in boards if board.result]
    points = _add(board.points for board in boards if board.points)
    winner = _find_leader(points)
    if not (all(points) or any(result.played for result in results)):
        return _give_every_board(winner, plan)
    # A forfeited board costs at least what the match's worst defeat did.
    worst = max(plan.heavy_defeat, *(abs(result.scores[0] - result.scores[1]) for result in results))
    missed = [result.winner for result in results if not result.played]
    return MatchResult(
        True,
        winner,
        wins=_add(result.wins for result in results),
        scores=_add([*(each.scores for each in results), (worst * missed.count(0), worst * missed.count(1))]),
        values=_add(result.values for result in results),
        boards=points,
        boards_forfeited=(len(missed) - missed.count(0), len(missed) - missed.count(1)),
        cut_short=any(result.cut_short for result in results),
        lacks_totals=any(result.lacks_totals for result in results),
    )


def find_team_result(meeting: TeamMatch, matches: Mapping[int, Match], plan: Plan) -> MatchResult | None:
    """Give the match to the side with more board points. In a bracket: then to the margin, then to a decider."""
    result = add_boards(meeting, matches, plan)
    if result is None or result.winner is not None or not (result.played and meeting.slot):
        return result
    if (winner := _lead_on_margin(result)) is not None:
        return replace(result, winner=winner)
    decider = matches.get(meeting.decider_table or 0)
    if decider is None or (decided := find_result(decider, plan)) is None:
        return None
    return MatchResult(False, None) if decided.winner is None else replace(result, winner=1 - decided.winner)


def needs_decider(meeting: TeamMatch, matches: Mapping[int, Match], plan: Plan) -> bool:
    result = add_boards(meeting, matches, plan) if meeting.slot else None
    return bool(result and result.played and result.winner is None and _lead_on_margin(result) is None)


def _lead_on_margin(result: MatchResult) -> int | None:
    """The side that forfeited more boards cannot win on margin, and a margin that is not known decides nothing."""
    fewer = _find_leader(result.boards_forfeited[::-1])
    return fewer if fewer is not None or result.lacks_totals else _find_leader(result.scores)


def _give_every_board(winner: int | None, plan: Plan) -> MatchResult:
    every = 100 * plan.team_boards
    return MatchResult(False, winner, boards=(every * (winner == 0), every * (winner == 1)))


def _find_leader(figures: Both) -> int | None:
    return None if figures[0] == figures[1] else int(figures[0] < figures[1])


def _add(pairs: Iterable[Sequence[int]]) -> Both:
    listed = list(pairs)
    return sum(pair[0] for pair in listed), sum(pair[1] for pair in listed)


def _turn(result: MatchResult) -> MatchResult:
    winner = None if result.winner is None else 1 - result.winner
    return replace(
        result, winner=winner, wins=result.wins[::-1], scores=result.scores[::-1], values=result.values[::-1]
    )
