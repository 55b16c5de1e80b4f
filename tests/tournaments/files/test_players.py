import io
import json
from pathlib import Path

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command
from django.urls import reverse

from accounts.membership.services import merge
from accounts.models import Player
from accounts.ratings.services import update_ratings
from tests.support.games import new_game
from tournaments.files.players import import_players
from tournaments.files.sheets import SheetError, read_entries

LISTS = Path(__file__).parent / "sheets" / "entry_lists"
EXPECTED = json.loads((LISTS / "expected.json").read_text(encoding="utf-8"))

pytestmark = pytest.mark.django_db


def run(path, *flags):
    out = io.StringIO()
    call_command("import_players", str(path), *flags, stdout=out)
    return out.getvalue()


def paste(text):
    return import_players(read_entries(text).entries)


def club():
    rows = Player.objects.filter(user=None).values_list("name", "email", "starting_rating")
    return sorted((name, email or None, rating) for name, email, rating in rows)


def submit(client, preview, *, confirm=False, **columns):
    """Post the preview's form as a browser would."""
    shown = {each.name: each.value for each in preview.context["columns"]}
    data = {name: preview.context[name] for name in ("upload", "laid_out")} | shown | columns
    if confirm:
        data["confirm"] = preview.context.get("seen", "")
    return client.post(preview.wsgi_request.get_full_path(), data)


@pytest.mark.parametrize("name", ["clean.csv", "excel-europe.csv", "form-responses.csv", "workbook.xlsx"])
def test_a_dry_run_reads_each_list_and_changes_nothing(name):
    assert json.loads(run(LISTS / name, "--dry-run", "--json"))["players"] == EXPECTED
    assert "Zoë Müller" in run(LISTS / name, "--dry-run")
    assert club() == []


def test_a_forms_sheet_is_previewed_and_its_columns_can_be_corrected(olga, browser_of):
    client = browser_of(olga)
    upload = SimpleUploadedFile("form.csv", (LISTS / "form-responses.csv").read_bytes())
    guessed = client.post(reverse("import-players") + "?next=/players/", {"file": upload})
    assert "5 new, 0 unchanged" in guessed.text
    assert "Row 7: Zoë Müller repeats row 2" in guessed.text

    # Confirming columns that have not been previewed only previews them.
    corrected = submit(client, guessed, confirm=True, rating="")
    assert (corrected.status_code, club()) == (200, [])
    assert submit(client, corrected, confirm=True).url == "/players/"
    assert club() == sorted((each["name"], each["email"], None) for each in EXPECTED)
    assert "out of date" in client.get(submit(client, guessed, confirm=True).url).text


def test_a_second_click_on_import_gets_the_first_ones_answer(olga, browser_of):
    client = browser_of(olga)
    preview = client.post(reverse("import-players") + "?next=/players/", {"pasted": "Una Lee"})
    assert [submit(client, preview, confirm=True).url for _ in range(2)] == ["/players/", "/players/"]
    assert club() == [("Una Lee", None, None)]


def test_the_names_of_a_preview_can_be_corrected(olga, browser_of):
    client, url = browser_of(olga), reverse("import-players")
    guessed = client.post(url, {"pasted": "Tom Night\nSmit, Yan, yan@example.org\nUna Lee"})
    assert "“Tom Night” was left out" in guessed.text
    assert guessed.context["exact"] == "Yan Smit <yan@example.org>\nUna Lee"
    form = {name: guessed.context[name] for name in ("upload", "as_read")}
    form["exact"] = guessed.context["exact"] + "\r\nTom Night"

    # Names that have not been previewed are only previewed, and a refusal keeps them.
    corrected = client.post(url, form | {"confirm": guessed.context["seen"]})
    assert ("3 new" in corrected.text, "Nothing is imported yet" in corrected.text, club()) == (
        True,
        True,
        [],
    )
    assert (
        "Tom Night\nUna Lee</textarea>"
        in client.post(url, form | {"exact": form["exact"] + "\nUna Lee"}).text
    )
    assert client.post(url, form | {"confirm": corrected.context["seen"]}).status_code == 302
    assert club() == [
        ("Tom Night", None, None),
        ("Una Lee", None, None),
        ("Yan Smit", "yan@example.org", None),
    ]


def test_the_command_imports_every_name_and_a_doubtful_list_only_when_told(tmp_path):
    path = tmp_path / "list.txt"
    path.write_text("Club night, 12 March\nAl Lee, Bo Ray, Cy Day\nDi Fox, Ed Oak, Jo Elm\n")
    assert run(path) == "6 new, 0 unchanged.\n"
    path.write_text("Lee, Al\nvan Dijk, Piet\n")
    with pytest.raises(CommandError, match="Row 2: “van Dijk, Piet” was read as: Piet van Dijk"):
        run(path)
    assert len(club()) == 6
    assert run(path, "--accept") == "1 new, 1 unchanged.\n"


