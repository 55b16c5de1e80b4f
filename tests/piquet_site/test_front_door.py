import io

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test.utils import CaptureQueriesContext
from PIL import Image

from accounts.announcements.services import announce
from accounts.models import Club, ClubPicture, Player
from accounts.ratings.services import update_ratings
from games.models import Game
from games.services.usual_terms import usual_terms
from tests.support.desk import words_of
from tests.support.games import new_game
from tests.support.tournaments import new_players, new_tournament, play_rounds

API, PAGE = "/api/v1/club/", "/admin/accounts/club/"


def photograph(size=(60, 40), kind="JPEG", mode="RGB"):
    """One that was taken on its side, and says by whom."""
    exif = Image.Exif()
    exif[0x0112], exif[0x013B] = 6, "A secret name"
    Image.new(mode, size).save(file := io.BytesIO(), kind, exif=exif)
    return file.getvalue()


def upload(api, content):
    return api.put(f"{API}picture/", {"picture": SimpleUploadedFile("a.jpg", content)}, format="multipart")


def test_a_visitor_sees_the_club_its_news_and_how_to_join(olga, ann, bill, api_of, client):
    about = {"description": "**Friendly** <b>", "meeting_time": "Mondays", "meeting_place": "The Crown"}
    api_of(olga).patch(API, {**about, "contact": "sec@example.org", "joining": "invitation"})
    announce(olga, "club", "No club at Easter.")
    play_rounds(new_tournament(4, "Old Cup", rounds=2))
    new_tournament([ann], "Spring Cup")
    new_game(ann, bill)
    Player.objects.create(name="Strong Guest", starting_rating=2900, is_visitor=True)
    update_ratings()

    page = client.get("/")

    assert "<strong>Friendly</strong> &lt;b&gt;" in page.text
    assert 'href="mailto:sec@example.org"' in page.text
    for words in ("Mondays", "The Crown", "By invitation", "No club at Easter.", "Spring Cup", "Won by P1"):
        assert words in words_of(page)
    assert "Being played Ann Bill" in words_of(page)
    assert "Leaders P1" in words_of(page)
    assert "/account/signup/" not in page.text


def test_a_private_club_shows_a_visitor_none_of_it(olga, ann, api_of, client, browser_of):
    api_of(olga).patch(API, {"meeting_place": "Olga's kitchen", "members_only": True})
    picture = upload(api_of(olga), photograph()).json()["picture"]

    assert "kitchen" not in client.get("/", follow=True).text
    assert [client.get(path).status_code for path in (picture, API, "/announcements/")] == [302, 401, 302]
    assert "kitchen" in browser_of(ann).get("/").text


