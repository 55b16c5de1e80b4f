"""Workbooks written as XML, most of them small files that unpack to a great deal of work."""

import io
import zipfile
from pathlib import Path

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


@pytest.mark.parametrize("kind", ["xls", "ods", "strict.xlsx"])
def test_every_kind_of_workbook_is_read(kind):
    table = read_table((Path(__file__).parent / "workbooks" / f"list.{kind}").read_bytes())

    assert [row.cells for row in table.rows] == [("Name", "Rating", "Joined"), ("Zoë", "1620", "2024-02-01")]


@pytest.mark.parametrize("corner", ["J1048576", "BZ1048576", "XFD1048576"])
def test_two_far_cells_cannot_take_all_the_memory(corner):
    rows = f"<row>{TEXT.format('A1', 'Ann')}</row><row r='1048576'>{TEXT.format(corner, 'Bo')}</row>"

    with pytest.raises(SheetError, match="too large to read"):
        workbook.read_workbook(workbook_of(rows))


def test_no_column_is_too_far_to_be_read():
    table = read_table(workbook_of(f"<row>{TEXT.format('A1', 'Ann')}{TEXT.format('XFD1', 'far')}</row>"))

    assert table.rows[0].cells[-1] == "far"


def test_the_rows_of_all_sheets_count_towards_the_limit():
    with pytest.raises(SheetError, match="over 50000 rows"):
        workbook.read_workbook(workbook_of(*["<row><c><v>1</v></c></row>" * 25_002] * 2))


def test_cells_in_the_last_row_are_read_and_formatting_adds_no_columns():
    last_row = f'<row r="1048576">{TEXT.format("A1048576", "Ann")}<c r="XFD1048576" s="0"/></row>'

    assert list(workbook.read_workbook(workbook_of(*[last_row] * 4)).values()) == [{1_048_576: ["Ann"]}] * 4


def test_a_workbook_may_hold_no_more_than_a_csv_file():
    rows = f"<row>{TEXT.format('IV1', 'far')}</row>" + "<row><c><v>1</v></c></row>" * 25_000

    with pytest.raises(SheetError, match="too large to read"):
        workbook.read_workbook(workbook_of(rows))


@pytest.mark.parametrize(("limit", "value"), [("MAX_SECONDS", 0.01), ("MAX_MEMORY", 1 << 20)])
def test_reading_is_ended_at_its_limit(monkeypatch, limit, value):
    monkeypatch.setattr(workbook, limit, value)

    with pytest.raises(SheetError, match="too large to read"):
        workbook.read_workbook(workbook_of(f"<row>{'<c/>' * 1_000_000}</row>"))


def test_a_broken_sheet_is_called_damaged():
    with pytest.raises(SheetError, match="damaged"):
        workbook.read_workbook(workbook_of("<row><c></row>"))


def test_an_escaped_carriage_return_is_not_read_as_part_of_a_name():
    table = read_table(workbook_of(f"<row>{TEXT.format('A1', 'Ann Lee_x000D_')}</row>"))

    assert table.rows[0].cells == ("Ann Lee",)


def test_an_error_cell_is_not_taken_for_an_empty_one():
    rows = f'<row>{TEXT.format("A1", "Ann")}<c r="B1" t="e"><f>Z9</f><v>#REF!</v></c></row>'

    assert read_table(workbook_of(rows)).rows[0].cells == ("Ann", "#REF!")


@pytest.mark.parametrize("kind", ["xls", "ods"])
def test_nor_is_one_in_another_kind_of_workbook(kind):
    table = read_table((Path(__file__).parent / "workbooks" / f"errors.{kind}").read_bytes())

    assert [row.cells for row in table.rows] == [("Name", "Rating"), ("Ann", "#REF!"), ("#NAME?", "")]
