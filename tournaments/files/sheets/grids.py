"""An all-play-all grid: a row and a column for each player."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from decimal import Decimal
from itertools import combinations

from piquet_site.core.translatable import gettext_noop
from tournaments.pairing import schedule_round_robin

from .cells import is_blank, simplify
from .crosstables import DISAGREE, UNREADABLE, Account, join_accounts, read_players
from .problems import SheetError, collecting, refuse
from .result_layouts import ResultLayout, find_opponent
from .result_rows import (
    PAIR,
    WINS,
    ResultRow,
    SheetResults,
    find_outcome,
    is_bye,
    parse_score,
)
from .tables import Row, Table

MAX_GRID = 100


def read_grid(table: Table, layout: ResultLayout) -> SheetResults:
    found = SheetResults()
    players = read_players(table, layout, found)
    if len(players) > MAX_GRID:
        raise refuse(gettext_noop("A grid has at most %(limit)s players."), limit=MAX_GRID)
    header, names = table.find_row(layout.header), [name for _row, name in players]
    against = layout.find_all("opponent")
    filled = [row for row, _name in players if any(map(row.get, against))]
    if len(filled) > len(against) + 1:  # Half a grid may lack one column.
        message = gettext_noop(
            "The grid has results for %(rows)s players, and columns for %(columns)s. "
            "Put each grid on a sheet of its own."
        )
        raise refuse(message, rows=len(filled), columns=len(against))
    headed = [find_opponent(header.get(column), names) if header else None for column in against]
    # Under headings that name nobody, the columns follow the rows.
    places = range(len(against)) if None in headed or len(set(headed)) < len(headed) else headed
    cells: dict[tuple[int, int | None], list[Account]] = {}
    for place, (row, _name) in enumerate(players):
        for opponent, column in zip(places, against, strict=True):
            if opponent != place:
                with collecting(found.problems, row.number):
                    cells[place, opponent] = list(_read_grid_cell(row.get(column)))
    pairs = [
        (a, b, cells.get((a, b), []), cells.get((b, a), [])) for a, b in combinations(range(len(players)), 2)
    ]
    # Where the two halves are not mirrors of each other, they are the first and the return games.
    mirrored = Counter(
        here[0].own == there[0].other
        for *_, here, there in pairs
        if here and there and here[0].other is not None
    )
    ones_draw = any((line.own or 0) > 1 for lines in cells.values() for line in lines)
    rounds, length = _schedule(len(players))
    for a, b, here, there in pairs:
        with collecting(found.problems, players[a][0].number):
            games = _pair_up(
                players[a], players[b], here, there, mirrored[True] >= mirrored[False], ones_draw
            )
            for cycle, game in enumerate(games):
                if not (is_bye(game.first) or is_bye(game.second)):
                    found.rows.append(replace(game, round=cycle * length + rounds[frozenset((a, b))]))
    used = {number: n for n, number in enumerate(sorted({row.round for row in found.rows}), 1)}
    found.rows = [replace(row, round=used[row.round]) for row in found.rows]
    return found


def _read_grid_cell(cell: str) -> Iterator[Account]:
    """Read one game or several: “104–61”, a player's own points, or “1 ½”."""
    if cell not in ("+", "-", "=") and (is_blank(cell) or not simplify(cell).strip("x")):
        return
    text = cell.lower().removeprefix("'")
    if text in ("+", "-"):
        yield Account(0, came=text == "+")
        return
    if (word := find_outcome(cell)) in WINS:
        yield Account(0, Decimal((1, 0, 0.5)[list(WINS).index(word)]))
        return
    for part in re.sub(r" ?([-–—:]) ?", r"\1", re.sub(r", | / |;", " ", text)).split():
        try:
            pair = PAIR.fullmatch(part)
            yield (
                Account(0, parse_score(pair[1]), parse_score(pair[2]))
                if pair
                else Account(0, parse_score(part))
            )
        except SheetError as error:
            raise refuse(UNREADABLE, value=cell) from error


def _pair_up(
    one: tuple[Row, str],
    other: tuple[Row, str],
    here: Sequence[Account],
    there: Sequence[Account],
    are_mirrors: bool,
    ones_draw: bool,
) -> Iterator[ResultRow]:
    # A dash is a forfeit only opposite a plus; otherwise the game was not played.
    if not any(line.came for line in (*here, *there)):
        here, there = ([line for line in lines if line.came is None] for lines in (here, there))
    if here and there and (are_mirrors or here[0].other is None):
        if len(here) != len(there):
            raise refuse(DISAGREE, name=other[1], other=other[0].number)
        yield from (
            join_accounts(one, other, *lines, ones_draw=ones_draw) for lines in zip(here, there, strict=True)
        )
        return
    for first, second, lines in ((one, other, here), (other, one, there)):
        for line in lines:
            yield join_accounts(first, second, line, _imagine_answer(line))


def _imagine_answer(line: Account) -> Account:
    """Give the other player's account, for a grid in which only one half is filled."""
    if line.came is not None:
        return Account(0, came=not line.came)
    if line.other is None and line.own is not None and line.own <= 1:
        return Account(0, 1 - line.own)
    return Account(0, line.other, line.own)


def _schedule(players: int) -> tuple[dict[frozenset[int], int], int]:
    """Give each pair the round that it has in the usual tables, and count those rounds."""
    rounds = schedule_round_robin([str(n) for n in range(max(players, 2))])
    return {frozenset(map(int, pair)): n for n, each in enumerate(rounds, 1) for pair in each.pairs}, len(
        rounds
    )
