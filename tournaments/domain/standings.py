"""A tournament's standings. Pure."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from tournaments import standings
from tournaments.standings import Outcome, Row, System, TieBreak

from .bracket import find_bracket
from .matches import Match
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
    placings = bracket.placings if bracket else ()
    if bracket and not placings and t.ended_early:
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
        cycles=plan.stage.cycles,
        margin_cap=plan.margin_cap,
        withdrawn=_find_leavers(t),
        heavy_defeat=plan.heavy_defeat if t.strict_forfeits else None,
        ended_early=t.ended_early,
    )
    if t.ended_early:  # Those matches will never have a result.
        return [
            replace(row, lines=tuple(x for x in row.lines if x.outcome is not Outcome.PENDING))
            for row in rows
        ]
    return list(rows)


def rank_for_pairing(t: TournamentState) -> list[Row]:
    """The table, with those who forfeited first among equal points. Left at the bottom, they would gain the bye."""

    def has_forfeited(row: Row) -> bool:
        return any(line.outcome is Outcome.FORFEIT_LOSS for line in row.lines)

    return sorted(rank_table(t), key=lambda row: (-row.points, not has_forfeited(row)))


def find_struck_out(t: TournamentState) -> list[str]:
    """Those who left a round robin so early that their results count for nobody."""
    if t.plan.system is System.SWISS or not _find_leavers(t):
        return []
    ranked = {row.player for row in rank_table(t, ())}
    return [player for player in _contestants(t) if player not in ranked]


def _find_leavers(t: TournamentState) -> set[str]:
    """Those who chose to stop playing. An erasure is not such a choice, and changes nobody's results."""
    if not (rounds := t.table_rounds):
        return set()
    leavers = {player for player in t.withdrawn if not t.entries[player].erased}
    if t.plan.format == "swiss" and len(rounds) >= t.plan.rounds and not t.plan.imported:
        # Asking to miss the last round is leaving by another name.
        leavers.update(player for player, why in rounds[-1].sheet.sit_outs.items() if why == "absent")
    return leavers


def _contestants(t: TournamentState) -> list[str]:
    """By seed. Somebody who left before being paired was never in it."""
    players = {player for each in t.rounds for player in (*each.sheet.players, *each.sheet.seeds)}
    if not t.rounds or (t.plan.system is System.SWISS and not t.plan.is_knockout):
        players |= {entry.player for entry in t.field if not entry.seating.spare}
    return sorted(
        (player for player in t.entries if player in players), key=lambda each: t.entries[each].seed
    )


def _results(t: TournamentState) -> Iterator[standings.Result]:
    for each in t.table_rounds:
        for match in each.matches.values():
            result, who = t.result_of(match), (each.number, *match.players)
            if result is None:
                yield standings.Pending(*who)
            elif result.played:
                owed = _find_points_owed(t, match)
                scores = (result.scores[0] + owed[0], result.scores[1] + owed[1])
                yield standings.Played(*who, t.winner_of(match), scores, result.values, any(owed))
            else:
                yield standings.Forfeit(*who, t.winner_of(match))
        for table in each.sheet.tables:
            if table.number not in each.matches:  # The event ended first, so its players were not absent.
                yield standings.Pending(each.number, *table.players)
        for player, why in each.sheet.sit_outs.items():
            if why != "rest":
                yield standings.Unpaired(each.number, player, _SIT_OUTS[why])


def _find_points_owed(t: TournamentState, match: Match) -> list[int]:
    """What each seat lacks of a full win in the games that the other gave up.

    Without it, resigning at 0–0 would cost no margin, and would pay as a forfeit once did.
    """
    owed = [0, 0]
    for game in match.counted if t.strict_forfeits and match.lead is None else ():
        if game.ending in ("resigned", "time") and game.winner is not None:
            won, lost = game.totals[game.winner], game.totals[1 - game.winner]
            owed[game.winner] += max(t.plan.winning_total, lost + 1, won) - won
    return owed


def _rank_by_wins(t: TournamentState) -> list[Row]:
    wins = Counter(t.winner_of(match) for match in t.matches)
    order = sorted(_contestants(t), key=lambda player: -wins[player])
    counts = [wins[player] for player in order]
    return [
        Row(1 + counts.index(wins[player]), player, wins[player] * t.plan.scheme.win, (), {})
        for player in order
    ]
