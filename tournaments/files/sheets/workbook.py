"""The cells of an XLSX, XLS or ODS workbook, as text."""

import io
import json
import sys
import zipfile

from piquet_site.core.translatable import gettext_noop
from piquet_site.core.watched import run_watched

from . import workbook_process
from .problems import MAX_BYTES, MAX_ROWS, refuse, refuse_rows

MAX_UNPACKED = 50 << 20
MAX_CELLS = 5_000_000  # In the sheets' rectangles, filled or not.
MAX_MEMORY = 300 << 20
MAX_SECONDS = 30
_ZIP, _COMPOUND = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_DAMAGED = gettext_noop("This file is damaged, or is not a workbook. Save the table again as CSV or XLSX.")
_REFUSALS = {
    workbook_process.TOO_LARGE: gettext_noop(
        "This workbook is too large to read. Copy just the table into a new one, or save it as CSV."
    ),
    workbook_process.HAS_PASSWORD: gettext_noop("This workbook has a password. Save it without one."),
}


def is_workbook(data: bytes) -> bool:
    return data.startswith((_ZIP, _COMPOUND))


def read_workbook(data: bytes) -> dict[str, dict[int, list[str]] | None]:
    """Read each sheet's rows that hold something, by number. A hidden sheet gives None."""
    if data.startswith(_ZIP) and _measure_unpacked(data) > MAX_UNPACKED:
        raise refuse(gettext_noop("The file unpacks to over %(limit)s MB."), limit=MAX_UNPACKED >> 20)
    status, output = _run_reader(data)
    if status == workbook_process.TOO_LONG:
        raise refuse_rows()
    if status:
        raise refuse(_REFUSALS.get(status, _DAMAGED))
    return {
        title: rows and {int(number): cells for number, cells in rows.items()}
        for title, rows in json.loads(output).items()
    }


def _measure_unpacked(data: bytes) -> int:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            return sum(item.file_size for item in archive.infolist())
    except Exception as error:  # zipfile raises many types for a damaged file
        raise refuse(_DAMAGED) from error


def _run_reader(data: bytes) -> tuple[int, bytes]:
    # -P keeps the script's neighbours from hiding modules of their names.
    command = [sys.executable, "-P", workbook_process.__file__, *map(str, (MAX_ROWS, MAX_CELLS, MAX_BYTES))]
    ended = run_watched(command, data, seconds=MAX_SECONDS, memory=MAX_MEMORY)
    return ended or (workbook_process.TOO_LARGE, b"")
