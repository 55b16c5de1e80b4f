"""Sorting a file's results into events and their rounds, and games that belong to no event."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from datetime import date

from games.domain.outcome import has_margin
from piquet_site.core.translatable import gettext_noop

from .problems import Problem
from .result_layouts import Shape
from .result_rows import MAX_ROUND, Outcome, ResultRow, find_round
from .results import ResultsFile, SheetTitle

#: The rows of one match: its games, or a team match's boards; or the one row of a bye.
Meeting = list[ResultRow]
_CLASH = gettext_noop(
    "%(name)s already has a result for this round, in row %(other)s. This one counts in an extra round."
)
_REPEAT = gettext_noop("It repeats row %(other)s, and counts as a second game.")
_GAP = gettext_noop("%(event)s has no results for round %(round)s. Its later rounds move up.")


@dataclass
class PastEvent:
    name: str
    shape: Shape
    rounds: list[list[Meeting]]
    withdrawn: list[str]
    #: How many of the last rounds are named as a knockout's, or have its seeds.
    bracket_rounds: int = 0
    settings: str = ""
    #: False if the file gives no rounds, and these are only an order of play.
    has_rounds: bool = True

    @property
    def rows(self) -> list[ResultRow]:
        return [row for meetings in self.rounds for meeting in meetings for row in meeting]


@dataclass
class History:
    """`doubts` must be accepted before anything is imported."""

    events: list[PastEvent] = field(default_factory=list)
    games: list[ResultRow] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    doubts: list[Problem] = field(default_factory=list)
    notes: list[Problem] = field(default_factory=list)


def sort_results(file: ResultsFile, name: str, *, is_named: bool = False, day: date | None = None) -> History:
    """`name` is for an event that the file does not name; `day` for a result that it does not date."""
    history = History()
    groups: defaultdict[tuple[str, str], list[ResultRow]] = defaultdict(list)
    for row in file.rows:
        if not row.date and (assumed := file.titles[row.sheet].date or day):
            row = replace(row, date=assumed)
        groups[row.sheet, row.event].append(row)
    by_sheet = len(groups) > 1 and all(len({row.date for row in rows}) == 1 for rows in groups.values())
    for (sheet, event), rows in _join_sheets(groups).items():
        title = file.titles.get(sheet) or SheetTitle("games", "", None)
        days = {row.date for row in rows}
        is_an_evening = (
            (sheet and by_sheet)
            or days == {title.date} - {None}
            or ((sheet or is_named) and days <= {None, day})
        )
        if event or is_an_evening or any(row.round or row.teams for row in rows):
            parts = _split_by_day(rows)
            for part in parts:
                label = event or title.name or sheet or name
                _add_event(
                    history, f"{label}, {part[0].date}" if len(parts) > 1 else label, title.shape, part
                )
        else:
            _add_games(history, rows)
    if undated := [each.name for each in history.events if not any(row.date for row in each.rows)]:
        message = gettext_noop("These have no date, and count as played today: %(events)s.")
        history.notes.append(
            Problem(message, {"events": ", ".join(undated[:10]) + "…" * (len(undated) > 10)})
        )
    return history


def _join_sheets(groups: dict[tuple[str, str], list[ResultRow]]) -> dict[tuple[str, str], list[ResultRow]]:
    """Make one event of a workbook's sheets, if each is named as a round of it."""
    rounds = {sheet: find_round(sheet) for sheet, _event in groups if sheet and not sheet.isdecimal()}
    joined: defaultdict[tuple[str, str], list[ResultRow]] = defaultdict(list)
    for (sheet, event), rows in groups.items():
        if number := rounds.get(sheet):
            joined["", event] += [replace(row, round=row.round or number) for row in rows]
        else:
            joined[sheet, event] += rows
    return joined


def _add_games(history: History, rows: Sequence[ResultRow]) -> None:
    undated = [row for row in rows if not row.date]
    if len(undated) == len(rows):
        message = gettext_noop("Games with no round and no event need a date. Give one, or name their event.")
        history.problems.append(Problem(message, sheet=rows[0].sheet))
        return
    history.problems += [
        Problem(gettext_noop("The game has no date."), {}, row.row, row.sheet) for row in undated
    ]
    history.games += [row for row in rows if row.scores]
    message = gettext_noop("It was left out, as a bye or a forfeit counts only in an event.")
    history.notes += [Problem(message, {}, row.row, row.sheet) for row in rows if not row.scores]


