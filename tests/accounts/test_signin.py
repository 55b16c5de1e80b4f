import re

import pytest
from django.core.cache import cache
from django.test import Client
from django.urls import reverse

from accounts.codes.services import codes_of
from accounts.models import Club, Player
from tests.support.background import run_sweeps
from tests.support.server import run_piquet

PASSWORD = "a test password"


def test_a_password_is_reset_by_mail_which_also_ends_the_tokens(smtp, client, ann, api_of):
    token = api_of(ann)
    for address in ("ann@example.org", "stranger@example.org"):
        client.post(reverse("account_reset_password"), {"email": address})
    run_sweeps()
    (mail,) = smtp.received
    form = client.get(re.search(r"http://\S+/key/\S+", mail.get_content())[0]).url
    client.post(form, {"password1": "another good one", "password2": "another good one"})
    ann.refresh_from_db()
    assert ann.check_password("another good one")
    assert token.get("/api/v1/me/").status_code == 401


def test_with_no_mail_server_a_forgotten_password_leads_to_an_organiser(client, db):
    assert "Ask an organiser for a one-time link" in client.get(reverse("account_reset_password")).text


def test_guessing_a_password_stops_without_locking_out_the_hall(ann, bill):
    def attempt(username, password):
        return Client().post(reverse("account_login"), {"login": username, "password": password}).status_code

    assert [attempt("ann", "wrong") for _ in range(5)] == [200] * 5
    assert (attempt("ann", PASSWORD), attempt("bill", PASSWORD)) == (200, 302)


def test_attempts_are_counted_where_every_process_sees_them(settings):
    cache.set("attempts", 5)
    script = "from django.core.cache import cache; print(cache.get('attempts'))"
    assert run_piquet(settings.PIQUET_HOME, "shell", "-v0", "-c", script).stdout.strip() == "5"


def test_tokens_are_made_listed_and_revoked_through_the_api(ann, bill, api_of):
    api, made = api_of(ann), api_of(ann).post("/api/v1/me/tokens/", {"name": "bot"}).json()
    bot = Client(headers={"Authorization": f"Bearer {made['token']}"})
    assert made["token"] not in api.get("/api/v1/me/tokens/").text
    assert api_of(bill).delete(f"/api/v1/me/tokens/{made['key']}/").status_code == 404
    assert bot.get("/api/v1/me/").json()["name"] == "Ann"
    assert api.delete(f"/api/v1/me/tokens/{made['key']}/").status_code == 204
    assert bot.get("/api/v1/me/").status_code == 401


class TestAClubForMembersOnly:
    @pytest.fixture(autouse=True)
    def _private(self, db):
        Club.objects.create(members_only=True)

    def test_pages_send_a_visitor_to_sign_in(self, client, ann, browser_of):
        for url in ("/", reverse("players"), ann.player.get_absolute_url()):
            assert client.get(url).url == f"{reverse('account_login')}?next={url}"
            assert client.get(url, headers={"Authorization": "Bearer x"}).status_code == 302
            assert browser_of(ann).get(url).status_code == 200

    @pytest.mark.parametrize("header", ["", "Bearer", "Bearer wrong", "Basic eDp5", "Bearerx y"])
    def test_the_api_wants_a_good_token(self, client, ann, api_of, header):
        assert client.get("/api/v1/players/", headers={"Authorization": header}).status_code == 401
        assert api_of(ann).get("/api/v1/players/").status_code == 200

    @pytest.mark.parametrize(
        "name",
        ["account_login", "account_signup", "account_reset_password", "hall-code", "api:docs"],
    )
    def test_the_way_in_stays_open(self, client, name):
        assert client.get(reverse(name)).status_code == 200

    def test_a_monitor_can_still_ask_after_the_server(self, client):
        assert client.get(reverse("health"), {"only": "web"}).json()["status"] == "ok"

    def test_a_code_opens_only_the_routes_meant_for_it(self, client, settings):
        settings.PIQUET_CODE_ROUTES = {"players"}
        dora = Player.objects.create(name="Dora")
        assert client.get(reverse("players")).url.startswith(reverse("hall-code"))
        client.post(reverse("hall-code"), {"code": codes_of([dora])[dora.id]})
        assert client.get(reverse("players")).status_code == 200
        assert client.get(dora.get_absolute_url()).status_code == 302
        assert client.get("/api/v1/players/").status_code == 401


@pytest.mark.parametrize("name", ["mfa_index", "account_change_password", "tokens"])
def test_a_page_under_settings_leads_back_there(browser_of, ann, name):
    assert f'<a href="{reverse("settings")}">Back to Settings' in browser_of(ann).get(reverse(name)).text


def test_the_sign_in_page_offers_the_personal_code(client, db):
    assert f'href="{reverse("hall-code")}"' in client.get(reverse("account_login")).text


def test_allauths_headings_are_written_like_ours(browser_of, ann):
    page = browser_of(ann).get(reverse("mfa_index")).text
    assert "<h1>Two-factor authentication</h1>" in page
    assert "<h2>Recovery codes</h2>" in page
