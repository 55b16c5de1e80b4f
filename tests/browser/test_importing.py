"""A club's secretary brings in its history."""

import random
from datetime import date, timedelta
from unittest import mock

import openpyxl
from playwright.sync_api import expect

from accounts.models import Player, Rating
from accounts.ratings.services import OUTBOX, rebuild_ratings
from games.models import Game
from tests.support.background import wait_until
from tests.support.pages import check_page
from tournaments.files import imports
from tournaments.models import Tournament

FIRST = ["Ada", "Ben", "Cleo", "Dev", "Elif", "Femi", "Gus", "Hana"]
LAST = ["Alder", "Birch", "Cedar", "Damson", "Hawthorn"]
NAMES = [f"{first} {last}" for first in FIRST for last in LAST]


def save_three_years(path):
    """A sheet for each month's evening, at which twelve of the forty play two rounds."""
    book, chance = openpyxl.Workbook(), random.Random(0)
    book.active.append(["Tea money is due in March."])
    for month in range(36):
        sheet = book.create_sheet(f"{date(2022, 1, 4) + timedelta(days=30 * month):%d %b %Y}")
        sheet.append(["Club night"])
        sheet.append(["Round", "Table", "Player 1", "Score", "Player 2", "Score"])
        present = [NAMES[(12 * month + n) % 40].replace("Ada Alder", "ALDER Ada") for n in range(12)]
        for number in (1, 2):
            chance.shuffle(present)
            for table in range(6):
                scores = chance.sample([chance.randrange(100, 140), chance.randrange(2, 100)], 2)
                sheet.append([number, table + 1, present[table], scores[0], present[-1 - table], scores[1]])
    book.save(path)


def read_ratings():
    wait_until(lambda: not OUTBOX.read())
    assert list(rebuild_ratings(check=True)) == []
    return set(Rating.objects.values_list("player__name", "mean", "variance", "games"))


def preview(page, path):
    page.get_by_label("A file").set_input_files(path)
    page.get_by_role("button", name="Preview").click()


def test_three_years_come_in_from_one_workbook_are_undone_and_come_in_again(visit, olga, tmp_path):
    members = Player.objects.bulk_create(Player(name=name) for name in NAMES[:38])
    save_three_years(path := tmp_path / "Club nights.xlsx")
    page = visit("/admin/import-results/", olga)
    preview(page, path)
    expect(page.locator("#preview .lead")).to_contain_text("432 games, 36 events and 40 players (2 new).")
    expect(page.get_by_label("ALDER Ada")).to_have_value(members[0].id)
    expect(page.locator("#preview")).to_contain_text("These columns were left out: “Table”.")
    check_page(page, "import-preview")
    page.get_by_label("ALDER Ada").select_option("new")
    expect(page.locator("#preview .lead")).to_contain_text("(3 new)")
    page.get_by_label("ALDER Ada").select_option(members[0].id)
    expect(page.locator("#preview .lead")).to_contain_text("(2 new)")

    page.get_by_role("button", name="Import", exact=True).click()
    expect(page.get_by_role("heading", name="Imported", exact=True)).to_be_visible(timeout=60_000)
    check_page(page, "import-done")
    ratings = read_ratings()
    assert (len(ratings), Game.objects.count(), Tournament.objects.count()) == (40, 432, 36)

    page.get_by_role("button", name="Undo this import").click()
    expect(page.get_by_role("heading", name="Undone")).to_be_visible()
    assert (read_ratings(), Game.objects.count(), Player.objects.listed().count()) == (set(), 0, 39)

    phone = visit("/admin/import-results/", olga, phone=True)
    check_page(phone, "import-start")
    preview(phone, path)
    expect(phone.locator("#preview")).to_contain_text("As you said before.")
    check_page(phone, "import-preview")
    with mock.patch.object(imports, "take_step", return_value=False):  # Or it might finish unseen.
        phone.get_by_role("button", name="Import", exact=True).click()
        expect(phone.get_by_role("progressbar")).to_be_visible()
    expect(phone.get_by_role("heading", name="Imported", exact=True)).to_be_visible(timeout=60_000)
    check_page(phone, "import-done")
    assert read_ratings() == ratings


def test_a_list_in_another_encoding_is_corrected_in_its_preview(visit, olga, tmp_path):
    (path := tmp_path / "list.csv").write_bytes("Name;Born;Rating\nJiří Dvořák;1988;1620\n".encode("cp1250"))
    page = visit("/admin/import-players/", olga, phone=True)
    preview(page, path)
    expect(page.locator("#preview")).to_contain_text("encoding was taken to be")
    check_page(page, "import-players")
    page.get_by_label("Encoding").select_option("cp1250")
    expect(page.get_by_role("cell", name="Jiří Dvořák")).to_be_visible()
    page.get_by_role("button", name="Import", exact=True).click()
    expect(page.get_by_text("Players imported: 1 new")).to_be_visible()
    assert Player.objects.get(name="Jiří Dvořák").starting_rating == 1620
