"""Swapping players in a round, whether a draft or published."""

from collections.abc import Collection

from msgspec.structs import replace

from .draw import allows_swaps, is_on_paper, list_available
from .events import Sheet, Table
from .stages import view_current_stage
from .state import TournamentState


def is_open_to_swaps(t: TournamentState) -> bool:
    """Say whether players can still be swapped in the draft or, with no draft, in the last round."""
    if t.draft:
        return allows_swaps(t)
    if t.status != "running" or t.ended_early or not view_current_stage(t).stage.allows_swaps:
        return False
    last = t.rounds[-1]
    return not (last.time_called or last.boards_seed)


def list_swappable(t: TournamentState) -> set[str]:
    """List those who are here or, in a published round, have a seat."""
    if t.draft:
        return set(list_available(t))
    seated = {player for table in t.rounds[-1].sheet.tables for player in table.players}
    return seated | {entry.player for entry in t.field}


def list_unseated(t: TournamentState) -> list[str]:
    """List latecomers who could still be given a place in the round being played."""
    if t.draft or not (is_open_to_swaps(t) and t.unfinished):
        return []
    placed = t.rounds[-1].sheet.players
    return [entry.player for entry in t.field if entry.player not in placed and not entry.seating.spare]


def swap(t: TournamentState, sheet: Sheet, first: str, second: str) -> Sheet:
    """Exchange two players' places. A player with no place counts as sitting opposite the bye."""
    seated = {player for table in sheet.tables for player in table.players}
    byes = [player for player, why in sheet.sit_outs.items() if why == "bye"]
    other = {first: second, second: first}
    tables = [
        _seat(t, table.number, *(other.get(player, player) for player in table.players))
        if other.keys() & table.players
        else table
        for table in sheet.tables
    ]
    sit_outs = {player: why for player, why in sheet.sit_outs.items() if player not in other}
    unseated = [player for player in other if other[player] not in seated and player not in t.withdrawn]
    if unseated and not other.keys() & byes:
        unseated += [player for player in byes if player not in t.withdrawn]
    if len(unseated) == 1:
        sit_outs[unseated[0]] = "bye"
    elif unseated:
        taken = {table.number for table in tables}
        tables.append(_seat(t, next(n for n in t.plan.count_tables() if n not in taken), *unseated[:2]))
        sit_outs.pop(unseated[1], None)
    changed = replace(sheet, tables=tuple(tables), sit_outs=sit_outs)
    # In a published round the other tables have sat down.
    staying = [table.number for table in tables if table in sheet.tables and sheet.round <= len(t.rounds)]
    return at_fixed_tables(t, changed, staying)


def at_fixed_tables(t: TournamentState, sheet: Sheet, staying: Collection[int] = ()) -> Sheet:
    """Move each match with a player who is always at one table there, in exchange for the match that had it."""
    tables = {table.number: table for table in sheet.tables}

    def fixed_at(table: Table) -> list[int]:
        return [number for player in table.players if (number := t.entries[player].seating.table)]

    for table in sheet.tables:
        here = next(number for number, each in tables.items() if each is table)
        if here in staying or here in fixed_at(table):
            continue
        for wanted in fixed_at(table):
            holder = tables.get(wanted)
            if wanted not in staying and not (holder and wanted in fixed_at(holder)):
                tables[wanted] = tables.pop(here)
                if holder:
                    tables[here] = holder
                break
    return replace(sheet, tables=tuple(replace(tables[number], number=number) for number in sorted(tables)))


def _seat(t: TournamentState, number: int, *players: str) -> Table:
    pair = (players[0], players[1])
    return Table(number, pair, is_on_paper(t, pair))
