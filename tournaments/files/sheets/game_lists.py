"""A sheet with one row for each game or match."""

import datetime
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass

from games.domain.outcome import win_only
from piquet_site.core.translatable import gettext_noop

from .cells import is_blank, name_key, parse_number
from .dates import find_date, parse_date
from .entries import read_name
from .problems import Problem, collecting, refuse
from .result_layouts import ResultLayout
from .result_rows import (
    ALONE,
    FORFEITS,
    GIVEN_UP,
    MAX_ROUND,
    WINS,
    Outcome,
    ResultRow,
    Scores,
    SheetResults,
    find_outcome,
    find_round,
    find_scores,
    is_bye,
    join_scores,
    parse_score,
)
from .tables import Row, Table, check_width

LEFT_OUT = gettext_noop("“%(text)s” was left out, as it is not a result.")
_Get = Callable[[str], str]


@dataclass
class _Heading:
    """What the rows above have said, and a row need not say again."""

    round: int = 0
    date: datetime.date | None = None
    event: str = ""


def read_game_list(table: Table, layout: ResultLayout, day_first: bool | None) -> SheetResults:
    found, above, header = SheetResults(), _Heading(), table.find_row(layout.header)
    columns = {role: column for column, role in enumerate(layout.roles) if role}
    if not {"first", "second"} <= columns.keys():  # The winner is then one of the two players.
        if "winner" in columns and "first" in columns:
            columns["second"] = columns.pop("first")
        columns = {"first": columns.get("winner", -1), "second": columns.get("loser", -1)} | columns
    for row in table.rows:
        if row.number < layout.header and (title := _find_only_cell(row)) and not title.isdecimal():
            above.round = find_round(title) or above.round
    for row in table.list_body(header):
        with collecting(found.problems, row.number):
            check_width(row, header)
            if title := _find_only_cell(row):
                _read_heading(title, row, above, day_first, found)
            elif any(row.get(column) for column in columns.values()):
                found.rows.append(_read_row(row, columns, above, day_first))
            else:
                found.notes.append(
                    Problem(LEFT_OUT, {"text": " ".join(filter(None, row.cells))[:80]}, row.number)
                )
    dated = {row.number for row in table.rows if row.get(columns.get("date"))}
    if "date" in columns and any(row.date and row.row not in dated for row in found.rows):
        found.notes.append(Problem(gettext_noop("A row with no date takes that of the row above it.")))
    _fold_mirrored(found)
    return found


def _find_only_cell(row: Row) -> str:
    return max(row.cells) if row.cells.count("") == len(row.cells) - 1 else ""


def _read_heading(text: str, row: Row, above: _Heading, day_first: bool | None, found: SheetResults) -> None:
    """Read a row of one cell, such as “Round 2”, which stands for the rows under it."""
    if not text.isdecimal() and (number := find_round(text)):
        above.round = number
    elif find_date(text, day_first):
        above.date = parse_date(text, day_first)
    else:
        found.notes.append(Problem(LEFT_OUT, {"text": text[:80]}, row.number))


def _read_row(row: Row, columns: dict[str, int], above: _Heading, day_first: bool | None) -> ResultRow:
    def get(role: str) -> str:
        return "" if role not in columns or is_blank(text := row.get(columns[role])) else text

    if get("event") and get("event") != above.event:
        above.event, above.date = get("event"), None if "date" in columns else above.date
    if get("date"):
        above.date = parse_date(get("date"), day_first)
    number = _read_round(get("round")) if get("round") else above.round
    outcome, scores = _read_result(get)
    names = [get("first"), get("second")]
    teams = [get("first_team"), get("second_team")]
    sides = teams if any(teams) else names
    if is_bye(sides[0]) or (not sides[0] and outcome in ALONE):
        names.reverse()
        teams.reverse()
    if is_bye(sides[1]):
        sides[1], scores, outcome = "", None, outcome if outcome in ALONE else Outcome.BYE
    elif outcome in ALONE and sides[1]:
        raise refuse(
            gettext_noop("With the outcome “%(value)s” there is no second player."), value=outcome.value
        )
    elif outcome not in ALONE and not sides[1]:
        raise refuse(gettext_noop("The second player is missing. For a bye, give the outcome “bye”."))
    may_be_empty = sides is teams and (outcome in ALONE or outcome in FORFEITS)
    first = read_name(names[0]) if names[0] or not may_be_empty else ""
    second = read_name(names[1]) if names[1] or not (may_be_empty or outcome in ALONE) else ""
    if (first and name_key(first) == name_key(second)) or name_key(sides[0]) == name_key(sides[1]):
        raise refuse(gettext_noop("%(name)s is on both sides."), name=sides[0])
    if outcome is Outcome.PLAYED or outcome in WINS:
        outcome, scores = Outcome.PLAYED, _settle_scores(get, (first, second), outcome, scores)
    elif outcome in GIVEN_UP:
        scores = scores or (0, 0)
    elif outcome in FORFEITS and scores not in (None, (0, 0), win_only(FORFEITS[outcome])):
        raise refuse(gettext_noop("With the outcome “%(value)s” there are no scores."), value=outcome.value)
    else:
        scores = None
    return ResultRow(
        *(row.number, first, second, outcome, scores, number, above.date, above.event),
        group=get("group"),
        teams=(read_name(teams[0]), teams[1] and read_name(teams[1])) if any(teams) else None,
        seeds=(_read_seed(get("first_seed")), _read_seed(get("second_seed"))),
        settings=get("settings"),
    )


