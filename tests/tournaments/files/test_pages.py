"""The page and the API that import results."""

import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from accounts.models import Player
from games.models import Game
from tests.support.background import run_sweeps
from tournaments.files.models import Import
from tournaments.models import Tournament

pytestmark = pytest.mark.django_db

URL, API = "/admin/import-results/", "/api/v1/organise/imports/"
CZECH = "Kdy;Bílý;Černý;Skóre\n03/04/2024;Jiří Dvořák;ROUX Luc;104:61\n".encode("cp1250")
CUP = b"round,first,second,score\n1,Ann,Bill,104-61\n"


def submit(client, preview, *, confirm=False, **changes):
    """Post the preview's form as a browser would."""
    data = {
        "upload": preview.context["upload"],
        "laid_out": preview.context["laid_out"],
        "csrfmiddlewaretoken": "a",
    }
    for group in ("asked", "alike", "new", "reading", "columns", "settings"):
        for select in preview.context[group]:
            data.setdefault(select.name, []).append(select.value)
    if confirm:
        data["confirm"] = preview.context["preview"].seen
    return client.post(URL, data | changes)


def test_a_file_is_corrected_in_its_preview_then_imported_once_and_undone(browser_of, olga):
    client, luc = browser_of(olga), Player.objects.create(name="Luc Roux")
    page = client.post(URL, {"file": SimpleUploadedFile("klub.csv", CZECH)})
    assert "lacks these columns" in page.text
    assert "encoding was taken to be" in page.text
    page = submit(client, page, encoding="cp1250")
    page = submit(client, page, column=["date", "first", "second", "score"])
    assert (page.text.count("could be day or month first"), page.context["is_ready"]) == (1, False)
    page = submit(client, page, date_order="dmy")
    assert [(each.label, each.value) for each in page.context["alike"]] == [("ROUX Luc", luc.id)]

    # What has not been previewed is only previewed, and a slip keeps what was typed.
    assert "Nothing is imported yet" in submit(client, page, confirm=True, date_order="mdy").text
    assert 'value="three"' in submit(client, page, confirm=True, points="three").text
    assert not Game.objects.exists()
    urls = [submit(client, page, confirm=True).url for _ in range(2)]
    assert urls == [Import.objects.get().get_absolute_url()] * 2
    game = Game.objects.get()
    assert (game.first.name, game.second, str(game.played_at.date())) == ("Jiří Dvořák", luc, "2024-04-03")

    assert "1 player whom it added" in client.get(urls[0]).text
    assert "Undone" in client.post(urls[0] + "undo/", follow=True).text
    assert not Game.objects.exists()
    assert "klub.csv" in client.get(URL).text


def test_the_shape_and_the_delimiter_can_be_changed(browser_of, olga):
    client = browser_of(olga)
    page = client.post(URL, {"pasted": "Who|x|y\nLee, Ann, Jr||104-61\nRay, Bo, Sr|61-104|\n"})
    page = submit(client, page, delimiter="|", shape="grid", header="1")
    page = submit(client, page, column=["name", "opponent", "opponent"])
    assert page.context["preview"].summary == "1 game, 1 event and 2 players (2 new)."


def test_the_page_is_for_organisers_and_a_stale_preview_imports_nothing(browser_of, olga, ann):
    assert browser_of(ann).get(URL, follow=True).status_code == 403
    client = browser_of(olga)
    assert "This is a PDF" in client.post(URL, {"file": SimpleUploadedFile("a.csv", b"%PDF-1.7")}).text
    stale, _fresh = (client.post(URL, {"pasted": CUP.decode()}) for _ in range(2))
    assert "out of date" in client.get(submit(client, stale, confirm=True).url).text
    assert not Tournament.objects.exists()


def test_the_api_previews_imports_lists_and_undoes(api_of, olga, ann):
    api = api_of(olga)

    def send(content=CUP, kind="results", client=api, **fields):
        return client.post(
            f"{API}{kind}/", {"file": SimpleUploadedFile("cup.csv", content), **fields}, "multipart"
        )

    assert (send(client=api_of(ann)).status_code, api_of(ann).get(API).status_code) == (403, 403)
    preview = send(dry_run=True).json()
    assert (preview["columns"], preview["events"], preview["started"]) == (
        "round,first,second,score",
        [{"slug": "cup", "name": "cup"}],
        None,
    )
    assert send(CUP + b"2,Ann,Bill,").json()["problems"] == ["Row 3: A score is missing."]
    assert send(seen="other").json()["error"]["code"] == "changed"
    made = [send(key="once", name="Old Cup", seen=preview["seen"]).json()["started"] for _ in range(2)]
    assert made[0] == made[1] == api.get(reverse("api:organise-import", args=[made[0]["id"]])).json()
    assert (made[0]["status"], made[0]["events"]) == ("done", [{"slug": "old-cup", "name": "Old Cup"}])
    assert send().json()["error"]["code"] == "in-doubt"
    assert api.post(f"{API}{made[0]['id']}/undo/").json()["status"] == "undone"
    assert [each["status"] for each in api.get(API).json()["results"]] == ["undone"]

    listed = send(b"Name,Shoe\nAnnie,5\nUna Lee,6", "players", answers=json.dumps({"Annie": "Ann"})).json()
    assert (listed["summary"], listed["started"]["new_players"]) == ("1 new, 1 updated, 0 unchanged", 1)


@pytest.mark.parametrize(("second_day", "offered"), [("2025-01-15", True), ("2025-01-21", False)])
def test_only_events_of_the_same_days_are_offered_as_sections(browser_of, olga, second_day, offered):
    client = browser_of(olga)
    rows = f"event,date,first,second,score\nA,2025-01-14,Ann,Bill,104-61\nB,{second_day},Cy,Di,104-61\n"
    done = submit(client, client.post(URL, {"pasted": rows}), confirm=True)
    run_sweeps()

    page = client.get(done.url)
    assert (len(page.context["events"]), "sections" in page.text) == (2, offered)


def test_columns_that_are_left_out_are_quoted_in_the_readers_language(browser_of, olga):
    rows = "round,first,second,score,Table\n1,Ann,Bill,104-61,7\n"
    page = browser_of(olga).post(URL, {"pasted": rows}, headers={"Accept-Language": "fr"})
    assert "«\u00a0Table\u00a0»" in page.text
