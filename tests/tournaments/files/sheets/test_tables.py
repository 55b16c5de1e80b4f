import io
import zipfile

import openpyxl
import pytest

from tournaments.files.sheets import MAX_BYTES, SheetError, read_entries, read_table

TEXT = "name,rating\nZoë Müller,1620\nHélène,1500\n"
CELLS = [("name", "rating"), ("Zoë Müller", "1620"), ("Hélène", "1500")]


def pack(files):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return file.getvalue()


def save_workbook(**sheets):
    book = openpyxl.Workbook()
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def read(source, **options):
    return [row.cells for row in read_table(source, **options).rows]


@pytest.mark.parametrize(
    "encoding",
    ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252", "mac_roman"],
)
def test_any_usual_encoding_is_read(encoding):
    assert read(TEXT.encode(encoding)) == CELLS
    assert bool(read_table(TEXT.encode(encoding)).guessed_encoding) != encoding.startswith("utf")


@pytest.mark.parametrize(("name", "encoding"), [("Jiří Dvořák", "cp1250"), ("Zoë Müller", "cp850")])
def test_an_encoding_that_is_given_is_no_guess(name, encoding):
    table = read_table(f"name\n{name}".encode(encoding), encoding=encoding)
    assert (table.rows[1].cells, table.guessed_encoding) == ((name,), "")


def test_another_script_is_recognised():
    assert read("name\nИван Петров".encode("cp1251"))[1] == ("Иван Петров",)


@pytest.mark.parametrize(
    "text",
    [
        *(TEXT.replace(",", delimiter) for delimiter in [";", "\t", "|", " , "]),
        *(TEXT.replace("\n", ending) for ending in ["\r", "\r\n", "\n,\n\n"]),
        f"```csv\n{TEXT}```\n",
        TEXT.replace("Zoë", "\x1b[32mZoë\x1b[0m"),
        "sep=:\n" + TEXT.replace(",", ":"),
        TEXT.replace("ë ", "e\u0308\u200b\xa0"),
    ],
)
def test_any_usual_dialect_is_read(text):
    assert read(text) == CELLS


def test_the_sheet_with_the_list_is_found_and_a_choice_is_never_guessed():
    assert read(save_workbook(Notes=[["Doors at 7"]], List=CELLS)) == CELLS
    two = save_workbook(Spring=CELLS[:2], Autumn=CELLS)
    assert read(two, sheet="Autumn") == CELLS
    with pytest.raises(SheetError, match="Spring, Autumn"):
        read(two)


REFUSED = {
    "is empty": lambda: b" \n,,\n",
    "no players": lambda: b"name,email\n",
    "a PDF": lambda: b"%PDF-1.7",
    "HTML": lambda: b"<html><table>",
    "is not a workbook": lambda: pack({"word/document.xml": ""}),
    "damaged": lambda: save_workbook(List=CELLS)[:-100],
    "not text": lambda: bytes(range(256)),
    "Row 2: A quotation mark": lambda: b'name\n"Ann\nBo\n',
    "over 5 MB": lambda: b"a" * (MAX_BYTES + 1),
    "over 50 MB": lambda: pack({"xl/workbook.xml": b" " * (51 << 20)}),
    "over 50000 rows": lambda: b"name\n" + b"Ann\n" * 50_001,
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_file_that_cannot_be_read_is_refused_with_its_cause(cause):
    with pytest.raises(SheetError, match=cause):
        read_entries(REFUSED[cause]())