def _read_round(text: str) -> int:
    if number := find_round(text):
        return number
    message = gettext_noop("The round “%(value)s” is not a whole number from 1 to %(limit)s.")
    raise refuse(message, value=text, limit=MAX_ROUND)


def _read_seed(text: str) -> int:
    return max(int(parse_number(text) or 0), 0) if text else 0


def _read_result(get: _Get) -> tuple[Outcome, Scores | None]:
    """Read the outcome and scores, as far as the row gives them."""
    outcome, scores = Outcome.PLAYED, None
    for text in filter(None, (get("score"), get("outcome"))):
        if (pair := find_scores(text)) and scores is None:
            scores = pair
        elif pair:
            outcome = _name_winner(pair)
        elif (word := find_outcome(text)) is not None:
            outcome = word
        else:
            message = gettext_noop(
                "The outcome “%(value)s” is unknown. Write it as 104–61, or use one of: %(known)s."
            )
            raise refuse(message, value=text, known=", ".join(filter(None, [*WINS, *FORFEITS, *ALONE[:3]])))
    apart = get("first_score"), get("second_score")
    is_bye_row = (
        outcome in ALONE
        or not (get("first") and get("second"))
        or is_bye(get("first"))
        or is_bye(get("second"))
    )
    if all(apart) or (any(apart) and not is_bye_row):
        outcome = _name_winner(scores) if scores and outcome is Outcome.PLAYED else outcome
        scores = (
            None
            if is_bye_row and not all(map(str.isdecimal, apart))
            else join_scores(*map(parse_score, apart))
        )
    return outcome, scores


def _name_winner(scores: Scores) -> Outcome:
    if scores[0] == scores[1]:
        return Outcome.DRAW
    return Outcome.FIRST_WINS if scores[0] > scores[1] else Outcome.SECOND_WINS


def _settle_scores(get: _Get, players: tuple[str, str], outcome: Outcome, scores: Scores | None) -> Scores:
    """Give a played game's scores, which must agree with whatever else the row says of its winner."""
    keys = list(map(name_key, players))
    for role, places in (("winner", (0, 1)), ("loser", (1, 0))):
        if not get(role) or outcome is Outcome.DRAW:
            continue
        if (key := name_key(read_name(get(role)))) in keys:
            if not (scores and scores[0] == scores[1]):
                outcome = (Outcome.FIRST_WINS, Outcome.SECOND_WINS)[places[keys.index(key)]]
        elif find_outcome(get(role)) is Outcome.DRAW:
            outcome = Outcome.DRAW
        else:
            raise refuse(gettext_noop("“%(value)s” is neither of the row's players."), value=get(role))
    if outcome is Outcome.PLAYED and scores is None:
        raise refuse(gettext_noop("A score is missing."))
    if scores is None:
        return win_only(WINS[outcome])
    if outcome not in (Outcome.PLAYED, _name_winner(scores)):
        message = gettext_noop(
            "The scores %(first)s–%(second)s do not agree with the winner that the row gives."
        )
        raise refuse(message, first=scores[0], second=scores[1])
    return scores


def _fold_mirrored(found: SheetResults) -> None:
    """Count each game once, if the sheet gives every one from both players' sides."""

    def key(row: ResultRow) -> object:
        return row.event, row.date, row.round, row.first, row.second, row.scores

    games = [row for row in found.rows if row.second]
    written = Counter(map(key, games))
    if len(games) < 4 or any(written[key(row)] != written[key(row.turn())] for row in games):
        return
    if any(row.settings for row in found.rows):
        return
    kept, expected = [], Counter[object]()
    for row in found.rows:
        if expected[key(row)]:
            expected[key(row)] -= 1
        else:
            kept.append(row)
            expected[key(row.turn())] += 1
    found.rows = kept
    found.notes.append(Problem(gettext_noop("Each game is listed for both of its players, and counts once.")))
