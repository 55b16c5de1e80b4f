"""A script that reads a workbook from standard input, and prints its visible sheets' filled rows as JSON.

A small workbook can make openpyxl take any amount of time and memory, so `workbook.py` runs this as a process that it
can end. It imports nothing of ours, in order to start quickly.
"""

import datetime
import io
import json
import sys
from collections.abc import Iterator
from operator import itemgetter
from typing import Any

#: The exit status for a workbook that is too large. Any other failure means a damaged one.
TOO_LARGE = 3
_MAX_COLUMNS = 256
_LAST_ROW = 1_048_576


def main(max_memory: int, max_text: int) -> None:
    # openpyxl would import NumPy, which is slow and reserves memory for every processor core.
    sys.modules["numpy"] = None  # type: ignore[assignment]
    import openpyxl

    if sys.platform == "linux":  # No other system enforces it.
        import resource

        resource.setrlimit(resource.RLIMIT_DATA, (max_memory, max_memory))
    file = io.BytesIO(sys.stdin.buffer.read())
    book = openpyxl.load_workbook(file, read_only=True, data_only=True, keep_links=False)
    sheets, size = {}, 0
    for sheet in book.worksheets:
        if sheet.sheet_state != "visible":
            continue
        rows, width = {}, 0
        for number, cells in _read_rows(sheet):
            rows[number], width = cells, max(width, len(cells))
            size += sum(map(len, cells))
            if size + width * len(rows) > max_text:
                sys.exit(TOO_LARGE)
        size += width * len(rows)
        sheets[sheet.title] = {number: cells + [""] * (width - len(cells)) for number, cells in rows.items()}
    print(json.dumps(sheets))


def _read_rows(sheet: Any) -> Iterator[tuple[int, list[str]]]:
    from openpyxl.utils.escape import unescape  # Excel stores a carriage return as _x000D_

    sheet.reset_dimensions()  # some programs state them wrongly
    rows = zip(range(1, _LAST_ROW + 1), sheet.iter_rows(values_only=True), strict=False)
    for number, values in filter(itemgetter(1), rows):  # a gap comes as one empty row after another
        cells = [unescape(_to_text(value)) for value in values[:_MAX_COLUMNS]]
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            yield number, cells


def _to_text(value: object) -> str:
    if isinstance(value, datetime.datetime):
        return value.isoformat(" ")
    if isinstance(value, float):
        # Never three decimals, which would look like a group of thousands.
        return f"{value:.6f}".removesuffix(".000000")
    return "" if value is None else str(value)


if __name__ == "__main__":
    try:
        main(*map(int, sys.argv[1:]))
    except MemoryError:
        sys.exit(TOO_LARGE)
