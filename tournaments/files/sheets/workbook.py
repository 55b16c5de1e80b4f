"""The cells of an XLSX workbook, as text."""

import io
import json
import re
import subprocess
import sys
import zipfile

from piquet_site.core.translatable import gettext_noop

from . import workbook_process
from .limits import MAX_BYTES, MAX_ELEMENTS, MAX_MEMORY, MAX_ROWS, MAX_SECONDS, MAX_UNPACKED, refuse_rows
from .problems import SheetError, refuse

_FILLED = re.compile(rb"</(\w+:)?(v|is)>")


def read_workbook(data: bytes) -> dict[str, dict[int, list[str]]]:
    """For each visible sheet, its rows that hold something, by number."""
    try:
        _inspect(data)
    except SheetError:
        raise
    except Exception as error:  # zipfile raises many types for a damaged file
        raise _refuse_damage() from error
    # It may hold as much text as a CSV file. -P keeps the script's neighbours from hiding modules of their names.
    command = [sys.executable, "-P", workbook_process.__file__, str(MAX_MEMORY), str(MAX_BYTES)]
    try:
        run = subprocess.run(command, input=data, capture_output=True, timeout=MAX_SECONDS, check=False)
    except subprocess.TimeoutExpired as error:
        raise _refuse_size() from error
    if run.returncode:
        raise _refuse_size() if run.returncode == workbook_process.TOO_LARGE else _refuse_damage()
    sheets = json.loads(run.stdout)
    return {title: {int(number): cells for number, cells in rows.items()} for title, rows in sheets.items()}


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
        if sum(xml.count(b"<") - xml.count(b"</") for xml in map(archive.read, names)) > MAX_ELEMENTS:
            raise _refuse_size()
        sheets = (archive.read(name) for name in names if name.startswith("xl/worksheets/"))
        if sum(bool(_FILLED.search(row)) for xml in sheets for row in xml.split(b"row>")) > MAX_ROWS + 1:
            raise refuse_rows()


def _refuse_damage() -> SheetError:
    return refuse(gettext_noop("This workbook is damaged. Open it and save it again as XLSX."))


def _refuse_size() -> SheetError:
    return refuse(
        gettext_noop(
            "This workbook is too large to read. Copy just the table into a new one, or save it as CSV."
        )
    )
