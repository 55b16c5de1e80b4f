"""The next round: whether there is one, and its sheet as the stage pairs it."""

from collections.abc import Collection

from piquet_site.core.translatable import Translatable
from tournaments import pairing
from tournaments.formats.stage import Draw
from tournaments.pairing import Fault, Pair

from .duplicate import LEAST_TABLES
from .events import Sheet, SitOut, Table
from .plan import Plan
from .playoff import find_qualifiers
from .stages import StageView, as_pairing, find_next_index, find_next_stage
from .state import TournamentState


def count_planned_rounds(plan: Plan, players: int) -> int:
    """Count the rounds of every stage, for a field of this size."""
    return sum(
        stage.count_rounds(size) for stage, size in zip(plan.stages, (players, plan.playoff), strict=False)
    )


def count_table_rounds(t: TournamentState) -> int:
    """Count the rounds before any bracket."""
    return 0 if t.plan.stage.is_bracket else t.plan.stage.count_own_rounds(StageView(t))


def count_rounds(t: TournamentState) -> int:
    """Count all the rounds, as far as can be told now. One that may not be needed counts once it is."""
    if not t.plan.has_rounds:
        return 0
    first, *later = t.plan.stages
    planned = first.count_own_rounds(StageView(t)) + sum(each.count_rounds(t.plan.playoff) for each in later)
    return len(t.rounds) if t.finished_at else max(planned, len(t.rounds) + has_more_rounds(t))


def has_more_rounds(t: TournamentState) -> bool:
    return find_next_stage(t) is not None


def allows_swaps(t: TournamentState) -> bool:
    """Say whether the desk may change who meets whom in the next round."""
    stage = find_next_stage(t)
    return stage is not None and stage.allows_swaps


def least_players(t: TournamentState) -> int:
    """Count those needed for the next round. Once begun, a duplicate tournament goes on with whoever stays."""
    return 2 * LEAST_TABLES if t.plan.duplicate and not t.rounds else 2


def has_enough_players(t: TournamentState) -> bool:
    view = _view_next_stage(t)
    return len(view.stage.list_players(view)) >= least_players(t) and not find_field_problem(t)


def find_field_problem(t: TournamentState) -> Translatable | None:
    """Say why the format cannot begin with those who are here, if it cannot."""
    return None if t.rounds else t.plan.stage.check_start(StageView(t))


def list_available(t: TournamentState) -> list[str]:
    """List those who are here for the next round, and have not asked to miss it."""
    return StageView(t).available


def draw_round(t: TournamentState, *, bye: str = "") -> Sheet:
    """Pair the next round. Where swaps are allowed, `bye` gives the bye to that player."""
    view = _view_next_stage(t, bye)
    drawn = view.stage.pair(view)
    sit_outs: dict[str, SitOut] = dict.fromkeys([bye] if bye else drawn.byes, "bye")
    sit_outs.update(dict.fromkeys(drawn.resting, "rest"))
    seeds = () if view.published or view.stage.allows_late_entry else tuple(view.seeds)
    return Sheet(
        len(t.rounds) + 1,
        number_tables(t, drawn),
        sit_outs | view.requested_byes,
        seeds,
        view.groups if seeds else (),
    )


def still_fits(t: TournamentState, sheet: Sheet) -> bool:
    """Say whether a draft names the players that a fresh one would, however they have been moved about."""
    if not (has_more_rounds(t) and has_enough_players(t)):
        return False
    if allows_swaps(t):
        view = _view_next_stage(t)
        asked = {player: why for player, why in sheet.sit_outs.items() if why not in ("bye", "rest")}
        paired = sheet.players - asked.keys()
        return not sheet.seeds and (paired, asked) == (set(view.available), view.requested_byes)
    fresh = draw_round(t)
    return (_meetings(sheet), sheet.seeds, sheet.groups) == (_meetings(fresh), fresh.seeds, fresh.groups)


def find_faults(t: TournamentState, sheet: Sheet) -> tuple[Fault, ...]:
    """Find rematches, second byes and pairs not kept apart, in a round whose players can be swapped."""
    if not t.plan.stage.allows_swaps or any(table.slot for table in sheet.tables):
        return ()
    return pairing.find_faults(as_pairing(sheet), StageView(t).history[: sheet.round - 1], t.apart)


def is_on_paper(t: TournamentState, pair: Pair) -> bool:
    return not all(map(t.plays_online, pair))


def _view_next_stage(t: TournamentState, bye: str = "") -> StageView:
    index = find_next_index(t)
    return StageView(t, index, find_qualifiers(t) if index and not t.bracket_seeds else (), bye)


def number_tables(t: TournamentState, drawn: Draw, taken: Collection[int] = ()) -> tuple[Table, ...]:
    """Give each pair a table: its own if a player has a fixed one, else the lowest that is free."""
    fixed: dict[int, Pair] = {}
    for pair in drawn.pairs:
        wanted = (t.entries[player].seating.table for player in pair)
        if number := next((number for number in wanted if number and number not in {*fixed, *taken}), None):
            fixed[number] = pair
    numbers = {pair: number for number, pair in fixed.items()}
    free = (number for number in t.plan.count_tables() if number not in fixed and number not in taken)
    tables = [
        Table(numbers.get(pair) or next(free), pair, is_on_paper(t, pair), slot)
        for pair, slot in zip(drawn.pairs, drawn.slots or [""] * len(drawn.pairs), strict=True)
    ]
    return tuple(sorted(tables, key=lambda table: table.number))


def _meetings(sheet: Sheet) -> set[tuple[str, frozenset[str]]]:
    return {(table.slot, frozenset(table.players)) for table in sheet.tables}
