"""Files as a French club writes them, and as it is given them."""

import pytest

from accounts.models import Player
from tests.support.tournaments import new_tournament, play_rounds
from tournaments.files import sheets

pytestmark = pytest.mark.django_db

FRENCH = {"Accept-Language": "fr"}


def test_french_headings_dates_and_decimal_commas_are_read():
    rows = sheets.read_results(
        "N° de ronde;Date;1er joueur;2e joueur;Score 1;Score 2;Résultat\n"
        "1;mardi 14 janvier 2025;Zoé;Luc;104;61;\n"
        "2e ronde;1er févr. 2025;Zoé;Éva;0,5;0,5;\n"
        "3;15/02/2025 19 h 30;Luc;Éva;;;forfait du second\n"
    )

    assert [(row.round, str(row.date), row.winner) for row in rows] == [
        (1, "2025-01-14", 0),
        (2, "2025-02-01", None),
        (3, "2025-02-15", 0),
    ]
    read = sheets.read_entries(
        "Nom et prénom;Adresse mail;Cote;N° de téléphone\nRoux Luc;luc@example.org;1 620,4;06"
    )
    assert (read.entries[0].email, read.entries[0].rating, read.layout.phone) == ("luc@example.org", 1620, 3)


def test_french_exports_suit_a_french_spreadsheet_and_import_again(
    olga, browser_of, command, load, standings, tmp_path
):
    play_rounds(new_tournament(5, rounds=3))
    Player.objects.filter(name="P1").update(phone="06 12", notes="Trésorier", email="p1@example.org")
    browser = browser_of(olga)

    def fetch(path, headers=FRENCH):
        return browser.get(path, headers=headers).content

    table = fetch("/tournaments/winter-cup/export/standings.csv").decode("utf-8-sig")
    assert table.startswith('"Place";"Nom";')
    assert ',5"' in table
    assert "." not in table

    results = "/tournaments/winter-cup/export/results.csv"
    assert fetch(results) == fetch(results, {})
    assert fetch(f"{results}?local").decode("utf-8-sig").startswith('"round";"first";"second";')
    load(fetch(f"{results}?local"), "--unrated", "--slug", "copy")
    assert standings("copy") == standings("winter-cup")

    (members := tmp_path / "membres.csv").write_bytes(fetch("/admin/members.csv"))
    assert "Téléphone" in members.read_text("utf-8")
    done = command("import_players", members, "--json")
    assert (done["new"], done["updated"]) == (0, 0)


def test_points_take_a_decimal_comma(load, standings):
    load("ronde;joueur 1;joueur 2;score\n1;Zoé;Luc;80-80", "--slug", "nul", "--points", "3 ; 1,5", "--accept")

    assert [row["points"] for row in standings("nul")] == [1.5, 1.5]


def test_a_list_typed_in_french_is_read():
    read = sheets.read_entries("Soirée du mardi 14 janvier\nAnne Orme, Luc Roux et Hélène du Pré")

    assert [each.name for each in read.entries] == ["Anne Orme", "Luc Roux", "Hélène du Pré"]
    assert read.doubts == ()
