"""Taking the names from a table's columns, and saying what was passed over."""

import re
from collections.abc import Container, Sequence

from piquet_site.core.translatable import gettext_noop

from .cells import is_blank, name_key, strip_markup
from .layout import Layout, find_header, is_name_heading, is_rating
from .name_lists import LEFT_OUT, ONE_NAME, NameList, looks_like_several
from .name_words import count_words, is_full_name, is_title, may_be_title, strip_marker
from .problems import Problem, collecting, refuse
from .tables import Row, Table, check_width

_HEADINGS = gettext_noop("“%(text)s” was taken for headings.")
_COLUMN = gettext_noop("Column %(column)s was left out: “%(text)s”.")
_JOINED = gettext_noop("Two columns were joined into one name, as in “%(text)s”.")
_YEARS = gettext_noop("Numbers such as %(text)s were taken for ratings, but may be years.")
_SHOWN = 6


def read_name_columns(
    table: Table, layout: Layout, known: Container[str], problems: list[Problem]
) -> NameList:
    """Read the layout's columns. A row that cannot be read is added to `problems`."""
    if not layout.name_columns:
        raise refuse(gettext_noop("No column of names was found. Head one “Name”."))
    header, found = table.find_row(layout.header), NameList()
    body = table.list_body(header)
    for row in body:
        with collecting(problems, row.number):
            check_width(row, header)
            _read_row(row, layout, known, found)
    read = {row.number for row in body}
    for row in table.rows:
        if row.number not in read and not (header and row.cells == header.cells):
            is_record = "@" in row.get(layout.email) or is_rating(row.get(layout.rating))
            found.report(LEFT_OUT, row.number, _join(row), sure=not is_record)
    is_named = bool(header and find_header(table)[0] == header)
    if header and not is_named:
        # Headings in words that we don't know may be the first player.
        above_full_names = any(is_full_name(row.get(0)) for row in found.rows)
        is_sure = above_full_names and count_words(_name_in(header, layout)) == 1
        found.report(_HEADINGS, header.number, _join(header), sure=is_sure)
    if not is_named and len(layout.name_columns) > 1 and found.rows:
        # Without an address or a rating, a row may as well hold two first names.
        is_sure = layout.email is not None or layout.rating is not None
        is_sure = is_sure or all(name_key(row.get(0)) in known for row in found.rows)
        found.report(_JOINED, found.rows[0].number, found.rows[0].get(0), sure=is_sure)
    ratings = [text for row in found.rows if (text := row.get(2))]
    if header is None and ratings and all(re.fullmatch(r"19[2-9]\d|20[0-2]\d", each) for each in ratings):
        found.report(_YEARS, found.rows[0].number, ratings[0])
    _note_columns(body, layout, header if is_named else None, found)
    return found


def _read_row(row: Row, layout: Layout, known: Container[str], found: NameList) -> None:
    name, email, rating = _name_in(row, layout), row.get(layout.email), row.get(layout.rating)
    if layout.header is None:
        name = strip_marker(name)
    if name_key(name) not in known:
        is_alone = not (email or rating) and sum(map(bool, row.cells)) == 1
        if is_alone and (not name or is_title(name) or (layout.header is None and may_be_title(name))):
            is_sure = not name or (is_title(name) and not found.rows)
            found.report(LEFT_OUT, row.number, _join(row), sure=is_sure)
            return
        if looks_like_several(name):
            found.report(ONE_NAME, row.number, name)
    if name or email or rating:
        found.rows.append(Row(row.number, (name, email, rating)))
    else:
        found.report(LEFT_OUT, row.number, _join(row), sure=True)


def _note_columns(body: Sequence[Row], layout: Layout, header: Row | None, found: NameList) -> None:
    """Doubt each unread column that may hold more players. A heading that we know says whether it does."""
    used = {*layout.name_columns, layout.email, layout.rating, layout.phone, layout.tags, layout.notes}
    unread: dict[int, list[str]] = {}
    for row in body:
        for column, cell in enumerate(row.cells):
            if column not in used and not is_blank(cell) and any(map(str.isalpha, cell)) and "@" not in cell:
                unread.setdefault(column, []).append(cell)
    for column, cells in sorted(unread.items()):
        if header:
            heading = header.get(column).rstrip("0123456789 ")
            may_be_players = layout.name is not None and is_name_heading(heading) and is_full_name(cells[0])
        else:
            may_be_players = not all(map(may_be_title, cells))
        if may_be_players:
            sample = ", ".join(each[:40] for each in cells[:_SHOWN]) + "…" * (len(cells) > _SHOWN)
            found.doubts.append(Problem(_COLUMN, {"column": column + 1, "text": sample}))


def _name_in(row: Row, layout: Layout) -> str:
    return " ".join(filter(None, (strip_markup(row.get(column)) for column in layout.name_columns)))


def _join(row: Row) -> str:
    return ", ".join(filter(None, row.cells))
