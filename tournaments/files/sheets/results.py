"""Reading a results file of any shape, with any number of sheets."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from datetime import date

from games.domain.outcome import win_only
from piquet_site.core.translatable import gettext_noop

from .cells import name_key
from .crosstables import read_crosstable
from .dates import find_date_within, infer_day_first, is_ambiguous
from .game_lists import read_game_list
from .grids import read_grid
from .problems import Problem, SheetError, refuse
from .result_layouts import REPEATED_ROLES, ROLES, ResultLayout, Shape, guess_result_layout, heads_players
from .result_rows import ResultRow, SheetResults, find_round
from .tables import Table, describe_columns, describe_encoding, describe_hidden, read_tables

DATE_ORDERS = {"dmy": gettext_noop("Day first: 31/01/2025"), "mdy": gettext_noop("Month first: 01/31/2025")}
DATE_DOUBT = gettext_noop("Dates such as “%(value)s” could be day or month first.")
_MORE_NAMES = gettext_noop(
    "These columns name players too, and were left out: %(columns)s. "
    "Put tables that stand side by side under one another, and each name in one cell."
)
_ABOUT_THE_FILE = re.compile(
    r"\b(export|generat|génér|print|imprim|creat|créé|erstellt|gedruckt|updat|download)", re.I
)
_DEFAULT_SHEET = re.compile(
    r"(sheet|feuil|feuille|tabelle|table|piquet|results|résultats|ergebnisse) ?\d*", re.I
)


@dataclass(frozen=True)
class Reading:
    """What the user has said of a file. Whatever is empty is guessed."""

    sheet: str = ""
    encoding: str = ""
    delimiter: str = ""
    date_order: str = ""
    shape: Shape | None = None
    header: int | None = None
    roles: tuple[str, ...] = ()
    skipped_sheets: tuple[str, ...] = ()


@dataclass(frozen=True)
class SheetTitle:
    """What a sheet's name, and the rows above its headings, say of all its rows."""

    shape: Shape
    name: str
    date: date | None


@dataclass
class ResultsFile:
    """`sample` is the sheet whose `layout` the user sees and may change; sheets that are headed alike follow it."""

    sample: Table
    layout: ResultLayout
    rows: list[ResultRow] = field(default_factory=list)
    titles: dict[str, SheetTitle] = field(default_factory=dict)
    ratings: dict[str, int] = field(default_factory=dict)
    #: With any, nothing can be imported.
    problems: list[Problem] = field(default_factory=list)
    doubts: list[Problem] = field(default_factory=list)
    notes: list[Problem] = field(default_factory=list)


def read_results(source: bytes | str, reading: Reading | None = None) -> list[ResultRow]:
    """Read every result in the file's order, or raise `SheetError`."""
    reading = reading or Reading()
    file = parse_results(read_tables(source, reading.sheet, reading.encoding, reading.delimiter), reading)
    if file.problems:
        raise SheetError(*file.problems)
    return file.rows


def parse_results(tables: Sequence[Table], reading: Reading) -> ResultsFile:
    """Read what can be read. It never raises, so that a preview can always offer the layout for correction."""
    kept = [table for table in tables if table.name not in reading.skipped_sheets]
    file, sheets = _lay_out(kept or tables, reading)
    if not kept:
        file.problems.append(Problem(gettext_noop("Every sheet is left out.")))
        return file
    if not file.layout.is_complete:
        file.problems.append(_describe_lack(file.layout))
        return file
    dates = [text for table, layout in sheets for text in _list_dates(table, layout)]
    day_first = reading.date_order == "dmy" if reading.date_order else infer_day_first(dates)
    if day_first is None and (doubtful := next(filter(is_ambiguous, dates), None)):
        file.problems.append(Problem(DATE_DOUBT, {"value": doubtful}))
        day_first = True
    for table, layout in sheets:
        sheet = table.name if len(tables) > 1 else ""
        found = _read_sheet(table, layout, day_first)
        file.rows += [replace(row, sheet=sheet) for row in found.rows] if sheet else found.rows
        file.ratings = found.ratings | file.ratings
        file.problems += [
            replace(each, sheet=sheet) for each in sorted(found.problems, key=lambda p: p.row or 0)
        ]
        file.notes += [replace(each, sheet=sheet) if each.row else each for each in found.notes]
        for doubt in found.doubts:  # Each is asked once, however many sheets raise it.
            if all(doubt.template != each.template for each in file.doubts):
                file.doubts.append(replace(doubt, sheet=sheet))
        file.titles[sheet] = _read_title(table, layout, day_first)
    file.notes = list({str(note): note for note in file.notes}.values())
    if not (file.rows or file.problems):
        file.problems.append(Problem(gettext_noop("The file has no results.")))
    _drop_match_points(file)
    _unify_spellings(file)
    return file


