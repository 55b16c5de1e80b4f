"""Making the next round's sheet, in whatever format. Pure."""

import itertools
from collections.abc import Iterable, Sequence

from tournaments import pairing
from tournaments.pairing import Fault, Pair, Pairing

from .bracket import find_bracket, resolve
from .duplicate import LEAST_TABLES
from .events import Sheet, SitOut, Table
from .plan import Plan
from .playoff import find_qualifiers
from .standings import rank_for_pairing
from .state import TournamentState


def count_all_play_all(players: int) -> int:
    return max(players - 1 + players % 2, 1)


def count_knockout_rounds(players: int) -> int:
    return max(players - 1, 0).bit_length()


def count_planned_rounds(plan: Plan, players: int) -> int:
    """For a field of this size. A double knockout's reset final is left out."""
    depth = count_knockout_rounds(players if plan.is_knockout else plan.playoff)
    return _count_table_rounds(plan, players) + (2 * depth if plan.format == "double-knockout" else depth)


def count_table_rounds(t: TournamentState) -> int:
    """How many rounds the Swiss or the round robin has."""
    return _count_table_rounds(t.plan, len(_first_seeds(t)))


def _count_table_rounds(plan: Plan, players: int) -> int:
    if plan.format == "swiss" or plan.imported:
        return plan.rounds
    if plan.is_knockout:
        return 0
    return count_all_play_all(players) * (2 if plan.format == "double-round-robin" else 1)


def count_rounds(t: TournamentState) -> int:
    """As far as can be told now. A double knockout's reset final counts only once it is needed."""
    planned = count_planned_rounds(t.plan, len(_first_seeds(t)))
    return len(t.rounds) if t.finished_at else max(planned, len(t.rounds) + has_more_rounds(t))


def has_more_rounds(t: TournamentState) -> bool:
    if t.ended_early:
        return False
    if bracket := find_bracket(t):
        published = {match.slot for match in t.matches}
        return any(_is_to_come(state) and state.slot.id not in published for state in bracket.slots)
    return len(t.rounds) < count_table_rounds(t) or t.plan.is_knockout or t.plan.playoff > 0


def _is_to_come(state: pairing.SlotState) -> bool:
    waiting = (
        state.status is pairing.Status.WAITING and state.slot.label.stage is not pairing.SlotKind.RESET_FINAL
    )
    return waiting or state.status is pairing.Status.READY


def is_swiss_round(t: TournamentState) -> bool:
    """Whether the next round is paired freely, rather than laid down by a schedule or a bracket."""
    return t.plan.format == "swiss" and len(t.rounds) < t.plan.rounds


def least_players(t: TournamentState) -> int:
    """For the next round. Once it has begun, a duplicate tournament goes on with whoever stays."""
    return 2 * LEAST_TABLES if t.plan.duplicate and not t.rounds else 2


def has_enough_players(t: TournamentState) -> bool:
    if is_swiss_round(t):
        return len(swiss_field(t)) >= least_players(t)
    if not t.rounds:
        return len(_first_seeds(t)) >= least_players(t)
    return (
        len(t.rounds) < count_table_rounds(t) or find_bracket(t) is not None or len(find_qualifiers(t)) >= 2
    )


def draw_round(t: TournamentState, *, bye: str | None = None) -> Sheet:
    """In a Swiss, `bye` gives the bye to that player and pairs the others."""
    if is_swiss_round(t):
        return _draw_swiss(t, bye)
    if len(t.rounds) < count_table_rounds(t):
        seeds = _first_seeds(t)
        due = pairing.schedule_round_robin(seeds, double=t.plan.format == "double-round-robin")[len(t.rounds)]
        return _lay_out(t, due.pairs, dict.fromkeys(due.byes, "rest"), seeds=() if t.rounds else seeds)
    return _draw_bracket(t)


def swiss_field(t: TournamentState) -> list[str]:
    """Who is to be paired in the next round."""
    return _evened(t, (entry.player for entry in t.field if len(t.rounds) + 1 not in entry.byes))


def requested_byes(t: TournamentState) -> dict[str, SitOut]:
    return {entry.player: why for entry in t.field if (why := entry.byes.get(len(t.rounds) + 1))}


def still_fits(t: TournamentState, sheet: Sheet) -> bool:
    """Whether a draft names the players that a fresh one would, however they have been moved about."""
    if not (has_more_rounds(t) and has_enough_players(t)):
        return False
    if is_swiss_round(t):
        asked = {player: why for player, why in sheet.sit_outs.items() if why != "bye"}
        paired = sheet.players - asked.keys()
        return not sheet.seeds and (paired, asked) == (set(swiss_field(t)), requested_byes(t))
    fresh = draw_round(t)
    return (_meetings(sheet), sheet.seeds) == (_meetings(fresh), fresh.seeds)


