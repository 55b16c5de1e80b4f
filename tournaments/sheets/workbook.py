"""The cells of an XLSX workbook, as text."""

import datetime
import io
import re
import warnings
import zipfile

import openpyxl

from .limits import MAX_ROWS, MAX_UNPACKED, refuse_rows
from .problems import SheetError, gettext_noop, refuse

_FILLED = re.compile(rb"</(\w+:)?(v|is)>")
_MAX_COLUMNS = 256
_LAST_ROW = 1_048_576


def read_workbook(data: bytes) -> dict[str, dict[int, list[str]]]:
    """For each visible sheet, its rows that hold something, by number."""
    try:
        _inspect(data)
        with warnings.catch_warnings(action="ignore"):  # of styles and extensions that we don't read
            return _read(data)
    except SheetError:
        raise
    except Exception as error:  # openpyxl has no error type of its own for a damaged file
        raise refuse(gettext_noop("This workbook is damaged. Open it and save it again as XLSX.")) from error


def _inspect(data: bytes) -> None:
    """Refuse what is too large before parsing any of it."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if sum(item.file_size for item in archive.infolist()) > MAX_UNPACKED:
            raise refuse(gettext_noop("The file unpacks to over %(limit)s MB."), limit=MAX_UNPACKED >> 20)
        names = archive.namelist()
        if "content.xml" in names:
            raise refuse(gettext_noop("This is an OpenDocument (.ods) file. Save it as CSV or XLSX."))
        if "xl/workbook.xml" not in names:
            raise refuse(
                gettext_noop("This is a zip, Word, Numbers or XLSB file. Save the table as CSV or XLSX.")
            )
        sheets = (archive.read(name) for name in names if name.startswith("xl/worksheets/"))
        if sum(bool(_FILLED.search(row)) for xml in sheets for row in xml.split(b"row>")) > MAX_ROWS + 1:
            raise refuse_rows()


def _read(data: bytes) -> dict[str, dict[int, list[str]]]:
    book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
    sheets = {}
    for sheet in book.worksheets:
        if sheet.sheet_state != "visible":
            continue
        sheet.reset_dimensions()  # some programs state them wrongly
        rows = {}
        for number, values in zip(range(1, _LAST_ROW + 1), sheet.iter_rows(values_only=True), strict=False):
            if any(cells := [_to_text(value) for value in values[:_MAX_COLUMNS]]):
                rows[number] = cells
        width = max(map(len, rows.values()), default=0)
        sheets[sheet.title] = {number: cells + [""] * (width - len(cells)) for number, cells in rows.items()}
    return sheets


def _to_text(value: object) -> str:
    if isinstance(value, datetime.datetime):
        return value.isoformat(" ")
    if isinstance(value, float):
        # Never three decimals, which would look like a group of thousands.
        return f"{value:.6f}".removesuffix(".000000")
    return "" if value is None else str(value)
