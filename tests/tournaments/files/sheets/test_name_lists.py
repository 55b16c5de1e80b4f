"""A pasted list gives every name and nothing else, or says what it is unsure of."""

import random
from contextlib import suppress

import pytest

from tournaments.files.sheets import SheetError, name_key, read_entries, read_exact, write_exact

THREE = ["Ann Lee", "Bob Ray", "Cat Day"]
SIX = [*THREE, "Dan Fox", "Eve Oak", "Fay Elm"]


def names_in(read):
    return [entry.name for entry in read.entries]


@pytest.mark.parametrize(
    "text",
    [
        "Ann Lee, Bob Ray, Cat Day\nDan Fox, Eve Oak, Fay Elm",
        "Ann Lee, Bob Ray, Cat Day, Dan Fox,\nEve Oak\nFay Elm.",
        "Ann Lee, Bob Ray and Cat Day\nDan Fox, Eve Oak, and Fay Elm",
        "Ann Lee; Bob Ray; Cat Day; Dan Fox; Eve Oak; Fay Elm",
        "1. Ann Lee 2. Bob Ray 3. Cat Day 4. Dan Fox 5. Eve Oak 6. Fay Elm",
        "Players: Ann Lee, Bob Ray, Cat Day, Dan Fox, Eve Oak & Fay Elm",
        "Ann Lee ✅ Bob Ray ✅ Cat Day ✅ Dan Fox ✅ Eve Oak ✅ Fay Elm ✅",
        "Name\nAnn Lee, Bob Ray, Cat Day\nDan Fox, Eve Oak, Fay Elm",
    ],
)
def test_several_names_to_a_line_are_all_read(text):
    for source in (text, text.encode()):
        read = read_entries(source)
        assert (names_in(read), read.doubts) == (SIX, ())


@pytest.mark.parametrize(
    "text",
    [
        "1.Ann Lee\n2 Bob Ray\n3 - Cat Day\n4.\n5.",
        "(1) Ann Lee\n#2 Bob Ray\nc) Cat Day",
        "Players\n1. Ann Lee\n2. Bob Ray\n3. Cat Day",
        "1\tAnn Lee\n2\tBob Ray\n3\tCat Day",
        "•Ann Lee\n- [x] Bob Ray\n@Cat Day",
        "1️⃣ Ann Lee ✅\n2️⃣ *Bob Ray* 👍🏽\n✔️ Cat Day",
        "Ann Lee\n\nBob Ray\n\nCat Day\n-----",
    ],
)
def test_numbers_bullets_and_ticks_are_no_part_of_a_name(text):
    read = read_entries(text)
    assert (names_in(read), read.doubts) == (THREE, ())


@pytest.mark.parametrize(
    "title",
    ["Club night, 12 March", "Winter Cup 2027", "Tuesday 7pm", "Who's coming tonight?", "12/03/2027 entries"],
)
@pytest.mark.parametrize("rest", ["\n".join(THREE), ", ".join(THREE), "Ann Lee,1500\nBob Ray,1400\nCat Day,"])
def test_a_plain_title_is_left_out_and_named(title, rest):
    read = read_entries(f"{title}\n{rest}")
    assert names_in(read) == THREE
    assert title.split(",")[0] in str((*read.notes, *read.doubts)[0])


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Smit, Yan", ["Yan Smit"]),
        ("Smit, Yan\nvan Dijk, Piet\nGarcía López, Ana", ["Yan Smit", "Piet van Dijk", "Ana García López"]),
        ("van Dijk, Piet\nde Vries, Jo", ["Piet van Dijk", "Jo de Vries"]),
        ("Name\nSmit, Yan\nLee, Ann", ["Yan Smit", "Ann Lee"]),
        ("Smit, Yan; Lee, Ann", ["Yan Smit", "Ann Lee"]),
        ("Ann Lee\nSmit, Yan\nBob Ray", ["Ann Lee", "Yan Smit", "Bob Ray"]),
        ("Ann Lee, Bob Ray, Cat Day\nSmit, Yan", [*THREE, "Yan Smit"]),
        ("Ann and Bob Lee\nCat Day", ["Ann Lee", "Bob Lee", "Cat Day"]),
        ("Ann Lee, Bob Ray\nCat Day, Dan Fox", SIX[:4]),
        ("Ann Lee\tBob Ray\tCat Day\nDan Fox\tEve Oak\tFay Elm", SIX),
        ("Ann Lee,Bob Ray,Cat Day\nDan Fox,Eve Oak,Fay Elm", SIX),
        ("Ann Lee Bob Ray Cat Day", ["Ann Lee Bob Ray Cat Day"]),
        ("Hatfield Open\nAnn Lee\nBob Ray\nCat Day", THREE),
        ("Hatfield Irregulars\n\nAnn Lee\nBob Ray\nCat Day", THREE),
        ("Hatfield Irregulars\n1. Ann Lee\n2. Bob Ray\n3. Cat Day", THREE),
        ("HATFIELD\nAnn Lee\nBob Ray\nCat Day", THREE),
        ("Dan Fox\nPlayers\nAnn Lee\nBob Ray\nCat Day", THREE),
        ("Ann Lee\nBob Ray\nReserves:\nCat Day", THREE),
        ("Ann Lee (late)\nBob Ray - paid\nCat Day +1", THREE),
        ("Ann Lee\nBob Ray ❌\nCat Day", THREE),
        ("Hi all, here is the list\nAnn Lee\nBob Ray\nCat Day\nSee you there!", THREE),
        ("Tom Smith (York)\nTom Smith (Bath)", ["Tom Smith (York)", "Tom Smith (Bath)"]),
        (
            "[12/03/2027, 19:02] Ann Lee: I'm in\n[12/03/2027, 19:04] Bob Ray: me too\n"
            "12/03/2027, 7:05 pm - Cat Day: yes, please\n[19:06, 12/03/2027] Ann Lee: good",
            THREE,
        ),
        ("Ann Lee\tYork\nBob Ray\tBath\nCat Day\tYork", THREE),
        ("Dan Fox,away\nAnn Lee,1500\nBob Ray,1400\nCat Day,1450", THREE),
        ("Name,Name 2\nAnn Lee,Dan Fox\nBob Ray,Eve Oak\nCat Day,", THREE),
        ("Name,Rating\nAnn Lee & Bob Ray,1500", ["Ann Lee & Bob Ray"]),
        ("Tom Night", []),
        ("Ann,Bob\nCat,Dan", ["Ann Bob", "Cat Dan"]),
        ("The Red Lion\nAnn Lee 👩‍🎨\n**Bob Ray**\nCat Day", THREE),
    ],
)
def test_a_guess_that_could_lose_or_invent_a_name_is_a_doubt(text, names):
    read = read_entries(text)
    assert names_in(read) == names
    assert read.doubts