def _split_by_day(rows: list[ResultRow]) -> list[list[ResultRow]]:
    """Make an event of each day, if the rounds begin again on each."""
    by_day: defaultdict[date | None, list[ResultRow]] = defaultdict(list)
    for row in rows:
        by_day[row.date].append(row)
    openers = [
        {side for row in part if row.round == 1 for side in row.sides if side} for part in by_day.values()
    ]
    present = [{side for row in part for side in row.sides if side} for part in by_day.values()]
    most_begin = all(2 * len(some) > len(everyone) for some, everyone in zip(openers, present, strict=True))
    begins_again = most_begin and sum(map(len, openers)) > len(set().union(*openers))
    return list(by_day.values()) if begins_again and None not in by_day else [rows]


def _add_event(history: History, name: str, shape: Shape, rows: Sequence[ResultRow]) -> None:
    withdrawn = [row.sides[0] for row in rows if row.outcome is Outcome.WITHDREW]
    settings = next((row.settings for row in rows if row.settings), "")
    rows = [row for row in rows if row.outcome is not Outcome.WITHDREW]
    if not any(row.sides[1] for row in rows):
        history.problems.append(Problem(gettext_noop("%(event)s has no matches."), {"event": name}))
        return
    if any(row.teams for row in rows):
        message = gettext_noop("The teams are missing.")
        history.problems += [Problem(message, {}, row.row, row.sheet) for row in rows if not row.teams]
    if any(row.round for row in rows):
        message = gettext_noop("The round is missing.")
        history.problems += [Problem(message, {}, row.row, row.sheet) for row in rows if not row.round]
        rounds = _keep_rounds(history, name, rows, is_export=bool(settings))
    else:
        rounds = _make_rounds(
            _list_meetings(sorted(rows, key=lambda row: row.date or date.min), in_a_row=True)
        )
    named = sum(
        any(row.round > MAX_ROUND or any(row.seeds) for each in meetings for row in each)
        for meetings in rounds
    )
    history.events.append(
        PastEvent(name, shape, rounds, withdrawn, named, settings, any(row.round for row in rows))
    )


def _list_meetings(rows: Iterable[ResultRow], *, in_a_row: bool) -> list[Meeting]:
    """Gather the rows of each match. With no rounds to go by, only a team match's boards belong together."""
    meetings: dict[object, Meeting] = {}
    for number, row in enumerate(rows):
        sides = frozenset(row.sides)
        key = number if not row.sides[1] or (in_a_row and not row.teams) else (sides, in_a_row and row.date)
        meetings.setdefault(key, []).append(row)
    return list(meetings.values())


def _keep_rounds(
    history: History, name: str, rows: Sequence[ResultRow], *, is_export: bool
) -> list[list[Meeting]]:
    by_round: defaultdict[int, list[ResultRow]] = defaultdict(list)
    for row in rows:
        by_round[row.round].append(row)
    numbered = {number for number in by_round if number <= MAX_ROUND}
    if not is_export and (missing := set(range(1, max(numbered, default=0))) - numbered):
        history.doubts.append(Problem(_GAP, {"event": name, "round": min(missing)}))
    rounds = []
    for number in sorted(by_round):
        meetings, seen = _list_meetings(by_round[number], in_a_row=False), dict[str, int]()
        for meeting in meetings:
            row = meeting[0]
            taken = [side for side in filter(None, row.sides) if seen.setdefault(side, row.row) != row.row]
            for side in taken[:1]:
                history.doubts.append(
                    Problem(_CLASH, {"name": side, "other": seen[side]}, row.row, row.sheet)
                )
            if not (is_export or row.teams):
                _check_games(history, meeting)
        rounds += _make_rounds(meetings)
    return rounds


def _check_games(history: History, meeting: Meeting) -> None:
    seen: dict[object, int] = {}
    for row in meeting if len(meeting) > 1 else ():
        if not row.scores:
            message = gettext_noop(
                "These two have another result in this round, so this cannot be a forfeit."
            )
            history.problems.append(Problem(message, {}, row.row, row.sheet))
            continue
        other = seen.setdefault(frozenset(zip(row.sides, row.scores, strict=True)), row.row)
        if other != row.row and has_margin(row.scores):
            history.doubts.append(Problem(_REPEAT, {"other": other}, row.row, row.sheet))


def _make_rounds(meetings: Iterable[Meeting]) -> list[list[Meeting]]:
    """Put each match in the round after both sides' last."""
    rounds: list[list[Meeting]] = []
    played = Counter[str]()
    for meeting in meetings:
        sides = list(filter(None, meeting[0].sides))
        number = max(played[side] for side in sides)
        if number == len(rounds):
            rounds.append([])
        rounds[number].append(meeting)
        for side in sides:
            played[side] = number + 1
    return rounds
