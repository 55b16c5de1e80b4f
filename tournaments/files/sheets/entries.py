"""Entry lists: who is coming, with an address and a rating where known."""

import re
from collections import defaultdict
from collections.abc import Container, Iterable
from dataclasses import dataclass, replace
from functools import lru_cache

from piquet_site.core.translatable import gettext_noop

from .cells import is_blank, name_key, strip_markup
from .layout import ADDRESS, Layout, find_header, find_rating, guess_layout
from .name_columns import read_name_columns
from .name_lists import read_name_list
from .problems import Problem, SheetError, collecting, refuse
from .result_layouts import guess_result_layout
from .tables import (
    Row,
    Table,
    choose_only,
    describe_columns,
    describe_encoding,
    describe_hidden,
    read_tables,
    tidy_cell,
)

MAX_NAME = 100
MAX_ADDRESS = 254
MAX_RATING = 4000
_WITH_ADDRESS = re.compile(r"(.*?)[\s–-]*[<( ](\S+@[^\s>)]+)[>)]?")
_EXACT = re.compile(r"(.*?)(?: <(\S+@\S+)>)?(?: \[(\d+)\])?")
MAX_COLUMNS = 40
# FIDE's tournament report, PGN, and our own record of a game.
_OTHER_FILES = re.compile(
    r'001 \d+ .* \d+\.\d \d+|\[(Event|White) ".*"\]|(Elder|Younger|Stock|Trick \d+): \w\w \w\w'
)
_KEPT = gettext_noop(
    "These columns are kept with each player's details, and are not used otherwise: %(columns)s."
)
_AMBIGUOUS = gettext_noop(
    "%(name)s is also in row %(other)s. Delete one row, or tell the two apart by name or address."
)
_REPEATED = gettext_noop("%(name)s repeats row %(other)s, and counts once.")
_NAMESAKE = gettext_noop("%(name)s has another address in row %(other)s, and counts as two people.")
_SAME_ADDRESS = gettext_noop("%(name)s has the same address as row %(other)s.")


@dataclass(frozen=True)
class Entry:
    name: str
    email: str | None  # in lower case
    rating: int | None
    row: int
    phone: str = ""
    tags: str = ""
    notes: str = ""
    #: Its cells in the list's other columns, each with its heading.
    columns: tuple[tuple[str, str], ...] = ()


@dataclass(frozen=True)
class EntryList:
    """`notes` tell of rows that were folded or left out, and of people who share a name or an address.

    `doubts` tell of guesses that may have lost or invented a name. With any, import nothing until the user agrees.
    """

    entries: tuple[Entry, ...]
    layout: Layout
    notes: tuple[Problem, ...]
    doubts: tuple[Problem, ...] = ()


def read_entries(source: bytes | str, *, sheet: str | None = None, known: Container[str] = ()) -> EntryList:
    """Read a file's bytes, or pasted text, guessing the layout."""
    table = read_table(source, sheet=sheet)
    return parse_entries(table, guess_layout(table), known)


def read_table(
    source: bytes | str, *, sheet: str | None = None, encoding: str = "", delimiter: str = ""
) -> Table:
    """Read the sheet that is named, else the one most like an entry list."""
    tables = read_tables(source, sheet, encoding, delimiter)
    likeness = [len(find_header(table)[1]) for table in tables]
    return choose_only([table for table, like in zip(tables, likeness, strict=True) if like == max(likeness)])


def parse_entries(table: Table, layout: Layout, known: Container[str] = ()) -> EntryList:
    """Read the entries. Rows with one name and one address are one person, whose later rating stands.

    Namesakes with different addresses are different people. Namesakes without an address are refused.
    `known` holds the `name_key` of each of the club's players, which settles some doubts.
    """
    _refuse_other_files(table)
    problems: list[Problem] = []
    is_list = layout == Layout()
    found = read_name_list(table, known) if is_list else read_name_columns(table, layout, known, problems)
    entries, notes = _parse_rows(found.rows, problems)
    if not (entries or found.doubts):
        raise SheetError(Problem(gettext_noop("The list has no players.")), *found.notes)
    return EntryList(entries, layout, (*found.notes, *notes), tuple(found.doubts))


def parse_file(
    table: Table, layout: Layout, known: Container[str] = (), *, keep_others: bool = True
) -> EntryList:
    """Read the entries as `parse_entries` does, with their details, and with notes on the file as a whole."""
    read = parse_entries(table, layout, known)
    if layout != Layout():
        read = _add_details(read, table, keep_others=keep_others)
    notes, doubts = describe_encoding(table)
    return replace(read, notes=(*notes, *describe_hidden(table), *read.notes), doubts=(*doubts, *read.doubts))


def write_exact(entries: Iterable[Entry]) -> str:
    """Write one player to a line, for the user to correct and `read_exact` to read."""
    return "\n".join(
        each.name + (f" <{each.email}>" if each.email else "") + (f" [{each.rating}]" if each.rating else "")
        for each in entries
    )


def read_exact(text: str) -> EntryList:
    """Take each line for one name as it is written, perhaps followed by <an address> and [a rating]."""
    rows = []
    for number, line in enumerate(map(tidy_cell, text.splitlines()), 1):
        if line:
            parts = _EXACT.fullmatch(line) if len(line) <= MAX_NAME + MAX_ADDRESS else None
            rows.append(Row(number, parts.groups("") if parts else (line,)))
    if not rows:
        raise refuse(gettext_noop("The list has no players."))
    entries, notes = _parse_rows(rows, [])
    return EntryList(entries, Layout(), tuple(notes))


