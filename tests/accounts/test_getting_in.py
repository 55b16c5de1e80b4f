"""Sign-ins that last, ways back in, and records that reach their players."""

import io
import re
from datetime import timedelta

import pytest
import time_machine
from allauth.mfa.totp.internal.auth import TOTP, generate_totp_secret
from django.core.management import CommandError, call_command
from django.db import OperationalError, connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils import timezone

from accounts.codes.services import WRONG_A_BROWSER, try_code
from accounts.links.services import issue_link
from accounts.membership import services as membership
from accounts.models import ApiToken, Claim, Club, Player, User
from piquet_site.core.errors import Conflict
from tests.support.background import assert_log_is_sound
from tests.support.games import new_game
from tests.support.leagues import new_league, open_next
from tests.support.notices import told
from tests.support.tournaments import new_tournament

PASSWORD = "a test password"


@pytest.fixture
def dora(db):
    return Player.objects.create(name="Dora")


def who(client):
    return client.get("/api/v1/me/").json().get("name")


def later(**wait):
    return time_machine.travel(timezone.now() + timedelta(**wait))


def test_a_sign_in_lasts_while_it_is_used_without_a_write_for_each_page(client, ann):
    client.post(reverse("account_login"), {"login": "ann", "password": PASSWORD})
    for week in range(1, 6):
        with later(weeks=week):
            assert client.get(reverse("notices")).cookies["piquet"]["max-age"] == 14 * 86400
            with CaptureQueriesContext(connection) as queries:
                assert client.get(reverse("notices")).status_code == 200
            assert not [query for query in queries if query["sql"].startswith("UPDATE")]
    with later(weeks=7, days=1):
        assert who(client) is None


def test_a_page_is_read_even_if_the_sign_in_cannot_be_renewed(ann, browser_of):
    def full_disk(execute, sql, *rest):
        if sql.startswith("UPDATE"):
            raise OperationalError("database or disk is full")
        return execute(sql, *rest)

    client = browser_of(ann)
    with later(days=1), connection.execute_wrapper(full_disk):
        assert client.get(reverse("players")).status_code == 200


@pytest.mark.parametrize("members_only", [False, True])
def test_a_form_sent_when_signed_out_says_so_and_returns_to_its_page(ann, bill, members_only):
    Club.objects.create(members_only=members_only)
    game_id = new_game(ann, bill)
    page, login = reverse("game", args=[game_id]), reverse("account_login")
    for action in (f"{page}resign/", reverse("new-code"), reverse("admin:invite")):
        client = Client(headers={"Referer": f"http://testserver{page}"})
        asked = client.post(action, follow=True)
        assert asked.redirect_chain[-1][0] == f"{login}?next={page}"
        assert "You were not signed in" in asked.text
    htmx = {"HX-Request": "true", "HX-Current-URL": f"http://testserver{page}"}
    assert Client().post(f"{page}resign/", headers=htmx)["HX-Redirect"] == f"{login}?next={page}"
    assert Client(headers={"Referer": "http://example.org/x"}).post(f"{page}resign/").url == f"{login}?next=/"


def test_a_page_that_needs_a_sign_in_says_so(client, db):
    assert "Sign in to go on" in client.get(reverse("notices"), follow=True).text


@pytest.mark.parametrize("joining", ["open", "approval", "invitation"])
def test_a_sign_up_form_whose_link_was_replaced_makes_nobody(client, olga, dora, joining):
    Club.objects.create(joining=joining)
    form = client.get(issue_link(olga, dora), follow=True).context["form"]
    new_link, details = issue_link(olga, dora), {"username": "dora", "password1": PASSWORD}
    refused = client.post(reverse("account_signup"), {**form.initial, **details})
    assert "has been replaced" in refused.text
    assert 'value="dora"' in refused.text
    assert (Player.objects.count(), User.objects.count()) == (2, 1)
    form = client.get(new_link, follow=True).context["form"]
    client.post(reverse("account_signup"), {**form.initial, **details})
    assert User.objects.get(username="dora").player == dora


