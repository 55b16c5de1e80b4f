from datetime import timedelta

import pytest
import time_machine
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from accounts.codes import services
from accounts.codes.access import acting_player
from accounts.codes.services import codes_of, replace_code
from accounts.membership.services import merge
from accounts.models import Player
from accounts.players.services import computer_players


@pytest.fixture
def dora(db):
    return Player.objects.create(name="Dora")


def type_code(client, code, query="", **options):
    return client.post(reverse("hall-code") + query, {"code": code}, **options)


def acting(client):
    return acting_player(client.get(reverse("hall-code")).wsgi_request)


def test_a_code_lasts_and_computer_players_have_none(dora, django_assert_num_queries):
    players = [dora, *computer_players("club")]
    codes = codes_of(players)
    assert list(codes) == [dora.id]
    with django_assert_num_queries(1):
        assert codes_of(players) == codes


def test_a_code_is_read_however_it_is_typed_and_is_no_sign_in(client, dora):
    code = codes_of([dora])[dora.id]
    assert type_code(client, f" {code.lower().replace('-', ' ')}", "?next=/players/").url == "/players/"
    assert acting(client) == dora
    assert client.get(reverse("tokens")).url.startswith(reverse("account_login"))
    assert client.get("/api/v1/me/").status_code == 401


def test_a_code_leads_to_no_other_site(client, dora):
    assert type_code(client, codes_of([dora])[dora.id], "?next=//example.org/").url == "/my-table/"


def test_a_login_outranks_a_code(browser_of, ann, dora):
    client = browser_of(ann)
    type_code(client, codes_of([dora])[dora.id])
    assert acting(client) == ann.player


@pytest.mark.parametrize(
    "end",
    [
        lambda client, player: replace_code(player),
        lambda client, player: client.post(reverse("forget-code")),
        lambda client, player: Player.objects.update(status="suspended"),
    ],
    ids=["replaced", "forgotten", "suspended"],
)
def test_a_browser_stops_acting_for_a_player(client, dora, end):
    type_code(client, codes_of([dora])[dora.id])
    end(client, dora)
    assert acting(client) is None


def test_a_code_follows_its_record_into_a_merge_until_it_is_replaced(client, dora, olga, ann):
    type_code(client, codes_of([dora])[dora.id])
    merge(olga, dora, ann.player)
    assert acting(client) == ann.player
    replace_code(ann.player)
    assert acting(client) is None


def test_one_fumbling_phone_does_not_lock_out_the_hall(client, dora):
    code = codes_of([dora])[dora.id]
    for _ in range(services.WRONG_A_BROWSER):
        assert type_code(client, "000-000").status_code == 200
    assert type_code(client, code).status_code == 429
    assert type_code(Client(), code).status_code == 302


def test_guessing_stops_for_an_address_and_right_codes_never_count(dora, monkeypatch):
    monkeypatch.setattr(services, "WRONG_AN_ADDRESS", 3)
    code = codes_of([dora])[dora.id]
    assert [type_code(Client(), code).status_code for _ in range(4)] == [302] * 4
    assert [type_code(Client(), "000-000").status_code for _ in range(4)] == [200, 200, 200, 429]
    assert type_code(Client(), code).status_code == 429
    assert type_code(Client(), code, REMOTE_ADDR="192.0.2.7").status_code == 302
    with time_machine.travel(timezone.now() + services.WINDOW + timedelta(seconds=1)):
        assert type_code(Client(), code).status_code == 302
