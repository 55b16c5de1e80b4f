"""A sheet with one row for each game or match."""

import datetime
import re
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from itertools import pairwise

from games.domain.outcome import win_only
from piquet_site.core.translatable import gettext_noop

from .cells import is_blank, name_key, parse_number, simplify
from .dates import find_date, find_date_within, parse_date
from .entries import read_name
from .problems import Problem, collecting, refuse
from .result_layouts import ResultLayout
from .result_rows import (
    ALONE,
    FORFEITS,
    GIVEN_UP,
    MAX_ROUND,
    PAIR,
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
_GROUP = re.compile(r"(?:groupe?|pool|poule|gruppe) (\w{1,3})", re.IGNORECASE)
_NEXT_PAGE = re.compile(r"\b((page|seite) \d|continued|suite|fortsetzung)", re.IGNORECASE)
#: What people write in place of a name.
_NOBODY = re.compile(
    r"forfait|forfeit(ed)?|default|w o|walk ?over|kampflos|no show|absente?|abwesend|idem|dit+o|dto|tb[acd]|nobody"
)
_NIL = gettext_noop("0–0 counts as a draw, here and in any later row. Delete a game that was not played.")
_Get = Callable[[str], str]


@dataclass
class _Heading:
    """What the rows above have said, and a row need not say again."""

    round: int = 0
    date: datetime.date | None = None
    event: str = ""
    group: str = ""


def read_game_list(table: Table, layout: ResultLayout, day_first: bool | None) -> SheetResults:
    found, above, header = SheetResults(), _Heading(), table.find_row(layout.header)
    columns = {role: column for column, role in enumerate(layout.roles) if role}
    if not {"first", "second"} <= columns.keys():  # The winner is then one of the two players.
        if "winner" in columns and "first" in columns:
            columns["second"] = columns.pop("first")
        columns = {"first": columns.get("winner", -1), "second": columns.get("loser", -1)} | columns
    titles = [_find_only_cell(row) for row in table.rows if row.number < layout.header]
    for title in titles:
        _read_stage(title, above)
    # Where tables stand under one another, the line above each one's headings names its event.
    has_events = any(titles) and "event" not in columns and ("round" in columns or "date" not in columns)
    openers = {
        row.number
        for row, below in pairwise(table.rows)
        if has_events and header and below.cells == header.cells and _find_only_cell(row) not in titles
    }
    for row in table.list_body(header):
        with collecting(found.problems, row.number):
            check_width(row, header)
            if title := _find_only_cell(row):
                found.notes += _read_heading(title, row, above, day_first, opens=row.number in openers)
            elif header and sorted(row.cells) == sorted(header.cells):
                message = gettext_noop("These headings are in another order than those of row %(other)s.")
                raise refuse(message, other=header.number)
            elif not row.is_totals and any(row.get(column) for column in columns.values()):
                found.rows.append(result := _read_row(row, columns, above, day_first))
                if not found.doubts and _is_nil(result, row, columns):
                    found.doubts.append(Problem(_NIL, {}, row.number))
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


def _read_heading(
    text: str, row: Row, above: _Heading, day_first: bool | None, *, opens: bool
) -> list[Problem]:
    """Read a row of one cell, such as “Round 2, 14 Jan 2025”, which stands for the rows under it."""
    if not find_round(text) and find_date(text, day_first):
        above.date = parse_date(text, day_first)
        return []
    is_stage, day = _read_stage(text, above), find_date_within(text, day_first)
    if opens and not (is_stage or _NEXT_PAGE.search(text)):
        above.event, above.round, above.group, above.date = text[:100], 0, "", day
        message = gettext_noop("“%(text)s” begins another event.")
    elif day:
        above.date = day
        message = gettext_noop("“%(text)s” gives its date to the rows under it.")
    elif is_stage:
        return []
    else:
        message = LEFT_OUT
    return [Problem(message, {"text": text[:80]}, row.number)]


def _read_stage(text: str, above: _Heading) -> bool:
    """Take the round or the group that a line begins with, or both, and say whether it had one."""
    is_stage = False
    for part in re.split(r" [-–—] |[,:(]", text[:200])[:2]:
        if group := _GROUP.fullmatch(part.strip()):
            above.group = group[1]
        elif re.search(r"[^\W\d]", part) and (number := find_round(part)):
            above.round = number
        else:
            break
        is_stage = True
    return is_stage


def _is_nil(result: ResultRow, row: Row, columns: dict[str, int]) -> bool:
    """Whether a draw rests on nothing but 0–0, which people also write for a game that was not played."""
    roles = ("first_score", "second_score", "score", "outcome", "winner")
    return result.scores == (0, 0) and not "".join(row.get(columns.get(each)) for each in roles).strip(
        "0-–:. "
    )


def _read_row(row: Row, columns: dict[str, int], above: _Heading, day_first: bool | None) -> ResultRow:
    def get(role: str) -> str:
        return "" if role not in columns or is_blank(text := row.get(columns[role])) else text

    if get("event") and get("event") != above.event:
        above.event, above.date = get("event"), None if "date" in columns else above.date
    if day := row.get(columns.get("date")).strip('-–—"'):  # A date that is not known is not the one above.
        above.date = parse_date(day, day_first)
    number = _read_round(get("round")) if get("round") else above.round
    outcome, scores = _read_result(get)
    names = [get("first"), get("second")]
    teams = [get("first_team"), get("second_team")]
    sides = teams if any(teams) else names
    if word := next((each for each in sides if _NOBODY.fullmatch(simplify(each[:40]))), None):
        message = gettext_noop(
            "“%(value)s” is not a player. Write the name, or “Bye” if there was no opponent."
        )
        raise refuse(message, value=word)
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
        group=get("group") or (above.group if number <= MAX_ROUND else ""),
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
        elif PAIR.match(text):
            message = gettext_noop("“%(value)s” holds more than a score. Move the rest to another column.")
            raise refuse(message, value=text)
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