def test_the_same_file_again_changes_nothing(tmp_path):
    path = tmp_path / "list.csv"
    rows = [f"Player {n // 2},p{n}@example.org,{1400 + n}" for n in range(22)] + ["Solo One,,", "Solo Two,,"]
    path.write_text("\n".join(["Name,Email,Rating", *rows]))
    assert run(path) == "24 new, 0 unchanged.\n"
    assert run(path) == "0 new, 24 unchanged.\n"
    assert len(club()) == 24


def test_two_members_of_one_name_are_never_merged_silently():
    (first,) = paste("Tom Smith, tom@example.org").players
    (second,) = paste("tom smith, thomas@example.org").matches
    assert second.verdict == "new"
    assert "second player" in second.note
    assert paste("Tom Smith, TOM@example.org").players == [first]
    with pytest.raises(SheetError, match="Row 2: The club has 2 players called Tom Smith"):
        paste("Una Lee\nTom Smith")
    assert len(club()) == 2


def test_a_phones_apostrophe_does_not_make_a_second_player():
    member = Player.objects.create(name="Seán O’Brien–Lee")
    assert paste("Seán O'Brien-Lee").players == [member]


def test_two_rows_cannot_both_be_one_member():
    paste("Tom Smith")
    with pytest.raises(SheetError, match="Row 2: This and row 1 could both be"):
        paste("Tom Smith, tom@example.org\nTom Smith, thomas@example.org")
    assert club() == [("Tom Smith", None, None)]


def test_a_list_fills_gaps_but_touches_no_login_and_no_earned_rating(ann, bill, olga):
    (tom,) = paste("Tom Smith").players
    new_game(ann, bill, paper=True, rated=True, totals=(100, 0))
    update_ratings()
    Player.objects.filter(id=bill.player_id).update(email="")
    merge(olga, *paste("Annie").players, ann.player)
    done = paste("Name,Email,Rating\nTom Smith,tom@example.org,1600\nAnnie,,1900\nBill,other@example.org,")
    assert (done.players, done.summary) == ([tom, ann.player, bill.player], "0 new, 1 updated, 2 unchanged")
    stored = Player.objects.filter(id__in=[player.id for player in done.players])
    assert list(stored.values_list("email", "starting_rating")) == [
        ("ann@example.org", None),
        ("", None),
        ("tom@example.org", 1600),
    ]


def test_one_bad_row_imports_nothing_and_each_is_named(tmp_path, olga, browser_of):
    text = "Name,Email,Rating\nUna Lee,una@example.org,1500\nVic Ray,not-an-address,\nWyn Fox,,high\n"
    causes = ["Row 3: “not-an-address” is not an e-mail address.", "Row 4: The rating “high” is not a number"]
    (tmp_path / "bad.csv").write_text(text)
    with pytest.raises(CommandError) as refusal:
        run(tmp_path / "bad.csv")
    client = browser_of(olga)
    page = submit(client, client.post(reverse("import-players"), {"pasted": text}), confirm=True)
    assert all(cause in str(refusal.value) and cause in page.text for cause in causes)
    with pytest.raises(SheetError, match="Row 2: The name is over 80"):
        paste("Una Lee\n" + "x" * 81)
    assert club() == []


def test_the_page_is_for_organisers_and_explains_a_file_that_it_cannot_read(olga, ann, browser_of):
    url = reverse("import-players")
    assert browser_of(ann).post(url, {"pasted": "Una Lee"}, follow=True).status_code == 403
    client = browser_of(olga)
    assert "This is a PDF" in client.post(url, {"file": SimpleUploadedFile("a.csv", b"%PDF-1.7")}).text
    assert "Either choose a file" in client.post(url, {"pasted": " "}).text
    assert "&lt;x&gt;Una" in client.post(url, {"pasted": "Vic Ray\nAl <x>Una Lee"}).text


def test_a_list_fills_a_players_details_and_loses_none(tmp_path):
    Player.objects.create(
        name="Una Lee", phone="1", tags=["junior"], notes="Left-handed", columns={"Club": "York"}
    )
    path = tmp_path / "list.csv"
    path.write_text(
        "Name,Téléphone,Tags,Notes,Born\nUna Lee,2,veteran,Late,1988\nVic Ray,3,,,1975\n", "utf-8"
    )
    assert [run(path), run(path)] == ["1 new, 1 updated, 0 unchanged.\n", "0 new, 2 unchanged.\n"]
    assert list(Player.objects.values_list("starting_rating", "phone", "tags", "notes", "columns")) == [
        (None, "1", ["junior", "veteran"], "Left-handed\nLate", {"Club": "York", "Born": "1988"}),
        (None, "3", [], "", {"Born": "1975"}),
    ]
