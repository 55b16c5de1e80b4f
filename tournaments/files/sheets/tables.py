"""Reading any accepted file, or pasted text, into tables of tidy text."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property

from piquet_site.core.decoding import Decoded, NotText, decode
from piquet_site.core.names import clean_name
from piquet_site.core.translatable import Phrases, Translatable, gettext_noop

from .problems import MAX_BYTES, MAX_ROWS, Problem, refuse, refuse_rows
from .text import find_delimiter, find_joint, split_rows
from .workbook import is_workbook, read_workbook

GUESSED_ENCODING = gettext_noop(
    "The file is not Unicode, and its encoding was taken to be %(encoding)s. "
    "If these look wrong, choose another: %(samples)s."
)
#: Every Latin code page of Windows has these in the same place, so no guess among them garbles one.
_SURE = set("ÄÉÓÖÜßäéóöü’«»°")
#: Read wrongly, these are Baltic or Slavic letters, of languages that seldom or never have an é.
_SURE_BESIDE_E_ACUTE = _SURE | set("áâçèêëíîïôú")
#: Where French has no è or ï, so that they are more likely a Czech or Slovak č or ď.
_OUT_OF_PLACE = re.compile(r"[èï](?=[aeiouáéík]|\b)")
_MARKUP = re.compile(r"(?i)\ufeff?\s*(<(\?xml|!doctype|html|table)|\{\\rtf|\[?\s*\{\s*\")")
_NOT_TEXT = {
    "application/pdf": gettext_noop("This is a PDF. Copy the table and paste it, or save it as CSV or XLSX."),
    "image/": gettext_noop("This is a picture. Type the table, or save it as CSV or XLSX."),
    "application/gzip": gettext_noop("This file is compressed. Unpack it first."),
    "": gettext_noop("This file holds characters that are not text. Save it as CSV or XLSX."),
}
# Joiners stay, since some scripts need them.
_INVISIBLE = re.compile(
    r"\x1b\[[\d;]*m|[\x00-\x08\x0e-\x1b\x7f\xad\u200b\u200e\u200f\u202a-\u202e\u2060\ufeff]"
)
_RULE = re.compile(r"(:?-{3,}:?)?")  # Under the headings of a Markdown table.
_TOTAL = re.compile(
    r"((grand |sub-?|sous-)?tota(ls?|ux)|somme|(gesamt|zwischen)?summe|(ins)?gesamt)\b[\s:\d]*", re.IGNORECASE
)


@dataclass(frozen=True)
class Row:
    number: int  # as a spreadsheet shows it
    cells: tuple[str, ...]

    def get(self, column: int | None) -> str:
        return self.cells[column] if column is not None and 0 <= column < len(self.cells) else ""

    @property
    def is_totals(self) -> bool:
        return bool(_TOTAL.fullmatch(next(filter(None, self.cells))))


@dataclass(frozen=True)
class Table:
    """A sheet's rows that hold something. `name` is the sheet's, and empty for text."""

    name: str
    rows: tuple[Row, ...]
    #: What stands between cells: a comma and a space in a list that was typed, and otherwise a tab.
    joint: str = "\t"
    #: The encoding that was taken for a file that is not Unicode.
    guessed_encoding: str = ""
    #: Empty for a workbook.
    delimiter: str = ""
    #: Its workbook's hidden sheets, which are not read.
    hidden: tuple[str, ...] = ()
    #: The names of its workbook's other sheets that hold something, with its own.
    workbook: tuple[str, ...] = ()

    @cached_property
    def width(self) -> int:
        return max(len(row.cells) for row in self.rows)

    def find_row(self, number: int | None) -> Row | None:
        return next((row for row in self.rows if row.number == number), None)

    def list_body(self, header: Row | None) -> list[Row]:
        """List the rows under the header, without repeats of it, comments, or a closing line of totals."""
        rows = [
            row
            for row in self.rows
            if (header is None or (row.number > header.number and row.cells != header.cells))
            and not (row.cells[0].startswith("# ") and not any(row.cells[1:]))
        ]
        if rows and rows[-1].is_totals:
            rows.pop()
        return rows


def check_width(row: Row, header: Row | None) -> None:
    if header and any(row.cells[len(header.cells) :]):
        raise refuse(gettext_noop("It has more cells than the header. Put quotes round text with a comma."))


def read_tables(
    source: bytes | str, sheet: str | None = None, encoding: str = "", delimiter: str = ""
) -> list[Table]:
    """Read each sheet that holds something, or only the one named."""
    if len(source) > MAX_BYTES:
        raise refuse(gettext_noop("The file is over %(limit)s MB."), limit=MAX_BYTES >> 20)
    if isinstance(source, bytes) and is_workbook(source):
        sheets = read_workbook(source)
        hidden = tuple(name for name, rows in sheets.items() if rows is None)
        names = tuple(name for name, rows in sheets.items() if rows)
        tables = [
            Table(name, tuple(_tidy(rows.items())), hidden=hidden, workbook=names)
            for name, rows in sheets.items()
            if rows
        ]
    else:
        text, guess = (source, "") if isinstance(source, str) else _decode(source, encoding)
        text, likeliest = find_delimiter(text)
        delimiter = delimiter or likeliest
        rows = tuple(_tidy(enumerate(split_rows(text, delimiter), 1)))
        tables = [Table("", rows, find_joint(text, delimiter), guess, delimiter)]
    if not (tables := [table for table in tables if table.rows]):
        raise refuse(gettext_noop("The file is empty."))
    if sheet and not (tables := [table for table in tables if table.name == sheet]):
        raise refuse(gettext_noop("The file has no sheet named “%(sheet)s”."), sheet=sheet)
    return tables


def choose_only(tables: list[Table]) -> Table:
    """Return the one table, or refuse several that differ, since reading only the first would lose rows."""
    if len({table.rows for table in tables}) > 1:
        raise refuse(
            gettext_noop("Several sheets could be meant: %(sheets)s. Choose one, or save it by itself."),
            sheets=", ".join(table.name for table in tables),
        )
    return tables[0]


def describe_columns(
    table: Table, header: int | None, columns: Iterable[int], template: str = ""
) -> list[Problem]:
    """Name, in one note, those of these columns that hold anything: by default, as left out."""
    headings = table.find_row(header) or Row(0, ())
    body = [row for row in table.rows if row.number > headings.number]
    filled = (column for column in columns if any(row.get(column) for row in body))
    names = Phrases(
        Translatable(gettext_noop("“%(heading)s”"), {"heading": heading[:40]})
        if (heading := headings.get(column))
        else Translatable(gettext_noop("no. %(column)s"), {"column": column + 1})
        for column in filled
    )
    template = template or gettext_noop("These columns were left out: %(columns)s.")
    return [Problem(template, {"columns": names})] if names else []


def describe_hidden(table: Table) -> list[Problem]:
    message = gettext_noop("The sheet “%(sheet)s” was left out, as it is hidden.")
    return [Problem(message, {"sheet": name}) for name in table.hidden]


def describe_encoding(table: Table) -> tuple[list[Problem], list[Problem]]:
    """Show the encoding that was guessed, and text that rests on it: as a note, or else as a doubt.

    No guess is sure of a short list, so it is a doubt unless it is Windows-1252 with plainly Western letters.
    """
    if not table.guessed_encoding:
        return [], []
    accented = dict.fromkeys(cell for row in table.rows for cell in row.cells if not cell.isascii())
    letters = {letter for cell in accented for letter in cell if not letter.isascii()}
    unsure = letters - (_SURE_BESIDE_E_ACUTE if "é" in letters else _SURE)
    unsure.update(*map(_OUT_OF_PLACE.findall, accented))
    samples = ", ".join(cell[:40] for cell in sorted(accented, key=unsure.isdisjoint)[:12])
    said = [Problem(GUESSED_ENCODING, {"encoding": table.guessed_encoding, "samples": samples})]
    return ([], said) if unsure or table.guessed_encoding != "cp1252" else (said, [])


def tidy_cell(text: str) -> str:
    if text.isascii() and text.isprintable():  # As most are, and far quicker.
        return " ".join(text.split())
    return clean_name(_INVISIBLE.sub("", text))


def _decode(data: bytes, encoding: str) -> Decoded:
    try:
        decoded = decode(data, encoding)
    except NotText as error:
        raise refuse(
            next(text for kind, text in _NOT_TEXT.items() if error.media_type.startswith(kind))
        ) from error
    if _MARKUP.match(decoded.text):
        raise refuse(gettext_noop("This is HTML, XML, JSON or rich text. Save the table as CSV or XLSX."))
    return decoded


def _tidy(rows: Iterable[tuple[int, list[str]]]) -> Iterator[Row]:
    filled = []
    for row in rows:
        if any(row[1]):
            filled.append(row)
        if len(filled) > MAX_ROWS + 1:
            raise refuse_rows()
    for number, raw in filled:
        cells = tuple(map(tidy_cell, raw))
        if any(cells) and not (len(cells) > 1 and all(map(_RULE.fullmatch, cells))):
            yield Row(number, cells)
