"""Results files: one row a match."""

import datetime
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from enum import StrEnum

from piquet_site.core.translatable import gettext_noop

from .cells import is_blank, name_key, parse_number, simplify
from .dates import infer_day_first, parse_date
from .entries import check_name
from .problems import Problem, SheetError, collecting, refuse
from .tables import Row, Table, check_width, choose_only, read_tables

MAX_ROUND = 999
MAX_SCORE = 99_999
_REQUIRED = ("round", "first", "second", "first_score", "second_score")
_HEADERS = {
    **{name.replace("_", ""): name for name in (*_REQUIRED, "outcome", "date", "event")},
    **dict.fromkeys(("rd", "rnd", "roundno", "roundnumber"), "round"),
    **dict.fromkeys(("firstplayer", "player1"), "first"),
    **dict.fromkeys(("secondplayer", "player2"), "second"),
    **dict.fromkeys(("score1", "player1score"), "first_score"),
    **dict.fromkeys(("score2", "player2score"), "second_score"),
}


class Outcome(StrEnum):
    """How a match ended, in the words of a file's outcome column."""

    PLAYED = ""
    FIRST_FORFEITS = "first forfeits"
    SECOND_FORFEITS = "second forfeits"
    BOTH_FORFEIT = "both forfeit"
    BYE = "bye"
    HALF_BYE = "half bye"
    ABSENT = "absent"


_ALONE = (Outcome.BYE, Outcome.HALF_BYE, Outcome.ABSENT)
_OUTCOMES = {each.replace(" ", "").removesuffix("s"): each for each in Outcome} | {"played": Outcome.PLAYED}


@dataclass(frozen=True)
class ResultRow:
    """One row's match. `second` is None for a bye or absence, and `scores` is None unless it was played."""

    row: int
    round: int
    first: str
    second: str | None
    outcome: Outcome
    scores: tuple[int, int] | None
    date: datetime.date | None
    event: str | None


def read_results(
    source: bytes | str, *, one_event: bool = False, sheet: str | None = None
) -> tuple[ResultRow, ...]:
    """Read a file's bytes, or pasted text, in the file's order.

    With `one_event`, the file must be one tournament: a single `event`, and nobody twice in a round.
    A date such as 01/02/2026 is read only if the other dates show whether the day comes first.
    """
    tables = read_tables(source, sheet)
    complete = [table for table in tables if _find_header(table)[1].keys() >= set(_REQUIRED)]
    table = choose_only(complete) if complete else max(tables, key=lambda each: len(_find_header(each)[1]))
    header, columns = _find_header(table)
    _check_header(header, columns)
    body = [row for row in table.list_body(header) if any(map(row.get, columns.values()))]
    if not body:
        raise refuse(gettext_noop("The file has no results."))
    day_first = infer_day_first(row.get(columns.get("date")) for row in body)

    problems: list[Problem] = []
    results = []
    for row in body:
        with collecting(problems, row.number):
            check_width(row, header)
            results.append(_parse_result(row, columns, day_first))
    problems += _find_respellings(results)
    if one_event:
        problems += _find_clashes(results)
    if problems:
        raise SheetError(*sorted(problems, key=lambda problem: problem.row or 0))
    return tuple(results)


def _name_field(header: str) -> str | None:
    return _HEADERS.get(simplify(re.sub(r"\(.*\)$", "", header[:100])).replace(" ", ""))


def _find_header(table: Table) -> tuple[Row, dict[str, int]]:
    named = [
        (row, {field: column for column, cell in enumerate(row.cells) if (field := _name_field(cell))})
        for row in table.rows[:40]
    ]
    return max(named, key=lambda each: len(each[1]))


def _check_header(header: Row, columns: Mapping[str, int]) -> None:
    if missing := [name for name in _REQUIRED if name not in columns]:
        raise refuse(gettext_noop("The header lacks these columns: %(columns)s."), columns=", ".join(missing))
    for column, cell in enumerate(header.cells):
        if (field := _name_field(cell)) and columns[field] != column:
            raise refuse(gettext_noop("Two columns are headed “%(column)s”."), column=field)


