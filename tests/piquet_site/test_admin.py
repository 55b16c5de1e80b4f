import pytest

from accounts.models import Club
from tests.support.desk import words_of


def test_organise_leads_to_every_list_and_import(olga, browser_of):
    index = browser_of(olga).get("/admin/")
    lists = [model["admin_url"] for app in index.context["app_list"] for model in app["models"]]
    for url in [*lists, "/admin/import-players/", "/admin/import-results/", "/admin/backups/"]:
        assert f'href="{url}"' in index.text


@pytest.mark.parametrize(
    ("url", "words"),
    [
        ("/admin/games/dispute/", "Nobody has called a director"),
        ("/admin/tournaments/league/", "New league A league runs over seasons"),
        ("/admin/accounts/player/?q=nobody", "Nothing matches"),
    ],
)
def test_an_empty_list_says_what_it_is_for(olga, browser_of, url, words):
    page = words_of(browser_of(olga).get(url))
    assert words in page
    assert "Select " not in page


def test_a_mistake_in_the_clubs_settings_is_shown_and_nothing_is_lost(olga, browser_of):
    client = browser_of(olga)
    form = {"name": "Elm Street", "time_zone": "Nowhere", "rule_set": "classic"}
    page = client.post("/admin/accounts/club/", form)
    assert 'value="Elm Street"' in page.text
    assert "is not a valid choice" in words_of(page)
    assert not Club.objects.filter(name="Elm Street").exists()
