"""Putting matches into a round, changing them and taking them out: the steps that `evolve` is made of."""

from collections.abc import Iterable
from typing import Any, TypeVar

from msgspec.structs import replace

from .duplicate import rescored
from .events import Table
from .frozen import FrozenDict
from .matches import Match
from .state import Round, TournamentState
from .team_matches import TeamMatch, seat_boards

M = TypeVar("M", Match, TeamMatch)


def by_table(matches: Iterable[M]) -> FrozenDict[int, M]:
    return FrozenDict(sorted({match.table: match for match in matches}.items()))


def seated(t: TournamentState, its_round: Round, tables: Iterable[Table]) -> Round:
    """Add a match for each table."""
    number = its_round.number
    if not t.plan.team_boards:
        matches = [Match(number, each.number, each.players, each.paper, each.slot) for each in tables]
        return replace(its_round, matches=by_table([*its_round.matches.values(), *matches]))
    meetings = [
        TeamMatch(
            number,
            each.number,
            each.players,
            each.paper,
            each.slot,
            (_line_up(t, each.players[0]), _line_up(t, each.players[1])),
        )
        for each in tables
    ]
    boards = [board for meeting in meetings for board in seat_boards(meeting)]
    return replace(
        its_round,
        matches=by_table([*its_round.matches.values(), *boards]),
        team_matches=by_table([*its_round.team_matches.values(), *meetings]),
    )


def _line_up(t: TournamentState, team: str) -> tuple[str, ...]:
    """Line a team up in its squad's order. Where boards rotate, follow the last round, so that no two meet twice."""
    squad, boards = t.teams[team].squad, t.plan.team_boards
    if not (t.plan.stage.rotates_boards and t.rounds):
        return (*squad, *[""] * boards)[:boards]
    (meeting,) = t.rounds[-1].team_matches.values()
    last = meeting.line_ups[meeting.players.index(team)]
    substitutes = (player for player in squad if player not in last)
    players = [player if player in squad else next(substitutes, "") for player in last]
    moved = t.rounds[0].sheet.seeds.index(team)
    return (*players[moved:], *players[:moved])


def unseated(its_round: Round, tables: Iterable[int]) -> Round:
    """Take out the matches at these tables, and a team match's boards with it."""
    gone = set(tables)
    boards = {
        each
        for table in gone & its_round.team_matches.keys()
        for each in its_round.team_matches[table].tables
    }
    return replace(
        its_round,
        matches=by_table(m for m in its_round.matches.values() if m.table not in gone | boards),
        team_matches=by_table(m for m in its_round.team_matches.values() if m.table not in gone),
    )


def sealed(each: Round) -> Round:
    return replace(each, matches=by_table(replace(match, sealed=True) for match in each.matches.values()))


def with_round(t: TournamentState, changed: Round) -> TournamentState:
    return replace(t, rounds=(*t.rounds[: changed.number - 1], changed, *t.rounds[changed.number :]))


def with_match(t: TournamentState, key: tuple[int, int], **changes: Any) -> TournamentState:
    its_round, table = t.rounds[key[0] - 1], key[1]
    matches = its_round.matches | {table: replace(its_round.matches[table], **changes)}
    return with_round(t, rescored(replace(its_round, matches=matches), t.plan))


def without_forfeit(t: TournamentState, key: tuple[int, int], *, resumes: bool) -> TournamentState:
    is_sealed = t.rounds[key[0] - 1].matches[key[1]].sealed
    return with_match(t, key, forfeit=None, sealed=is_sealed and not resumes)
