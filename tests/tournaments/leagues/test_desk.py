"""A division at the desk."""

from accounts.models import Player
from tests.support.html import read_tags
from tests.support.leagues import Pair
from tournaments.models import Tournament


def test_a_fixtures_first_result_needs_no_reason(pair, olga, browser_of):
    url = f"/admin/desk/{Tournament.objects.get().slug}/rounds/1/tables/1/"
    dialog = browser_of(olga).get(url, headers={"HX-Request": "true"}).text
    reasons = [attributes for attributes in read_tags(dialog, "input") if attributes.get("name") == "reason"]
    assert reasons
    assert not any("required" in each for each in reasons)


def test_a_division_is_not_called_online(olga, ann, browser_of):
    Pair([ann, Player.objects.create(name="Walter")])
    browser, slug = browser_of(olga), Tournament.objects.get().slug
    desk, public = f"/admin/desk/{slug}/", f"/tournaments/{slug}/"
    for url in (desk, f"{desk}print/tables/", public, f"/admin/history/{slug}/"):
        page = browser.get(url, follow=True)
        assert page.status_code == 200
        assert "Online" not in page.text, url
        assert ", online" not in page.text, url
    assert "Arranged by the players" in browser.get("/admin/tournaments/tournament/").text
    assert "Personal codes" in browser.get(desk).text
