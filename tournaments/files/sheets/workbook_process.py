"""A script that reads a workbook from standard input, and prints its sheets' filled rows as JSON.

Calamine keeps 32 bytes for each cell of a sheet's rectangle, filled or not, so two far cells can take gigabytes.
`workbook.py` runs this as a process that it can end. It imports nothing of ours, in order to start quickly.

Calamine also gives an error cell as empty, and “#REF!” must not pass for that.
"""

import datetime
import io
import json
import re
import sys
import zipfile

from python_calamine import CalamineError, CalamineSheet, PasswordError, SheetVisibleEnum, load_workbook

#: Exit statuses. Any other failure means a damaged workbook.
TOO_LARGE, TOO_LONG, HAS_PASSWORD = 11, 12, 13


def main(max_rows: int, max_cells: int, max_text: int) -> None:
    data = sys.stdin.buffer.read()
    is_zip = data.startswith(b"PK")
    book = load_workbook(_mark_errors_as_text(data) if is_zip else io.BytesIO(data))
    errors = {} if is_zip else _find_xls_errors(data)
    sheets: dict[str, dict[int, list[str]] | None] = {}
    for about in book.sheets_metadata:
        if about.visible != SheetVisibleEnum.Visible:
            sheets[about.name] = None
            continue
        sheet = book.get_sheet_by_name(about.name)
        if (max_cells := max_cells - sheet.height * sheet.width) < 0:
            sys.exit(TOO_LARGE)
        rows = sheets[about.name] = _read_rows(sheet, errors.get(about.name, {}))
        if (max_rows := max_rows - len(rows) + 1) < 0:
            sys.exit(TOO_LONG)
        if (max_text := max_text - sum(len(cell) + 1 for row in rows.values() for cell in row)) < 0:
            sys.exit(TOO_LARGE)
    print(json.dumps(sheets))


def _mark_errors_as_text(data: bytes) -> io.BytesIO:
    with zipfile.ZipFile(io.BytesIO(data)) as source, zipfile.ZipFile(marked := io.BytesIO(), "w") as target:
        for name in source.namelist():
            part = re.sub(rb'(<(?:\w+:)?c [^<>]*?\bt=)"e"', rb'\1"str"', source.read(name))  # XLSX
            target.writestr(
                name, part.replace(b' office:string-value="" calcext:value-type="error"', b"")
            )  # ODS
    marked.seek(0)
    return marked


def _find_xls_errors(data: bytes) -> dict[str, dict[tuple[int, int], str]]:
    """Give each sheet's error cells, by row and column."""
    import xlrd  # Few workbooks need it.

    book = xlrd.open_workbook(
        file_contents=data, logfile=sys.stderr, ragged_rows=True, ignore_workbook_corruption=True
    )
    return {
        sheet.name: {
            (row, column): xlrd.error_text_from_code[cell.value]
            for row, cells in enumerate(sheet.get_rows())
            for column, cell in enumerate(cells)
            if cell.ctype == xlrd.XL_CELL_ERROR
        }
        for sheet in book.sheets()
    }


def _read_rows(sheet: CalamineSheet, errors: dict[tuple[int, int], str]) -> dict[int, list[str]]:
    top, left = sheet.start or (0, 0)
    rows = {
        number: [""] * left + [_to_text(value) for value in values]
        for number, values in enumerate(sheet.to_python(), top + 1)
        if values.count("") < len(values)
    }
    for (row, column), text in errors.items():
        rows.setdefault(row + 1, [""] * (left + sheet.width))[column] = text
    # A round or a date that is merged down a column belongs to each row beside it.
    for (first, column), (last, last_column) in sheet.merged_cell_ranges or ():
        if column == last_column and column < len(above := rows.get(first + 1, [])):
            for number in rows.keys() & range(first + 2, last + 2):
                rows[number][column] = above[column]
    return dict(sorted(rows.items()))


def _to_text(value: object) -> str:
    if isinstance(value, datetime.datetime):
        return value.isoformat(" ")
    if isinstance(value, float):
        # Never three decimals, which would look like a group of thousands.
        text = f"{value:.6f}".rstrip("0").removesuffix(".")
        return text + "0" * (len(text.partition(".")[2]) == 3)
    return str(value)


if __name__ == "__main__":
    try:
        main(*map(int, sys.argv[1:]))
    except PasswordError:
        sys.exit(HAS_PASSWORD)
    except CalamineError as error:
        sys.exit(TOO_LARGE if "limit exceeded" in str(error) else 1)
