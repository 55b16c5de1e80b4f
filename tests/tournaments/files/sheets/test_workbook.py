"""Workbooks written as XML, most of them small files that unpack to a great deal of work."""

import io
import sys
import zipfile

import openpyxl
import pytest

from tournaments.files.sheets import SheetError, read_table, workbook

TEXT = '<c r="{}" t="inlineStr"><is><t>{}</t></is></c>'


def workbook_of(*sheets):
    """Each sheet is given as the XML of its rows."""
    book, blank, filled = openpyxl.Workbook(), io.BytesIO(), io.BytesIO()
    for _ in sheets[1:]:
        book.create_sheet()
    book.save(blank)
    with zipfile.ZipFile(blank) as source, zipfile.ZipFile(filled, "w", zipfile.ZIP_DEFLATED) as target:
        parts = {name: source.read(name) for name in source.namelist()}
        for number, rows in enumerate(sheets, 1):
            parts[f"xl/worksheets/sheet{number}.xml"] = (
                '<worksheet xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main">'
                f"<sheetData>{rows}</sheetData></worksheet>"
            )
        for name, content in parts.items():
            target.writestr(name, content)
    return filled.getvalue()


def test_ten_million_empty_cells_are_refused_unread(monkeypatch):
    monkeypatch.setattr("subprocess.run", lambda *_, **__: pytest.fail("It was read."))

    with pytest.raises(SheetError, match="too large to read"):
        workbook.read_workbook(workbook_of(f"<row>{'<c/>' * 10_000_000}</row>"))


def test_cells_in_the_last_row_are_read_and_formatting_adds_no_columns():
    last_row = f'<row r="1048576">{TEXT.format("A1048576", "Ann")}<c r="XFD1048576" s="0"/></row>'

    assert list(workbook.read_workbook(workbook_of(*[last_row] * 4)).values()) == [{1_048_576: ["Ann"]}] * 4


def test_a_workbook_may_hold_no_more_than_a_csv_file():
    rows = f"<row>{TEXT.format('IV1', 'far')}</row>" + "<row><c><v>1</v></c></row>" * 25_000

    with pytest.raises(SheetError, match="too large to read"):
        workbook.read_workbook(workbook_of(rows))


@pytest.mark.parametrize(
    ("limit", "value"),
    [
        ("MAX_SECONDS", 0.01),
        pytest.param(
            "MAX_MEMORY",
            60 << 20,
            marks=pytest.mark.skipif(sys.platform != "linux", reason="Only Linux caps it."),
        ),
    ],
)
def test_reading_is_ended_at_its_limit(monkeypatch, limit, value):
    monkeypatch.setattr(workbook, limit, value)

    with pytest.raises(SheetError, match="too large to read"):
        workbook.read_workbook(workbook_of(f"<row>{'<c/>' * 1_000_000}</row>"))


def test_a_broken_sheet_is_called_damaged():
    with pytest.raises(SheetError, match="damaged"):
        workbook.read_workbook(workbook_of("<row>"))


def test_an_escaped_carriage_return_is_not_read_as_part_of_a_name():
    table = read_table(workbook_of(f"<row>{TEXT.format('A1', 'Ann Lee_x000D_')}</row>"))

    assert table.rows[0].cells == ("Ann Lee",)