def check_name(name: str) -> str:
    if not name:
        raise refuse(gettext_noop("The name is missing."))
    if len(name) > MAX_NAME:
        raise refuse(gettext_noop("The name is over %(limit)s characters long."), limit=MAX_NAME)
    if not any(map(str.isalnum, name)) or re.fullmatch(r"#[A-Z/0]+[!?]|#N/A", name) or "\ufffd" in name:
        raise refuse(gettext_noop("“%(value)s” is not a name."), value=name)
    return name


@lru_cache(4096)
def read_name(cell: str) -> str:
    return check_name(strip_markup(cell))


def _refuse_other_files(table: Table) -> None:
    lines = [" ".join(row.cells) for row in table.rows[:60]]
    wordy = sum(
        len(re.findall(r"(?<!\S)\d\S*", max(row.cells, key=len)[:400])) > 3 for row in table.rows[:60]
    )
    if any(map(_OTHER_FILES.match, lines)) or (
        2 * wordy > len(lines) and not find_header(table)[1] and len(lines) > 3
    ):
        raise refuse(gettext_noop("This is not a list of players, but a report or a record of games."))
    if table.width > 2 and (results := guess_result_layout(table, "games")).is_complete and results.header:
        raise refuse(
            gettext_noop("This is not a list of players, but of results. Import it as past results.")
        )


def _add_details(read: EntryList, table: Table, *, keep_others: bool) -> EntryList:
    """Give the entries their phone numbers, tags and notes, and say what became of the other columns."""
    layout, rows = read.layout, {row.number: row for row in table.rows}
    used = {*layout.name_columns, layout.email, layout.rating, layout.phone, layout.tags, layout.notes}
    headings = rows.get(layout.header or 0, Row(0, ())).cells
    others = [column for column in range(table.width) if column not in used]
    kept = [
        n
        for n in others
        if keep_others and n < len(headings) and headings[n] and headings.index(headings[n]) == n
    ]
    kept = kept[:MAX_COLUMNS]
    entries = tuple(
        replace(
            entry,
            phone=(row := rows[entry.row]).get(layout.phone),
            tags=row.get(layout.tags).replace(";", ","),
            notes=row.get(layout.notes),
            columns=tuple((headings[column][:200], row.get(column)) for column in kept if row.get(column)),
        )
        for entry in read.entries
    )
    notes = [
        *describe_columns(table, layout.header, kept, _KEPT),
        *describe_columns(table, layout.header, sorted(set(others).difference(kept))),
    ]
    return replace(read, entries=entries, notes=(*notes, *read.notes))


def _parse_rows(rows: Iterable[Row], problems: list[Problem]) -> tuple[tuple[Entry, ...], list[Problem]]:
    entries = []
    for row in rows:
        with collecting(problems, row.number):
            entries.append(_parse_entry(row))
    entries, notes = _fold(entries, problems)
    if problems:
        raise SheetError(*sorted(problems, key=lambda problem: problem.row or 0))
    return tuple(entries), notes


def _parse_entry(row: Row) -> Entry:
    name, email, rating = map(row.get, range(3))
    if not email and len(name) <= MAX_NAME + MAX_ADDRESS and (both := _WITH_ADDRESS.fullmatch(name)):
        name, email = both[1].strip('" '), both[2]
    return Entry(check_name(name), _parse_email(email), parse_rating(rating), row.number)


def _parse_email(text: str) -> str | None:
    if is_blank(text):
        return None
    address = text.lower().rpartition("<")[2].rstrip(">,;.").removeprefix("mailto:")
    if len(address) > MAX_ADDRESS or text.count("@") > 1 or not ADDRESS.fullmatch(address):
        raise refuse(gettext_noop("“%(value)s” is not an e-mail address."), value=text)
    return address


def parse_rating(text: str) -> int | None:
    if is_blank(text):
        return None
    number = find_rating(text)
    if number is None or not 0 <= number <= MAX_RATING:
        raise refuse(
            gettext_noop("The rating “%(value)s” is not a number from 0 to %(limit)s."),
            value=text,
            limit=MAX_RATING,
        )
    return round(number) or None  # lists write 0 for "unrated"


def _fold(entries: list[Entry], problems: list[Problem]) -> tuple[list[Entry], list[Problem]]:
    """Make one entry of each person's rows, with notes on the rows that share a name or an address."""
    people: defaultdict[str, dict[str | None, Entry]] = defaultdict(dict)
    owners: dict[str, Entry] = {}
    notes = []
    for entry in entries:
        namesakes = people[name_key(entry.name)]
        earlier = namesakes.get(entry.email) or next(iter(namesakes.values()), None)
        if earlier and not (earlier.email and entry.email):
            problems.append(_compare(_AMBIGUOUS, entry, earlier))
            continue
        if earlier and earlier.email == entry.email:
            notes.append(_compare(_REPEATED, entry, earlier))
            entry = replace(earlier, rating=entry.rating or earlier.rating)
        elif earlier:
            notes.append(_compare(_NAMESAKE, entry, earlier))
        elif entry.email and (owner := owners.setdefault(entry.email, entry)) is not entry:
            notes.append(_compare(_SAME_ADDRESS, entry, owner))
        namesakes[entry.email] = entry
    folded = (each for group in people.values() for each in group.values())
    return sorted(folded, key=lambda each: each.row), notes


def _compare(template: str, entry: Entry, earlier: Entry) -> Problem:
    return Problem(template, {"name": entry.name, "other": earlier.row}, entry.row)
