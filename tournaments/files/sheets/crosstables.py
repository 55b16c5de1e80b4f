"""Sheets with a row for each player: a Swiss crosstable, and an all-play-all grid."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from itertools import combinations

from piquet_site.core.translatable import gettext_noop
from tournaments.pairing import schedule_round_robin

from .cells import is_blank, name_key, simplify
from .entries import parse_rating, read_name
from .game_lists import LEFT_OUT
from .problems import Problem, SheetError, collecting, refuse
from .result_layouts import ResultLayout, find_opponent
from .result_rows import (
    FORFEITS,
    PAIR,
    WINS,
    Outcome,
    ResultRow,
    SheetResults,
    find_outcome,
    is_bye,
    join_scores,
    parse_score,
)
from .tables import Row, Table

MAX_GRID = 100
_UNREADABLE = gettext_noop("“%(value)s” cannot be read as a result.")
_DISAGREE = gettext_noop("The result against %(name)s does not agree with row %(other)s.")
_OPPONENT_FIRST = re.compile(r"(?P<who>\d{1,4}) ?(?:(?P<side>[wbsn]) ?|[ :])(?P<mark>[10½=+-]|0[.,]5|1/2)")
_RESULT_FIRST = re.compile(r"(?P<mark>[-+=wldxf<>]) ?(?P<who>\d{1,4}) ?\(?(?P<side>[wbsn])?\)?")
_OPPONENT = re.compile(r"(?:[wld] )?(?:vs?\.? ?|#)?\(?(?P<who>\d{1,4})\)? ?(?P<side>[wbsn])?:?")
_SHARES = {
    "1": 1.0,
    "w": 1.0,
    "0": 0.0,
    "l": 0.0,
    "½": 0.5,
    "=": 0.5,
    "d": 0.5,
    "0.5": 0.5,
    "0,5": 0.5,
    "1/2": 0.5,
}
_ALONE = {
    Outcome.BYE: ("b", "b---", "-1", "+", "1", "+bye", "0000 - u"),
    Outcome.HALF_BYE: ("h", "h---", "-½", "-0.5", "-=", "½", "=", "0.5"),
    Outcome.ABSENT: ("u", "u---", "-0", "0", "z", "---"),
}


@dataclass(frozen=True)
class _Line:
    """One player's account of one game. `came` is given only for a forfeit."""

    opponent: int
    own: Decimal | None = None
    other: Decimal | None = None
    came: bool | None = None
    #: Which of the two had white, and so is named first.
    side: str = ""


def _read_players(table: Table, layout: ResultLayout, found: SheetResults) -> list[tuple[Row, str]]:
    columns = layout.find_all("name") or [*layout.find_all("first_name"), *layout.find_all("last_name")]
    players, rows = [], dict[str, int]()
    for row in table.list_body(table.find_row(layout.header)):
        name = " ".join(filter(None, map(row.get, columns)))
        if not name or (len(players) > 1 and sum(map(bool, row.cells)) == 1 and len(name.split()) > 3):
            found.notes.append(
                Problem(LEFT_OUT, {"text": " ".join(filter(None, row.cells))[:80]}, row.number)
            )
            continue
        with collecting(found.problems, row.number):
            name = read_name(name)
            if (other := rows.setdefault(name_key(name), row.number)) != row.number:
                raise refuse(gettext_noop("%(name)s is also in row %(other)s."), name=name, other=other)
            if rating := parse_rating(row.get(layout.find("rating"))):
                found.ratings[name] = rating
        players.append((row, name))
    return players


