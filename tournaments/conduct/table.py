"""A tournament's standings. Pure."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from tournaments import standings
from tournaments.standings import Row, System, TieBreak

from .bracket import find_bracket
from .state import TournamentState

_SIT_OUTS = {
    "bye": standings.SitOut.BYE,
    "half-bye": standings.SitOut.HALF_BYE,
    "absent": standings.SitOut.ABSENT,
}


def find_standings(t: TournamentState, tie_breaks: Sequence[TieBreak] | None = None) -> list[Row]:
    """Everyone's place: by the bracket once it is finished, and for the rest by the table."""
    rows = _rank_by_wins(t) if t.plan.is_knockout else rank_table(t, tie_breaks)
    bracket = find_bracket(t)
    if not (bracket and bracket.placings):
        return rows
    by_player = {row.player: row for row in rows}
    placed = [
        replace(by_player.pop(player), rank=rank) for rank, player in bracket.placings if player in by_player
    ]
    ranks = [row.rank for row in by_player.values()]
    return placed + [replace(row, rank=len(placed) + 1 + ranks.index(row.rank)) for row in by_player.values()]


def rank_table(t: TournamentState, tie_breaks: Sequence[TieBreak] | None = None) -> list[Row]:
    """The Swiss or the round robin alone, by the tournament's own tie-breaks unless others are given."""
    plan = t.plan
    rows = standings.rank_players(
        _contestants(t),
        _results(t),
        plan.tie_breaks if tie_breaks is None else tie_breaks,
        scheme=plan.scheme,
        system=plan.system,
        margin_cap=plan.margin_cap,
        withdrawn=t.withdrawn if t.rounds else (),
    )
    return list(rows)


def _contestants(t: TournamentState) -> list[str]:
    """By seed. Somebody who left before being paired was never in it."""
    players = {player for each in t.rounds for player in (*each.sheet.players, *each.sheet.seeds)}
    if not t.rounds or (t.plan.system is System.SWISS and not t.plan.is_knockout):
        players |= {entry.player for entry in t.field if not entry.seating.spare}
    return sorted(
        (player for player in t.entries if player in players), key=lambda each: -t.entries[each].rating
    )


def _results(t: TournamentState) -> Iterator[standings.Result]:
    for each in t.table_rounds:
        for match in each.matches.values():
            result, who = t.result_of(match), (each.number, *match.players)
            if result is None:
                yield standings.Pending(*who)
            elif result.played:
                yield standings.Played(*who, t.winner_of(match), result.scores, result.values)
            else:
                yield standings.Forfeit(*who, t.winner_of(match))
        for player, why in each.sheet.sit_outs.items():
            if why != "rest":
                yield standings.Unpaired(each.number, player, _SIT_OUTS[why])


def _rank_by_wins(t: TournamentState) -> list[Row]:
    wins = Counter(t.winner_of(match) for match in t.matches)
    order = sorted(_contestants(t), key=lambda player: -wins[player])
    counts = [wins[player] for player in order]
    return [
        Row(1 + counts.index(wins[player]), player, wins[player] * t.plan.scheme.win, (), {})
        for player in order
    ]
