import json
from dataclasses import replace
from pathlib import Path

import pytest

from tournaments.files.sheets import Layout, SheetError, guess_layout, parse_entries, read_entries, read_table

LISTS = Path(__file__).parent / "entry_lists"


def read(source):
    return [(each.name, each.email, each.rating) for each in read_entries(source).entries]


@pytest.mark.parametrize("name", ["clean.csv", "excel-europe.csv", "form-responses.csv", "workbook.xlsx"])
def test_lists_as_organisers_save_them_read_alike(name):
    expected = json.loads((LISTS / "expected.json").read_bytes())
    assert read((LISTS / name).read_bytes()) == [tuple(each.values()) for each in expected]


def test_the_guess_at_a_forms_columns_can_be_seen_and_corrected():
    table = read_table((LISTS / "form-responses.csv").read_bytes())
    guess = guess_layout(table)
    assert guess == Layout(header=1, email=1, first_name=2, last_name=3, rating=4)
    corrected = parse_entries(table, replace(guess, name=3, rating=None))
    assert (corrected.entries[0].name, corrected.entries[0].rating) == ("Müller", None)
    assert [str(note) for note in corrected.notes] == ["Row 7: Müller repeats row 2, and counts once."]


@pytest.mark.parametrize(
    "text",
    [
        "Ann Lee\nBo Player",
        "1. Ann Lee\n\n2) Bo Player\n",
        "Ann Lee, Bo Player",
        "Ann\tLee\nBo\tPlayer",
        "Players\nAnn Lee\nBo Player\nTotal: 2",
        "Nom;Prénom\nLee;Ann\nPlayer;Bo",
        "Surname,Name\nLee,Ann\nPlayer,Bo",
        "Club name,What is your name?\nYork,Ann Lee\nBath,Bo Player",
        "Your name (first and last name),Paid\nAnn Lee,yes\nBo Player,no",
    ],
)
def test_names_are_found_however_they_are_pasted(text):
    assert read(text) == [("Ann Lee", None, None), ("Bo Player", None, None)]


@pytest.mark.parametrize("header", ["", "Gracz,Adres,Ranking\n"])
def test_columns_are_known_by_what_they_hold(header):
    assert read(header + "Ann Lee,A@example.org,1500\nBo Ng,,") == [
        ("Ann Lee", "a@example.org", 1500),
        ("Bo Ng", None, None),
    ]


def test_an_address_pasted_with_its_name_is_taken_apart():
    assert read("Ann Lee <ann@example.org>") == [("Ann Lee", "ann@example.org", None)]


@pytest.mark.parametrize("rating", ["1620.0", "1,620", "1.620", "1\xa0620", "1.620,00", "1619,8", "1.62E+03"])
def test_a_rating_may_be_written_in_any_local_way(rating):
    assert read(f"name;rating\nAnn;{rating}") == [("Ann", None, 1620)]


def test_two_of_one_name_are_never_merged_silently():
    both = read_entries("name,email\nAnn,a@example.org\nAnn,b@example.org")
    assert (len(both.entries), [note.row for note in both.notes]) == (2, [3])
    for text in ("name\nAnn\nann", "name,email\nAnn,a@example.org\nAnn,"):
        with pytest.raises(SheetError, match=r"Row 3: .nn is also in row 2"):
            read_entries(text)


def test_every_bad_row_is_named_with_its_cause():
    with pytest.raises(SheetError) as caught:
        read_entries("name,email,rating\nAnn,,1500\n\n,b@example.org,\nCy,cy@,\nDi,,100%\nLee, Ed,,1500")
    assert [str(problem) for problem in caught.value.problems] == [
        "Row 4: The name is missing.",
        "Row 5: “cy@” is not an e-mail address.",
        "Row 6: The rating “100%” is not a number from 0 to 4000.",
        "Row 7: It has more cells than the header. Put quotes round text with a comma.",
    ]
    assert caught.value.problems[1].params == {"value": "cy@"}