def read_crosstable(table: Table, layout: ResultLayout) -> SheetResults:
    found = SheetResults()
    players = _read_players(table, layout, found)
    numbers = [row.get(layout.find("number")).rstrip(".") for row, _name in players]
    # Shared places cannot name an opponent, and the rows are then counted.
    if len(set(filter(None, numbers))) < len(players):
        numbers = [str(number) for number in range(1, len(players) + 1)]
    index = {
        key.lstrip("0"): n
        for keys in (numbers, (name_key(name) for _, name in players))
        for n, key in enumerate(keys)
    }
    columns = layout.find_all("round")
    # Where the opponent comes first, “-1” is a bye; otherwise it is a loss to number 1.
    opponent_first = any(_OPPONENT_FIRST.fullmatch(row.get(n).lower()) for row, _ in players for n in columns)
    for number, column in enumerate(columns, 1):
        lines: dict[int, _Line] = {}
        for place, (row, name) in enumerate(players):
            own = row.get(column + 1) if column + 1 in layout.find_all("round_score") else ""
            with collecting(found.problems, row.number):
                line = _read_cell(row.get(column), own, index, opponent_first)
                if isinstance(line, _Line) and is_bye(players[line.opponent][1]):
                    line = Outcome.BYE
                if isinstance(line, _Line):
                    lines[place] = line
                elif line and not is_bye(name):
                    found.rows.append(ResultRow(row.number, name, "", line, round=number))
        for place, line in lines.items():
            (row, name), (other_row, other) = players[place], players[line.opponent]
            answer = lines.get(line.opponent)
            with collecting(found.problems, row.number):
                if is_bye(name):
                    continue
                if not answer or answer.opponent != place or line.opponent == place:
                    raise refuse(_DISAGREE, name=other, other=other_row.number)
                if place < line.opponent:
                    game = _join(players[place], players[line.opponent], line, answer)
                    found.rows.append(replace(game, round=number))
    return found


def _read_cell(cell: str, own: str, index: dict[str, int], opponent_first: bool) -> _Line | Outcome | None:
    text = name_key(cell).removeprefix("'")
    if is_blank(text):
        return None
    if not is_blank(own) and text in index:
        return _Line(index[text], parse_score(own))
    if found := _OPPONENT_FIRST.fullmatch(text) or (
        not (opponent_first and text[0] == "-") and _RESULT_FIRST.fullmatch(text)
    ):
        mark = (
            found["mark"]
            if found.re is _OPPONENT_FIRST
            else {"+": "1", "-": "0"}.get(found["mark"], found["mark"])
        )
        share = None if mark not in _SHARES else Decimal(_SHARES[mark])
        points = parse_score(own) if share is not None and not is_blank(own) else share
        line = _Line(0, points, came=mark in "+x>" if share is None else None)
    elif (pair := PAIR.search(text)) and (
        found := _OPPONENT.fullmatch(text.replace(pair[0], "").strip(" (),"))
    ):
        line = _Line(0, parse_score(pair[1]), parse_score(pair[2]))
    elif (alone := next((outcome for outcome, marks in _ALONE.items() if text in marks), None)) or (
        alone := find_outcome(cell)
    ) in _ALONE:
        return alone
    else:
        raise refuse(_UNREADABLE, value=cell)
    if (opponent := index.get(found["who"].lstrip("0"))) is None:
        raise refuse(gettext_noop("“%(value)s” names a player whom the table does not have."), value=cell)
    return replace(line, opponent=opponent, side=found["side"] or "")


def _join(
    one: tuple[Row, str], other: tuple[Row, str], line: _Line, answer: _Line, *, ones_draw: bool = False
) -> ResultRow:
    """Make one result of its two players' accounts, which must agree.

    Only where a win is worth 2 or more is it so that `ones_draw`.
    """
    # “b” is black beside “w”, and blanc beside “n”.
    if answer.side == "w" or line.side in ("n", "s"):
        one, other, line, answer = other, one, answer, line
    disagree = refuse(_DISAGREE, name=other[1], other=other[0].number)
    game = ResultRow(one[0].number, one[1], other[1])
    if line.came is not None or answer.came is not None:
        came = [each.came if each.came is not None else bool(each.own) for each in (line, answer)]
        if all(came):
            raise disagree
        winner = came.index(True) if any(came) else None
        return replace(game, outcome=next(each for each, seat in FORFEITS.items() if seat == winner))
    if line.own is None or answer.own is None:
        raise disagree
    if line.other not in (None, answer.own) or answer.other not in (None, line.own):
        raise disagree
    if line.other is None and max(line.own, answer.own) <= 1:
        if not line.own + answer.own:
            return replace(game, outcome=Outcome.BOTH_FORFEIT)
        if line.own + answer.own != 1 and not (ones_draw and line.own == answer.own == 1):
            raise disagree
    return replace(game, scores=join_scores(line.own, answer.own))


