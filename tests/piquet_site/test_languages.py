"""Which language a request is answered in, and how that language writes dates."""

import locale
from datetime import UTC, datetime

import pytest
from django.conf import settings
from django.db import OperationalError, connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import formats, translation

from accounts.club.setup import setup_path
from accounts.models import Club, Player
from piquet_site import limits
from piquet_site.core.languages import computer_language, join_with_and
from piquet_site.views import _describe_api

FRENCH = {"Accept-Language": "fr-CA,fr;q=0.9,en;q=0.5"}


@pytest.fixture
def french_club(db):
    return Club.objects.create(language="fr")


@pytest.mark.parametrize(
    ("own", "cookie", "accepted", "club", "expected"),
    [
        ("fr", "en-gb", "en", "en-gb", "fr"),
        ("", "fr", "en", "en-gb", "fr"),
        ("", "", "zu,fr-BE;q=0.8,en;q=0.7", "en-gb", "fr"),
        ("", "", "en-US", "fr", "en-gb"),
        ("", "", "zu, *", "fr", "fr"),
        ("", "", "en;q=0", "fr", "fr"),
        ("gone", "../x", ";;;", "gone", "en-gb"),
    ],
)
def test_the_players_choice_comes_first_then_the_browsers_then_the_clubs(
    ann, browser_of, api_of, own, cookie, accepted, club, expected
):
    Club.objects.create(language=club)
    Player.objects.update(language=own)
    for client, path in (
        (browser_of(ann), "/notices/"),
        (browser_of(ann), "/api/v1/me/"),
        (api_of(ann), "/api/v1/me/"),
    ):
        client.cookies[settings.LANGUAGE_COOKIE_NAME] = cookie
        response = client.get(path, headers={"Accept-Language": accepted})
        assert response["Content-Language"] == expected
        assert {"Accept-Language", "Cookie"} <= set(response["Vary"].split(", "))
        assert translation.get_language() == "en-gb"


def test_the_clubs_language_costs_no_query(french_club, ann, browser_of, api_of):
    for client, path in (
        (browser_of(None), "/players/"),
        (browser_of(ann), "/api/v1/me/"),
        (api_of(ann), "/api/v1/me/"),
    ):
        counts = []
        for headers in (FRENCH, {}):
            with CaptureQueriesContext(connection) as queries:
                assert client.get(path, headers=headers)["Content-Language"] == "fr"
            counts.append(len(queries))
        assert counts[0] == counts[1]
    assert counts == [1, 1]


def test_a_visitor_chooses_in_the_footer_even_at_a_closed_door(db, client):
    Club.objects.create(members_only=True)
    assert 'name="language" value="fr"' in client.get("/account/login/").text
    page = client.post(
        "/language/", {"language": "fr", "next": "/account/login/?next=/players/"}, follow=True
    )
    assert page.redirect_chain == [("/account/login/?next=/players/", 302)]
    assert '<html lang="fr">' in page.text
    assert "Se connecter" in page.text
    assert client.post("/language/", {"language": "fr", "next": "https://example.org/"}).url == "/"
    assert client.post("/language/", {"language": "xx"}).status_code == 400


def test_the_admin_has_the_footer_and_a_members_choice_is_kept(olga, browser_of):
    assert 'name="language" value="fr"' in browser_of(olga).get("/admin/").text
    browser_of(olga).post("/language/", {"language": "fr"})
    assert "<h1>Organiser</h1>" in browser_of(olga).get("/admin/").text


def test_a_new_club_is_offered_its_founders_language_and_an_owner_changes_it(db, client):
    assert '<option value="fr" selected>' in client.get(setup_path(), headers=FRENCH).text
    details = {
        "club_name": "Cercle",
        "language": "fr",
        "time_zone": "UTC",
        "name": "Odile",
        "username": "odile",
    }
    client.post(setup_path(), details | {"password": "un bon mot de passe"})
    assert client.get("/api/v1/club/").json()["language"] == "fr"
    assert client.get("/manifest.webmanifest").json()["lang"] == "fr"
    assert client.patch("/api/v1/club/", {"language": "xx"}, "application/json").status_code == 400
    client.patch("/api/v1/club/", {"language": "en-gb"}, "application/json")
    assert Club.objects.get().language == "en-gb"


def test_the_apis_messages_are_translated_but_not_its_codes_or_schema(french_club, ann, api_of):
    error = api_of(ann).get("/api/v1/organise/players/").json()["error"]
    assert error == {"code": "organisers-only", "message": "Seul un organisateur peut le faire."}
    error = Client(headers={"Authorization": "Bearer x"}).get("/api/v1/me/").json()["error"]
    assert error == {"code": "authentication-failed", "message": "Jeton non valide."}
    _describe_api.cache_clear()
    assert "From elsewhere, on the 1500 scale." in Client().get("/api/v1/schema/").text


def test_every_error_page_is_in_french(ann, browser_of, monkeypatch):
    def fail_with(error):
        def fail(*args):
            raise error

        monkeypatch.setattr("accounts.players.views.ranking", fail)
        return client.get("/players/")

    client = Client(headers=FRENCH, raise_request_exception=False, enforce_csrf_checks=True)
    client.force_login(ann)
    pages = [
        (400, client.get("/", headers={"Host": "not a host"})),
        (403, client.get("/admin/", follow=True)),
        (403, client.post("/account/")),
        (404, client.get("/nowhere/")),
        (413, client.post("/account/", CONTENT_LENGTH=str(limits.MOST_BYTES + 1))),
        (500, fail_with(RuntimeError())),
        (503, fail_with(OperationalError())),
    ]
    monkeypatch.setattr(limits, "FROM_A_LOGIN", 0)
    for status, page in [*pages, (429, client.post("/account/"))]:
        assert page.status_code == status
        assert '<html lang="fr">' in page.text
        assert "<h1>Désolé</h1>" in page.text


@pytest.mark.parametrize(
    ("language", "name", "day", "expected"),
    [
        ("en-gb", "DAY_TIME_FORMAT", 1, "Tuesday 1 June, 19:30"),
        ("en-gb", "jS", 2, "2nd"),
        ("fr", "DAY_TIME_FORMAT", 1, "mardi 1er juin à 19\xa0h\xa030"),
        ("fr", "SHORT_DAY_DATE_FORMAT", 21, "lun. 21 juin 2027"),
    ],
)
def test_dates_are_written_as_each_language_writes_them(language, name, day, expected):
    with translation.override(language):
        assert formats.date_format(datetime(2027, 6, day, 19, 30, tzinfo=UTC), name) == expected


def test_a_list_is_joined_in_the_readers_language():
    with translation.override("fr"):
        assert join_with_and(["Ann", "Bill", "Cara"]) == "Ann, Bill et Cara"


@pytest.mark.parametrize(
    ("name", "expected"), [("fr_BE", "fr"), ("French_France", "fr"), ("zu_ZA", "en-gb"), (None, "en-gb")]
)
def test_the_computers_language_is_read_from_its_locale(monkeypatch, name, expected):
    monkeypatch.setattr(locale, "getlocale", lambda: (name, "UTF-8"))
    assert computer_language() == expected
