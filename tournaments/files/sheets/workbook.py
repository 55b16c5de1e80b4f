"""The cells of an XLSX workbook, as text."""

import io
import json
import re
import subprocess
import sys
import zipfile

from piquet_site.core.translatable import gettext_noop

from . import workbook_process
from .problems import MAX_BYTES, MAX_ROWS, SheetError, refuse, refuse_rows

MAX_UNPACKED = 50 << 20
MAX_ELEMENTS = 2_000_000  # 50,000 rows of ten cells make about 1.5 million XML elements.
MAX_MEMORY = 300 << 20
MAX_SECONDS = 30
_DAMAGED = gettext_noop("This workbook is damaged. Open it and save it again as XLSX.")
_TOO_LARGE = gettext_noop(
    "This workbook is too large to read. Copy just the table into a new one, or save it as CSV."
)
_FILLED = re.compile(rb"</(\w+:)?(v|is)>")


def read_workbook(data: bytes) -> dict[str, dict[int, list[str]]]:
    """Read each visible sheet's rows that hold something, by number."""
    try:
        _inspect(data)
    except SheetError:
        raise
    except Exception as error:  # zipfile raises many types for a damaged file
        raise refuse(_DAMAGED) from error
    # It may hold as much text as a CSV file. -P keeps the script's neighbours from hiding modules of their names.
    command = [sys.executable, "-P", workbook_process.__file__, str(MAX_MEMORY), str(MAX_BYTES)]
    try:
        run = subprocess.run(command, input=data, capture_output=True, timeout=MAX_SECONDS, check=False)
    except subprocess.TimeoutExpired as error:
        raise refuse(_TOO_LARGE) from error
    if run.returncode:
        raise refuse(_TOO_LARGE if run.returncode == workbook_process.TOO_LARGE else _DAMAGED)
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
            raise refuse(_TOO_LARGE)
        sheets = (archive.read(name) for name in names if name.startswith("xl/worksheets/"))
        if sum(bool(_FILLED.search(row)) for xml in sheets for row in xml.split(b"row>")) > MAX_ROWS + 1:
            raise refuse_rows()
