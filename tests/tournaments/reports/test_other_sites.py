"""What another site may frame and read, and the club's own spreadsheets."""

import csv
import io

import pytest

from accounts.models import Club, Player
from accounts.ratings.services import update_ratings
from tests.support.routes import all_routes
from tests.support.scene import set_scene
from tests.support.tournaments import new_tournament, play_rounds

pytestmark = pytest.mark.django_db

ELSEWHERE = {"Origin": "https://club.example"}


def read_csv(response):
    return list(csv.reader(io.StringIO(response.content.decode("utf-8-sig"))))


def test_only_the_embedded_standings_may_be_framed(browser_of):
    scene, framed = set_scene(), []
    visitor = browser_of(None)
    for route in all_routes():
        headers = visitor.get(scene.path_of(route)).headers
        if "frame-ancestors 'none'" not in headers["Content-Security-Policy"]:
            framed.append((route.pattern, headers.get("X-Frame-Options")))

    assert framed == [("/tournaments/{slug}/embed/", None)]


def test_the_embedded_standings_are_the_same_for_everybody_and_need_a_public_club(olga, browser_of):
    play_rounds(new_tournament(3, rounds=1))
    path = "/tournaments/winter-cup/embed/"

    assert "P3" in browser_of(None).get(path).text
    assert browser_of(olga).get(path).content == browser_of(None).get(path).content
    assert path in browser_of(None).get("/tournaments/winter-cup/export/").text
    Club.objects.update_or_create(id=1, defaults={"members_only": True})
    assert browser_of(olga).get(path).status_code == 404


def test_a_laptop_offers_no_standings_to_embed(browser_of, settings):
    play_rounds(new_tournament(3, rounds=1))
    settings.PIQUET_ANY_ADDRESS = True

    assert "/embed/" not in browser_of(None).get("/tournaments/winter-cup/export/").text


def test_another_site_may_read_a_public_clubs_api_as_a_visitor_and_no_more(api_of):
    api = api_of(None)
    asking = ELSEWHERE | {"Access-Control-Request-Method": "POST"}

    read, allowed = (
        api.get("/api/v1/players/", headers=ELSEWHERE),
        api.options("/api/v1/games/", headers=asking),
    )

    assert read["Access-Control-Allow-Origin"] == "*"
    assert "Access-Control-Allow-Credentials" not in read
    assert allowed["Access-Control-Allow-Methods"] == "GET, HEAD"
    assert "authorization" not in allowed["Access-Control-Allow-Headers"]
    assert "Access-Control-Allow-Origin" not in api.post("/api/v1/games/", headers=ELSEWHERE)
    assert "Access-Control-Allow-Origin" not in api.get("/players/", headers=ELSEWHERE)
    Club.objects.update_or_create(id=1, defaults={"members_only": True})
    assert "Access-Control-Allow-Origin" not in api.get("/api/v1/players/", headers=ELSEWHERE)


def test_the_rating_list_and_the_members_export(olga, ann, browser_of):
    Player.objects.filter(id=ann.player_id).update(name="=Ann", phone="0123", columns={"Subs": "paid"})
    Player.objects.create(name="Guest", is_visitor=True)
    play_rounds(new_tournament([olga, ann], rounds=1))
    update_ratings()

    ratings = read_csv(browser_of(None).get("/ratings/classic.csv"))
    members = read_csv(browser_of(olga).get("/admin/members.csv"))

    assert ratings[0] == ["Place", "Name", "Rating", "Uncertainty", "Games", "Provisional"]
    rating = str(Player.objects.get(id=ann.player_id).ratings.get().belief.rating)
    assert [row[2] for row in ratings if row[1] == "'=Ann"] == [rating]
    assert [row[0] for row in members] == ["Name", "'=Ann", "Olga"]
    assert (members[0][-1], members[1][1:4], members[1][-1]) == (
        "Subs",
        ["ann@example.org", "0123", rating],
        "paid",
    )
    assert browser_of(olga).get("/admin/members.xlsx").content.startswith(b"PK")