def read_grid(table: Table, layout: ResultLayout) -> SheetResults:
    found = SheetResults()
    players = _read_players(table, layout, found)
    if len(players) > MAX_GRID:
        raise refuse(gettext_noop("A grid has at most %(limit)s players."), limit=MAX_GRID)
    header, names = table.find_row(layout.header), [name for _row, name in players]
    against = layout.find_all("opponent")
    headed = [find_opponent(header.get(column), names) if header else None for column in against]
    # Under headings that name nobody, the columns follow the rows.
    places = range(len(against)) if None in headed or len(set(headed)) < len(headed) else headed
    cells: dict[tuple[int, int | None], list[_Line]] = {}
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


def _read_grid_cell(cell: str) -> Iterator[_Line]:
    """Read one game or several: “104–61”, a player's own points, or “1 ½”."""
    if cell not in ("+", "-", "=") and (is_blank(cell) or not simplify(cell).strip("x")):
        return
    text = cell.lower().removeprefix("'")
    if text in ("+", "-"):
        yield _Line(0, came=text == "+")
        return
    if (word := find_outcome(cell)) in WINS:
        yield _Line(0, Decimal((1, 0, 0.5)[list(WINS).index(word)]))
        return
    for part in re.sub(r" ?([-–—:]) ?", r"\1", re.sub(r", | / |;", " ", text)).split():
        try:
            pair = PAIR.fullmatch(part)
            yield (
                _Line(0, parse_score(pair[1]), parse_score(pair[2])) if pair else _Line(0, parse_score(part))
            )
        except SheetError as error:
            raise refuse(_UNREADABLE, value=cell) from error


def _pair_up(
    one: tuple[Row, str],
    other: tuple[Row, str],
    here: Sequence[_Line],
    there: Sequence[_Line],
    are_mirrors: bool,
    ones_draw: bool,
) -> Iterator[ResultRow]:
    # A dash is a forfeit only opposite a plus; otherwise the game was not played.
    if not any(line.came for line in (*here, *there)):
        here, there = ([line for line in lines if line.came is None] for lines in (here, there))
    if here and there and (are_mirrors or here[0].other is None):
        if len(here) != len(there):
            raise refuse(_DISAGREE, name=other[1], other=other[0].number)
        yield from (_join(one, other, *lines, ones_draw=ones_draw) for lines in zip(here, there, strict=True))
        return
    for first, second, lines in ((one, other, here), (other, one, there)):
        for line in lines:
            yield _join(first, second, line, _imagine_answer(line))


def _imagine_answer(line: _Line) -> _Line:
    """Give the other player's account, for a grid in which only one half is filled."""
    if line.came is not None:
        return _Line(0, came=not line.came)
    if line.other is None and line.own is not None and line.own <= 1:
        return _Line(0, 1 - line.own)
    return _Line(0, line.other, line.own)


def _schedule(players: int) -> tuple[dict[frozenset[int], int], int]:
    """Give each pair the round that it has in the usual tables, and count those rounds."""
    rounds = schedule_round_robin([str(n) for n in range(max(players, 2))])
    return {frozenset(map(int, pair)): n for n, each in enumerate(rounds, 1) for pair in each.pairs}, len(
        rounds
    )
