"""Exports that open correctly in a spreadsheet, where users' text is never run as a formula."""

import csv
import datetime
import io
import re
from collections.abc import Iterable, Sequence
from decimal import Decimal
from fractions import Fraction

from .names import clean_name

Value = str | int | float | Decimal | Fraction | datetime.date | None
#: Text that a spreadsheet would run, with any apostrophes that guard it.
FORMULA = re.compile(r"'*\s*[-=+@]")


def guard(text: str) -> str:
    """Put an apostrophe before text that a spreadsheet would run. Reading takes it off again."""
    return f"'{text}" if FORMULA.match(text) else text


def write_csv(rows: Iterable[Sequence[Value]], decimal_mark: str = ".") -> bytes:
    """Write UTF-8, with the byte-order mark that Excel needs. The first row is the header.

    Where the decimal mark is a comma, spreadsheets expect semicolons between cells.
    """

    def write_cell(value: Value) -> Value:
        if isinstance(value, float | Decimal) and decimal_mark != ".":
            return str(value).replace(".", decimal_mark)
        return guard(value) if isinstance(value, str) else value

    text = io.StringIO()
    # With all text quoted, an Excel that splits at another delimiter cannot cut a formula out of a first cell.
    writer = csv.writer(text, delimiter=";" if decimal_mark == "," else ",", quoting=csv.QUOTE_NONNUMERIC)
    writer.writerows(map(write_cell, map(_simplify, row)) for row in rows)
    return text.getvalue().encode("utf-8-sig")


def write_xlsx(rows: Iterable[Sequence[Value]]) -> bytes:
    """Write one sheet, whose first row is the header."""
    # Here, since it would add a quarter of a second to the start of every command.
    import openpyxl
    from openpyxl.styles import Font
    from openpyxl.utils import get_column_letter

    book = openpyxl.Workbook()
    sheet = book.worksheets[0]
    sheet.title = "Piquet"
    sheet.freeze_panes = "A2"
    widths: dict[int, int] = {}
    for number, row in enumerate(rows, 1):
        for column, value in enumerate(map(_simplify, row), 1):
            cell = sheet.cell(number, column, value)
            if isinstance(value, str):
                cell.data_type = "s"
                cell.quotePrefix = guard(value) != value  # so it stays text when edited, too
            if number == 1:
                cell.font = Font(bold=True)
            widths[column] = max(widths.get(column, 0), len(str(value)))
    for column, width in widths.items():
        sheet.column_dimensions[get_column_letter(column)].width = min(width + 3, 50)
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def _simplify(value: Value) -> str | int | float | Decimal | datetime.date | None:
    if isinstance(value, Fraction):
        return int(value) if value.denominator == 1 else round(float(value), 4)
    return clean_name(value) if isinstance(value, str) else value
