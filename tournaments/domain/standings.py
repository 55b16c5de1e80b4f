"""A tournament's standings."""

from dataclasses import replace

from tournaments.standings import Outcome, Row, TieBreak

from .bracket import find_bracket
from .frozen import cached_per_state
from .stages import StageView
from .state import TournamentState


@cached_per_state
def find_standings(t: TournamentState, tie_breaks: tuple[TieBreak, ...] | None = None) -> list[Row]:
    """Place everyone: by the bracket, and the rest by the first stage, each in their group.

    A playoff places nobody until it is over. A plain knockout has no table, so it is placed as it stands.
    """
    rows = rank_table(t, tie_breaks)
    bracket = find_bracket(t)
    placings = bracket.placings if bracket else ()
    if bracket and not placings and (t.ended_early or not t.plan.playoff):
        table = {row.player: row.rank for row in rows} if t.plan.playoff else {}
        placings = bracket.place_as_it_stands(
            {each: table.get(each, 0) for each in t.bracket_seeds}, t.withdrawn
        )
    if not placings:
        return rows
    if t.strict_forfeits and bracket and bracket.placings and placings[0][0] > 1:
        # Nobody won it. That moves nobody else down: the winner of the match for third place is third.
        placings = tuple((max(2, rank - 1), player) for rank, player in placings)
    by_player = {row.player: row for row in rows}
    placed = [replace(by_player.pop(player), rank=rank) for rank, player in placings if player in by_player]
    rest = sorted(by_player.values(), key=lambda row: row.rank)  # Those level in their groups share a place.
    ranks = [row.rank for row in rest]
    return placed + [replace(row, rank=len(placed) + 1 + ranks.index(row.rank)) for row in rest]


@cached_per_state
def rank_table(t: TournamentState, tie_breaks: tuple[TieBreak, ...] | None = None) -> list[Row]:
    """Rank the first stage alone, by the tournament's own tie-breaks unless others are given."""
    view = StageView(t)
    rows = view.stage.rank(view, view.stage.tie_breaks if tie_breaks is None else tie_breaks)
    if t.ended_early:  # Those matches will never have a result.
        return [
            replace(row, lines=tuple(x for x in row.lines if x.outcome is not Outcome.PENDING))
            for row in rows
        ]
    return list(rows)


@cached_per_state
def find_struck_out(t: TournamentState) -> list[str]:
    """Find those who left an all-play-all so early that their results count for nobody."""
    view = StageView(t)
    if not (view.stage.cycles and view.leavers):
        return []
    ranked = {row.player for row in rank_table(t, ())}
    return [player for player in view.contestants if player not in ranked]