def _parse_result(row: Row, columns: Mapping[str, int], day_first: bool | None) -> ResultRow:
    def get(field: str) -> str:
        return "" if is_blank(text := row.get(columns.get(field))) else text

    if not get("round"):
        raise refuse(gettext_noop("The round is missing."))
    number = _parse_whole(re.sub(r"(?i)^(round|rd|r)\.? ?", "", get("round")), 1, MAX_ROUND)
    if number is None:
        message = gettext_noop("The round “%(value)s” is not a whole number from 1 to %(limit)s.")
        raise refuse(message, value=get("round"), limit=MAX_ROUND)
    outcome = _OUTCOMES.get(simplify(get("outcome")).replace(" ", "").removesuffix("s"))
    if outcome is None:
        message = gettext_noop(
            "The outcome “%(value)s” is unknown. Leave it empty, or use one of: %(known)s."
        )
        raise refuse(message, value=get("outcome"), known=", ".join(filter(None, Outcome)))

    first, second = check_name(row.get(columns["first"])), None
    if outcome not in _ALONE:
        if not row.get(columns["second"]):
            raise refuse(gettext_noop("The second player is missing. For a bye, give the outcome “bye”."))
        second = check_name(row.get(columns["second"]))
    elif get("second"):
        raise refuse(
            gettext_noop("With the outcome “%(value)s” there is no second player."), value=outcome.value
        )
    if first == second:
        raise refuse(gettext_noop("%(name)s is on both sides."), name=first)

    scores = None
    if outcome is Outcome.PLAYED:
        scores = (_parse_score(get("first_score")), _parse_score(get("second_score")))
    elif any(get(field) and parse_number(get(field)) != 0 for field in ("first_score", "second_score")):
        raise refuse(gettext_noop("With the outcome “%(value)s” there are no scores."), value=outcome.value)
    date = parse_date(get("date"), day_first) if get("date") else None
    return ResultRow(row.number, number, first, second, outcome, scores, date, get("event") or None)


def _parse_whole(text: str, lowest: int, highest: int) -> int | None:
    number = parse_number(text)
    return int(number) if number is not None and lowest <= number <= highest and not number % 1 else None


def _parse_score(text: str) -> int:
    if not text:
        raise refuse(gettext_noop("A score is missing."))
    if (score := _parse_whole(text, -MAX_SCORE, MAX_SCORE)) is None:
        message = gettext_noop("The score “%(value)s” is not a whole number up to %(limit)s.")
        raise refuse(message, value=text, limit=MAX_SCORE)
    return score


def _list_seats(results: list[ResultRow]) -> Iterator[tuple[str, ResultRow]]:
    return ((name, result) for result in results for name in (result.first, result.second) if name)


def _find_respellings(results: list[ResultRow]) -> Iterator[Problem]:
    """Find names written in other capitals or punctuation, which would quietly become second players."""
    seen: dict[str, tuple[str, int]] = {}
    for name, result in _list_seats(results):
        spelling, row = seen.setdefault(name_key(name), (name, result.row))
        if spelling != name:
            message = gettext_noop("“%(name)s” is written “%(spelling)s” in row %(other)s. Use one spelling.")
            yield Problem(message, {"name": name, "spelling": spelling, "other": row}, result.row)


def _find_clashes(results: list[ResultRow]) -> Iterator[Problem]:
    if len(events := {result.event for result in results if result.event}) > 1:
        yield Problem(
            gettext_noop("The file holds %(count)s events. Import one at a time."), {"count": len(events)}
        )
        return
    seen: dict[tuple[str, int], int] = {}
    for name, result in _list_seats(results):
        if (row := seen.setdefault((name, result.round), result.row)) != result.row:
            message = gettext_noop("%(name)s already has a result for this round, in row %(other)s.")
            yield Problem(message, {"name": name, "other": row}, result.row)