def test_two_sign_up_forms_in_one_browser_keep_their_own_links(client, olga, dora):
    first = client.get(issue_link(olga, dora), follow=True).context["form"]
    client.get(issue_link(olga, Player.objects.create(name="Ed")), follow=True)
    client.post(reverse("account_signup"), {**first.initial, "username": "dora", "password1": PASSWORD})
    assert User.objects.get(username="dora").player == dora


def test_a_sole_owner_gets_back_in_from_the_machine(client, olga, browser_of):
    def reset(*arguments):
        call_command("reset_password", *arguments, stdout=(out := io.StringIO()))
        return out.getvalue()

    old_session = browser_of(olga)
    TOTP.activate(olga, generate_totp_secret())
    with pytest.raises(CommandError, match="The owners are: olga"):
        reset("olag")
    assert "--remove-second-factor" in reset()
    password = re.search(r"Password: (\S+)", reset("Olga", "--remove-second-factor"))[1]
    client.post(reverse("account_login"), {"login": "olga", "password": password})
    assert (who(client), who(old_session)) == ("Olga", None)
    assert "password was replaced" in told(olga)[-1]


def test_a_claim_in_the_middle_of_a_division_gives_the_member_its_fixtures(olga, ann, bill, dora, browser_of):
    own, annie = ann.player, Player.objects.create(name="Annie")
    membership.merge(olga, annie, own)
    open_next(new_league([dora, bill]))
    session, stale_link = browser_of(ann), issue_link(olga, dora)
    membership.claim(ann, dora)
    membership.grant_claim(olga, Claim.objects.get())

    assert session.get("/api/v1/me/").json()["id"] == dora.id
    assert set(dora.aliases.all()) == {own, annie}
    assert Player.objects.get(id=dora.id).email == ann.email
    notices = session.get(reverse("notices")).text
    assert "merged the record of Annie" in notices
    assert "Bill" in notices
    assert Client().get(stale_link).status_code == 404
    assert_log_is_sound()

    membership.separate(olga, own)
    assert session.get("/api/v1/me/").json()["id"] == own.id
    assert (list(own.aliases.all()), list(dora.aliases.all())) == ([annie], [])
    assert dict(Player.objects.filter(id__in=[own.id, dora.id]).values_list("name", "email")) == {
        "Ann": ann.email,
        "Dora": "",
    }


def test_two_records_that_both_have_to_play_are_not_merged(olga, ann, bill, dora):
    new_tournament([dora, bill], title="Cup")
    new_tournament([ann, bill], title="Shield")
    with pytest.raises(Conflict, match="Cup, Shield"):
        membership.merge(olga, dora, ann.player)


def test_adding_a_namesake_is_pointed_out(olga, ann, browser_of):
    client, url = browser_of(olga), reverse("admin:accounts_player_add")
    assert "Another player has that name" not in client.post(url, {"name": "Dora"}, follow=True).text
    assert "Another player has that name" in client.post(url, {"name": "ann"}, follow=True).text


def test_forms_that_create_something_act_once(olga, browser_of):
    client = browser_of(olga)
    for _ in range(2):
        client.post(reverse("admin:accounts_player_add"), {"name": "Dora", "csrfmiddlewaretoken": "one page"})
        client.post(reverse("tokens"), {"name": "bot"})
    assert (Player.objects.filter(name="Dora").count(), ApiToken.objects.count()) == (1, 1)


def test_wrong_codes_from_a_clock_that_was_ahead_lock_nobody_out(db):
    with later(days=365):
        for _ in range(WRONG_A_BROWSER):
            try_code("WRONG", address="a", browser="b")
    assert try_code("WRONG", address="a", browser="b") is None


def test_reloading_the_page_of_a_link_leaves_the_link_working(olga, ann, browser_of, client):
    hers, url = browser_of(olga), reverse("admin:player-link", args=[ann.player_id])
    link = hers.post(url, {"csrfmiddlewaretoken": "one page"}).context["url"]

    assert "made already" in hers.post(url, {"csrfmiddlewaretoken": "one page"}, follow=True).text
    assert client.get(link).status_code == 200
    assert hers.post(url, {"csrfmiddlewaretoken": "a later page"}).context["url"] != link