def find_faults(t: TournamentState, sheet: Sheet) -> tuple[Fault, ...]:
    """Rematches, second byes and pairs not kept apart, in a draft or a published round of a Swiss."""
    if t.plan.format != "swiss" or any(table.slot for table in sheet.tables):
        return ()
    return pairing.find_faults(_as_pairing(sheet), _history(t)[: sheet.round - 1], t.apart)


def _draw_swiss(t: TournamentState, bye: str | None) -> Sheet:
    field = set(swiss_field(t)) - {bye}
    rows = [row for row in rank_for_pairing(t) if row.player in field]
    standing = [(row.player, row.points) for row in rows]
    standing += [(player, 0) for player in sorted(field - dict(standing).keys())]  # A spare's first round.
    rounds_after = t.plan.rounds - len(t.rounds) - 1
    unplayed = {row.player: row.unplayed_points for row in rows}
    drawn = pairing.pair_swiss(
        standing, _history(t), rounds_after=rounds_after, apart=sorted(t.apart), unplayed=unplayed
    )
    byes: dict[str, SitOut] = dict.fromkeys([bye] if bye else drawn.byes, "bye")
    return _lay_out(t, drawn.pairs, byes | requested_byes(t))


def _draw_bracket(t: TournamentState) -> Sheet:
    bracket = find_bracket(t)
    seeds = () if bracket else _first_seeds(t) if t.plan.is_knockout else find_qualifiers(t)
    bracket = bracket or resolve(t, seeds)
    earliest = min(state.slot.round for state in bracket.ready)
    # The final is at table 1.
    due = sorted(
        (s for s in bracket.ready if s.slot.round == earliest), key=lambda s: s.slot.winner_place or 0
    )
    pairs = pairing.order_pairs(((s.players[0] or "", s.players[1] or "") for s in due), _history(t))
    resting = [player for player in seeds if not any(player in pair for pair in pairs)]
    return _lay_out(t, pairs, dict.fromkeys(resting, "rest"), seeds=seeds, slots=[s.slot.id for s in due])


def _lay_out(
    t: TournamentState,
    pairs: Sequence[Pair],
    sit_outs: dict[str, SitOut],
    *,
    seeds: tuple[str, ...] = (),
    slots: Sequence[str] = (),
) -> Sheet:
    """Give each pair a table: its own if a player has a fixed one, else the lowest that is free."""
    fixed: dict[int, Pair] = {}
    for pair in pairs:
        wanted = (t.entries[player].seating.table for player in pair)
        if number := next((number for number in wanted if number and number not in fixed), None):
            fixed[number] = pair
    numbers = {pair: number for number, pair in fixed.items()}
    free = (number for number in itertools.count(1) if number not in fixed)
    tables = [
        Table(numbers.get(pair) or next(free), pair, is_on_paper(t, pair), slot)
        for pair, slot in zip(pairs, slots or [""] * len(pairs), strict=True)
    ]
    return Sheet(len(t.rounds) + 1, tuple(sorted(tables, key=lambda table: table.number)), sit_outs, seeds)


def is_on_paper(t: TournamentState, pair: Pair) -> bool:
    if t.plan.venue == "mixed":
        return not all(t.entries[player].seating.online for player in pair)
    return t.plan.venue == "paper"


def _evened(t: TournamentState, players: Iterable[str]) -> list[str]:
    """With a spare player only if that makes the number even."""
    regulars: list[str] = []
    spares: list[str] = []
    for player in players:
        (spares if t.entries[player].seating.spare else regulars).append(player)
    return regulars + spares[: len(regulars) % 2]


def _first_seeds(t: TournamentState) -> tuple[str, ...]:
    return t.rounds[0].sheet.seeds if t.rounds else tuple(_evened(t, (entry.player for entry in t.field)))


def _history(t: TournamentState) -> list[Pairing]:
    return [_as_pairing(each.sheet) for each in t.rounds]


def _as_pairing(sheet: Sheet) -> Pairing:
    byes = tuple(player for player, why in sheet.sit_outs.items() if why == "bye")
    return Pairing(tuple(table.players for table in sheet.tables), byes)


def _meetings(sheet: Sheet) -> set[tuple[str, frozenset[str]]]:
    return {(table.slot, frozenset(table.players)) for table in sheet.tables}