def test_the_queries_do_not_grow_with_the_club(olga, ann, browser_of):
    def grow(size):
        for _event in range(3):
            play_rounds(new_tournament(size, f"Cup {Player.objects.count()}", rounds=1))
        for player in new_players(size // 2):
            new_game(ann, player)
            new_tournament([ann, player], f"Next {player.id}")
            announce(olga, "club", "News")
        update_ratings()

    def count(browser):
        browser.get("/")
        with CaptureQueriesContext(connection) as queries:
            browser.get("/")
        return len(queries)

    browsers = [browser_of(None), browser_of(ann)]
    grow(2)
    small = list(map(count, browsers))
    grow(8)
    assert list(map(count, browsers)) == small


def test_the_usual_rules_are_those_of_a_game_in_one_tap(olga, ann, browser_of):
    browser_of(olga).post(PAGE, {"name": "Elm", "rule_set": "rubicon", "house_deals": 2})
    assert (usual_terms().rule_set, usual_terms().house) == ("rubicon", {"deals": 2})
    page = browser_of(ann).get("/").text

    assert 'name="house_deals" value="2"' in page
    assert 'name="rule_set" value="rubicon"' in page
    browser_of(ann).post("/play/", {"rule_set": "rubicon", "house_deals": 2})
    assert Game.objects.get().rule_set == "rubicon"


def test_house_rules_go_with_their_rule_set(olga, api_of):
    api = api_of(olga)
    assert api.patch(API, {"house": {"target": 150}}).json()["house"] == {"target": 150}
    assert "house" in api.patch(API, {"house": {"trumps": 1}}).json()["error"]["fields"]
    assert api.patch(API, {"name": "Elm"}).json()["house"] == {"target": 150}
    assert api.patch(API, {"rule_set": "rubicon"}).json()["house"] == {}


def test_a_misspelt_setting_is_refused(olga, api_of):
    answer = api_of(olga).patch(API, {"contact": "Olga", "member_only": True})

    assert list(answer.json()["error"]["fields"]) == ["member_only"]
    assert not Club.objects.filter(contact="Olga").exists()


def test_a_settings_page_left_open_does_not_reopen_a_private_club(olga, api_of, browser_of):
    browser = browser_of(olga)
    seen = browser.get(PAGE).context["form"]["seen"].value()
    api_of(olga).patch(API, {"members_only": True})

    browser.post(PAGE, {"seen": seen, "contact": "Olga", "rule_set": "classic"})

    assert Club.objects.values_list("members_only", "contact").get() == (True, "Olga")


def test_a_picture_is_decoded_turned_upright_shrunk_and_stripped(olga, api_of, client):
    api = api_of(olga)
    path = upload(api, photograph((2800, 700)) + b"<script>").json()["picture"]
    served = client.get(path)

    assert (served["Content-Type"], Image.open(io.BytesIO(served.content)).size) == (
        "image/webp",
        (350, 1400),
    )
    assert b"secret" not in served.content
    assert b"<script>" not in served.content
    assert path in client.get("/").text
    assert api.delete(f"{API}picture/").json()["picture"] == ""
    assert client.get(path).status_code == 404


@pytest.mark.parametrize(
    ("make", "code"),
    [
        (lambda: b"<svg xmlns='http://www.w3.org/2000/svg'/>", "bad-picture"),
        (lambda: photograph((600, 400))[:-900], "bad-picture"),
        (lambda: photograph(kind="TIFF"), "bad-picture"),
        (lambda: photograph((8000, 7000), "PNG", "1"), "too-large"),
        (lambda: photograph() + bytes(5 * 1024 * 1024), "too-large"),
    ],
)
def test_a_bad_picture_is_refused_and_the_old_one_stays(olga, api_of, make, code):
    upload(api := api_of(olga), photograph())
    before = bytes(ClubPicture.objects.get().webp)

    assert upload(api, make()).json()["error"]["code"] == code
    assert bytes(ClubPicture.objects.get().webp) == before


def test_a_refused_picture_keeps_what_was_typed_and_a_good_one_outlasts_a_refused_form(olga, browser_of):
    browser, form = browser_of(olga), {"description": "Do come.", "rule_set": "classic"}

    page = browser.post(PAGE, {**form, "picture": SimpleUploadedFile("a.jpg", b"words")}).text
    assert "not a whole JPEG" in page
    assert "Do come.</textarea>" in page

    page = browser.post(PAGE, {**form, "name": "", "picture": SimpleUploadedFile("a.jpg", photograph())}).text
    assert "The present picture" in page
    browser.post(PAGE, {**form, "remove_picture": "on"})
    assert Club.objects.values_list("description", "picture_digest").get() == ("Do come.", "")


def test_a_scan_in_16_bit_grey_keeps_its_shades(olga, api_of):
    Image.new("I;16", (3000, 40), 100 * 256).save(scan := io.BytesIO(), "PNG")
    upload(api_of(olga), scan.getvalue())
    kept = Image.open(io.BytesIO(ClubPicture.objects.get().webp))
    assert kept.convert("L").getpixel((5, 5)) == pytest.approx(100, abs=3)
