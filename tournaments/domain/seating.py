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
    """Add a match for each table. Teams line up in the order of their squads."""
    number = its_round.number
    if not t.plan.team_boards:
        matches = [Match(number, each.number, each.players, each.paper, each.slot) for each in tables]
        return replace(its_round, matches=by_table([*its_round.matches.values(), *matches]))
    seeds = (t.rounds[0] if t.rounds else its_round).sheet.seeds

    def line_up(team: str) -> tuple[str, ...]:
        players = (*t.teams[team].squad, *[""] * t.plan.team_boards)[: t.plan.team_boards]
        return tuple(t.plan.stage.order_boards(players, number, seeds.index(team) if team in seeds else 0))

    meetings = [
        TeamMatch(
            number,
            each.number,
            each.players,
            each.paper,
            each.slot,
            (line_up(each.players[0]), line_up(each.players[1])),
        )
        for each in tables
    ]
    boards = [board for meeting in meetings for board in seat_boards(meeting)]
    return replace(
        its_round,
        matches=by_table([*its_round.matches.values(), *boards]),
        team_matches=by_table([*its_round.team_matches.values(), *meetings]),
    )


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