def test_names_that_only_look_odd_are_read_as_they_stand():
    names = [
        "April May",
        "Soo In",
        "Piet van der Berg",
        "J. R. Hartley",
        "Sam Hill, Jr.",
        "d'Arcy",
        "P1",
        "李明",
    ]
    read = read_entries("\n".join(names))
    assert (names_in(read), read.notes, read.doubts) == (names, (), ())


def test_the_clubs_own_names_settle_doubts():
    members = ["Tom Night", "Yan Smit", "Lee, Ann", "Jo (York)", "Al", "Bo"]
    read = read_entries(
        "Tom Night\nSmit, Yan\nLee, Ann\nJo (York)\nAl, Bo", known=set(map(name_key, members))
    )
    assert (names_in(read), read.doubts) == (members, ())


def test_a_stranger_above_nothing_but_members_is_questioned():
    read = read_entries("\n".join(["Hatfield Irregulars", *THREE]), known=set(map(name_key, THREE)))
    assert [doubt.row for doubt in read.doubts] == [1]


def test_a_column_of_remarks_is_not_a_surname():
    assert names_in(read_entries("Ann\tyes\nBob\tpaid")) == ["Ann", "Bob"]


def test_addresses_from_a_mail_stay_with_their_names_through_a_correction():
    read = read_entries('"Lee, Ann" <ann@example.org>, Bob Ray <bob@example.org>, Cat Day (1620)')
    assert write_exact(read.entries) == "Ann Lee <ann@example.org>\nBob Ray <bob@example.org>\nCat Day [1620]"
    again = read_exact(write_exact(read.entries) + "\n\n Tom  Night, Esq ")
    assert [(each.name, each.email, each.rating) for each in again.entries] == [
        ("Ann Lee", "ann@example.org", None),
        ("Bob Ray", "bob@example.org", None),
        ("Cat Day", None, 1620),
        ("Tom Night, Esq", None, None),
    ]


def test_however_a_list_is_laid_out_it_is_read_whole_or_questioned():
    rng, sure = random.Random(12), 0
    people = [*SIX, "Piet van Dijk", "Zoë Müller", "Mary Ann Webb", "Seán O'Brien", "Jean-Luc Roy"]
    for _ in range(1500):
        names = rng.sample(people, rng.randint(1, len(people)))
        joint = rng.choice([", ", ",", "; ", ";", "\t", " and ", " & ", " / ", " | "])
        marker, most = rng.choice(["", "", "- ", "{}. ", "{}) ", "{}\t"]), rng.choice([1, 2, 3, 11])
        lines, rest = [rng.choice(["", "", "Players", "Club night 3 May", "Tonight:"])], names
        while rest:
            count = rng.choice([most, rng.randint(1, most)])
            lines.append(marker.format(len(lines)) + joint.join(rest[:count]))
            rest = rest[count:]
        text = rng.choice(["\n", "\r\n", "\n\n"]).join(lines)
        with suppress(SheetError):
            read = read_entries(text)
            assert read.doubts or names_in(read) == names, text
            sure += not read.doubts
    assert sure > 750
