"""A crosstable: a row for each player, and a column for each round."""

import re
from dataclasses import dataclass, replace
from decimal import Decimal

from piquet_site.core.translatable import gettext_noop

from .cells import is_blank, name_key
from .entries import parse_rating, read_name
from .game_lists import LEFT_OUT
from .problems import Problem, collecting, refuse
from .result_layouts import ResultLayout
from .result_rows import (
    FORFEITS,
    PAIR,
    Outcome,
    ResultRow,
    SheetResults,
    find_outcome,
    is_bye,
    join_scores,
    parse_score,
)
from .tables import Row, Table

UNREADABLE = gettext_noop("“%(value)s” cannot be read as a result.")
DISAGREE = gettext_noop("The result against %(name)s does not agree with row %(other)s.")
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
class Account:
    """One player's account of one game. `came` is given only for a forfeit."""

    opponent: int
    own: Decimal | None = None
    other: Decimal | None = None
    came: bool | None = None
    #: Which of the two had white, and so is named first.
    side: str = ""


def read_players(table: Table, layout: ResultLayout, found: SheetResults) -> list[tuple[Row, str]]:
    columns = layout.find_all("name") or [*layout.find_all("first_name"), *layout.find_all("last_name")]
    players, rows = list[tuple[Row, str]](), dict[str, int]()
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
    players = read_players(table, layout, found)
    numbers = [row.get(layout.find("number")).rstrip(".") for row, _name in players]
    # Shared places cannot name an opponent, and the rows are then counted.
    if len(set(filter(None, numbers))) < len(players):
        numbers = [str(number) for number in range(1, len(players) + 1)]
    index = {
        key.lstrip("0"): n
        for keys in (numbers, (name_key(name) for _, name in players))
        for n, key in enumerate(keys)
    }
    columns = _order_rounds(layout.find_all("round"), table.find_row(layout.header))
    # Where the opponent comes first, “-1” is a bye; otherwise it is a loss to number 1.
    opponent_first = any(_OPPONENT_FIRST.fullmatch(row.get(n).lower()) for row, _ in players for n in columns)
    for number, column in enumerate(columns, 1):
        lines: dict[int, Account] = {}
        for place, (row, name) in enumerate(players):
            own = row.get(column + 1) if column + 1 in layout.find_all("round_score") else ""
            with collecting(found.problems, row.number):
                line = _read_cell(row.get(column), own, index, opponent_first)
                if isinstance(line, Account) and is_bye(players[line.opponent][1]):
                    line = Outcome.BYE
                if isinstance(line, Account):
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
                    raise refuse(DISAGREE, name=other, other=other_row.number)
                if place < line.opponent:
                    game = join_accounts(players[place], players[line.opponent], line, answer)
                    found.rows.append(replace(game, round=number))
    return found


def _order_rounds(columns: list[int], header: Row | None) -> list[int]:
    """Order the rounds' columns by the numbers in their headings, if each has one."""
    numbers = {
        n: int(found[0]) for n in columns if header and (found := re.search(r"\d{1,3}", header.get(n)))
    }
    return sorted(columns, key=numbers.__getitem__) if len(numbers) == len(columns) else columns


def _read_cell(cell: str, own: str, index: dict[str, int], opponent_first: bool) -> Account | Outcome | None:
    text = name_key(cell).removeprefix("'")
    if is_blank(text):
        return None
    if not is_blank(own) and text in index:
        return Account(index[text], parse_score(own))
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
        line = Account(0, points, came=mark in "+x>" if share is None else None)
    elif (pair := PAIR.search(text)) and (
        found := _OPPONENT.fullmatch(text.replace(pair[0], "").strip(" (),"))
    ):
        line = Account(0, parse_score(pair[1]), parse_score(pair[2]))
    elif (alone := next((outcome for outcome, marks in _ALONE.items() if text in marks), None)) or (
        alone := find_outcome(cell)
    ) in _ALONE:
        return alone
    else:
        raise refuse(UNREADABLE, value=cell)
    if (opponent := index.get(found["who"].lstrip("0"))) is None:
        raise refuse(gettext_noop("“%(value)s” names a player whom the table does not have."), value=cell)
    return replace(line, opponent=opponent, side=found["side"] or "")


def join_accounts(
    one: tuple[Row, str], other: tuple[Row, str], line: Account, answer: Account, *, ones_draw: bool = False
) -> ResultRow:
    """Make one result of its two players' accounts, which must agree.

    Only where a win is worth 2 or more is it so that `ones_draw`.
    """
    # “b” is black beside “w”, and blanc beside “n”.
    if answer.side == "w" or line.side in ("n", "s"):
        one, other, line, answer = other, one, answer, line
    disagree = refuse(DISAGREE, name=other[1], other=other[0].number)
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
