import codecs
import io
from fractions import Fraction

import openpyxl
import pytest

from piquet_site.core.spreadsheets import write_csv, write_xlsx
from tournaments.files.sheets import read_entries

NAMES = [
    "李明",
    "Иван Петров",
    "مريم",
    "Zoë",
    "=1+1",
    "+Al",
    "-Bo",
    "@Cy",
    "'=Di",
    '="Ed"',
    "'t Hart",
    'Lee, "F"; G',
    "007",
]


@pytest.mark.parametrize("write", [write_csv, write_xlsx])
def test_names_survive_export_and_import(write):
    data = write([("Rank", "Name", "Points"), *((1, name, Fraction(5, 2)) for name in NAMES)])
    assert [entry.name for entry in read_entries(data).entries] == NAMES


def test_csv_opens_in_excel_with_text_as_text_and_numbers_as_numbers():
    assert (
        write_csv([("=A1", "Zoë", -3, Fraction(1, 4))])
        == codecs.BOM_UTF8 + '"\'=A1","Zoë",-3,0.25\r\n'.encode()
    )


def test_a_workbook_holds_no_formula():
    data = write_xlsx([("=A1", "#REF!", "a\x07b", Fraction(5, 2))])
    (sheet,) = openpyxl.load_workbook(io.BytesIO(data))
    assert [(cell.value, cell.data_type) for cell in sheet[1]] == [
        ("=A1", "s"),
        ("#REF!", "s"),
        ("ab", "s"),
        (2.5, "n"),
    ]