def _lay_out(
    tables: Sequence[Table], reading: Reading
) -> tuple[ResultsFile, list[tuple[Table, ResultLayout]]]:
    guesses = [guess_result_layout(table) for table in tables]
    sample = max(
        zip(tables, guesses, strict=True), key=lambda each: each[1].is_complete or each[0].width / 1e6
    )[0]
    chosen = guess_result_layout(sample, reading.shape, reading.header)
    if reading.roles:
        roles = (
            role if role in ROLES[chosen.shape] else "" for role in (*reading.roles, *[""] * sample.width)
        )
        chosen = replace(chosen, roles=tuple(roles)[: sample.width])
    notes, doubts = describe_encoding(sample)
    file = ResultsFile(sample, chosen, doubts=doubts, notes=[*notes, *describe_hidden(sample)])
    sheets = []
    headings = row.cells if (row := sample.find_row(chosen.header)) else None
    for table, guess in zip(tables, guesses, strict=True):
        alike = next((row for row in table.rows[:40] if row.cells == headings), None)
        if table is sample or (headings is None and table.width == sample.width):
            guess = chosen
        elif alike and (reading.roles or reading.shape):
            guess = replace(chosen, header=alike.number)
        if guess.is_complete:
            sheets.append((table, guess))
        elif table is not sample:
            message = gettext_noop("The sheet “%(sheet)s” was left out, as no results were found in it.")
            is_near = len(set(guess.roles) - {""}) > 2  # It may only lack a heading.
            (file.doubts if is_near else file.notes).append(Problem(message, {"sheet": table.name}))
    return file, sheets


def _describe_lack(layout: ResultLayout) -> Problem:
    if layout.shape != "games":
        return Problem(
            gettext_noop("No column of names, or none of results, was found. Say which column is which.")
        )
    wanted = {"first": "winner", "second": "loser", "first_score": "score", "second_score": "score"}
    missing = [role for role, other in wanted.items() if not {role, other} & set(layout.roles)]
    message = gettext_noop("The header lacks these columns: %(columns)s. Say which column is which.")
    return Problem(message, {"columns": ", ".join(missing)})


def _list_titles(table: Table, layout: ResultLayout) -> list[str]:
    above = [" ".join(filter(None, row.cells)) for row in table.rows[:40] if row.number < layout.header]
    titles = [
        title.removeprefix("# ")
        for title in above
        if not (find_round(title) or _ABOUT_THE_FILE.search(title))
    ]
    return titles if not table.name or _DEFAULT_SHEET.fullmatch(table.name) else [*titles, table.name]


def _list_dates(table: Table, layout: ResultLayout) -> Iterator[str]:
    if layout.shape == "games" and (column := layout.find("date")) is not None:
        yield from (row.get(column) for row in table.rows)
        return
    yield from _list_titles(table, layout)
    yield from (max(row.cells) for row in table.rows if row.cells.count("") == len(row.cells) - 1)


def _read_title(table: Table, layout: ResultLayout, day_first: bool | None) -> SheetTitle:
    titles = _list_titles(table, layout)
    is_dated = layout.shape == "games" and "date" in layout.roles
    days = (find_date_within(title, day_first) for title in reversed(titles) if not is_dated)
    name = titles[0] if titles else ""
    if table.name in titles and name_key(table.name) not in name_key(name):
        name = f"{name}, {table.name}"
    return SheetTitle(layout.shape, name, next(filter(None, days), None))


def _read_sheet(table: Table, layout: ResultLayout, day_first: bool | None) -> SheetResults:
    try:
        for role in set(filter(None, layout.roles)).difference(REPEATED_ROLES[layout.shape]):
            if layout.roles.count(role) > 1:
                raise refuse(gettext_noop("Two columns are taken for “%(column)s”."), column=role)
        if layout.shape == "games":
            found = read_game_list(table, layout, day_first)
        else:
            found = (read_grid if layout.shape == "grid" else read_crosstable)(table, layout)
    except SheetError as error:
        return SheetResults(problems=list(error.problems))
    unread = [column for column in range(table.width) if not "".join(layout.roles[column : column + 1])]
    header = table.find_row(layout.header)
    names = [n for n in unread if header and layout.shape == "games" and heads_players(header.get(n))]
    found.doubts += describe_columns(table, layout.header, names, _MORE_NAMES)
    found.notes += describe_columns(table, layout.header, sorted(set(unread).difference(names)))
    return found


def _drop_match_points(file: ResultsFile) -> None:
    """Take 2–0 and 1–1, or 3–0 and 1–1, for what they are in a file that has no other score: not margins."""
    scores = {tuple(sorted(row.scores)) for row in file.rows if row.scores} - {(1, 1)}
    if scores in ({(0, 2)}, {(0, 3)}) and not any(row.settings for row in file.rows):
        file.rows = [replace(row, scores=row.scores and win_only(row.winner)) for row in file.rows]


def _unify_spellings(file: ResultsFile) -> None:
    """Give one spelling to names that differ only in capitals or in the kind of apostrophe."""
    spellings: dict[str, str] = {}
    names = dict.fromkeys(name for row in file.rows for name in (row.first, row.second, *(row.teams or ())))
    changed = {name: usual for name in names if (usual := spellings.setdefault(name_key(name), name)) != name}
    if not changed:
        return
    for name, usual in changed.items():
        file.notes.append(
            Problem(gettext_noop("“%(name)s” was read as “%(usual)s”."), {"name": name, "usual": usual})
        )
    file.rows = [rename_players(row, changed) for row in file.rows]
    file.rows = [
        replace(row, teams=(changed.get(row.teams[0], row.teams[0]), changed.get(row.teams[1], row.teams[1])))
        if row.teams
        else row
        for row in file.rows
    ]


def rename_players(row: ResultRow, names: dict[str, str]) -> ResultRow:
    return replace(row, first=names.get(row.first, row.first), second=names.get(row.second, row.second))
