from datetime import timedelta

import pytest
import time_machine
from allauth.mfa.totp.internal.auth import TOTP, generate_totp_secret
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from accounts.links.services import LIFETIME, invite, issue_link
from accounts.membership import services
from accounts.models import Claim, Club, Player, User
from piquet_site.core.errors import Conflict, Forbidden

PASSWORD = "a test password"


@pytest.fixture
def oscar(db):
    return User.objects.create_user("oscar", PASSWORD, name="Oscar", role="organiser")


@pytest.fixture
def dora(db):
    return Player.objects.create(name="Dora", email="dora@example.org")


def sign_up(client, username="newbie", **more):
    data = {"name": "New Member", "username": username, "password1": PASSWORD, **more}
    data.setdefault("one_time_link", client.session.get("one_time_link", ""))
    return client.post(reverse("account_signup"), data)


def sign_in(username, password=PASSWORD):
    client = Client()
    client.post(reverse("account_login"), {"login": username, "password": password})
    return who(client)


def who(client):
    return client.get("/api/v1/me/").json().get("name")


def act(client, player, action):
    return client.post(reverse("admin:player-action", args=[player.id, action]), follow=True)


def test_a_newcomer_waits_for_approval(client, oscar, browser_of):
    Club.objects.create(joining="approval")
    assert "Awaiting approval" in sign_up(client).text
    newcomer = Player.objects.get(name="New Member")
    assert (who(client), sign_in("newbie")) == (None, None)
    assert newcomer not in Player.objects.active()
    assert "New Member" not in client.get(reverse("players")).text + client.get("/api/v1/players/").text

    desk = browser_of(oscar)
    assert "New Member asks to join." in desk.get(reverse("admin:index")).text
    act(desk, newcomer, "approve")
    assert sign_in("newbie") == "New Member"
    assert "no longer awaiting" in act(desk, newcomer, "decline").text


def test_a_newcomer_who_is_declined_is_forgotten(client, oscar, browser_of):
    Club.objects.create(joining="approval")
    sign_up(client)
    act(browser_of(oscar), Player.objects.get(name="New Member"), "decline")
    assert list(User.objects.all()) == [oscar]
    assert not Player.objects.filter(name="New Member").exists()


def test_an_invitation_lets_one_person_into_a_closed_club(oscar):
    Club.objects.create(joining="invitation", members_only=True)
    first, second = Client(), Client()
    assert "by invitation" in sign_up(first).text
    link = invite(oscar)
    for client in (first, second):
        client.get(link)
    sign_up(first)
    assert who(first) == "New Member"
    assert "has been used" in sign_up(second, "another").text
    assert second.get(link).status_code == 404


def test_a_link_hands_a_paper_player_their_record_but_an_address_does_not(client, oscar, dora):
    sign_up(Client(), "pretender", name="Dora", email=dora.email)
    assert User.objects.get(username="pretender").player != dora
    assert 'value="Dora"' in client.get(issue_link(oscar, dora), follow=True).text
    sign_up(client, "dora", name="Dora Dean")
    assert User.objects.get(username="dora").player == dora


def test_a_link_sets_a_password_once_and_its_player_sees_who_made_it(client, oscar, ann, browser_of, api_of):
    old_session, old_token = browser_of(ann), api_of(ann)
    replaced, link = issue_link(oscar, ann.player), issue_link(oscar, ann.player)
    assert "Oscar made a one-time link" in old_session.get(reverse("notices")).text
    assert client.get(replaced).status_code == 404
    with time_machine.travel(timezone.now() + LIFETIME + timedelta(seconds=1)):
        assert client.get(link).status_code == 404

    assert client.post(link, {"password": "short"}).status_code == 200
    client.post(link, {"password": "another good one"})
    assert [who(each) for each in (client, old_session, old_token)] == ["Ann", None, None]
    assert sign_in("ann", "another good one") == "Ann"
    assert Client().get(link).status_code == 404
    settings = client.get(reverse("settings")).text
    assert (settings.count("Made by Oscar"), settings.count("Not used")) == (2, 1)


def test_a_link_does_not_get_past_a_second_factor(client, oscar, olga, ann):
    TOTP.activate(ann, generate_totp_secret())
    assert client.post(issue_link(oscar, ann.player), {"password": PASSWORD}).url == reverse(
        "mfa_authenticate"
    )
    assert who(client) is None
    with pytest.raises(Forbidden):
        services.remove_second_factor(oscar, ann.player)
    services.remove_second_factor(olga, ann.player)
    assert sign_in("ann") == "Ann"


def test_an_organiser_cannot_take_over_or_shut_out_an_owner(oscar, olga, ann, browser_of):
    desk, owner = browser_of(oscar), olga.player
    for attempt in (
        lambda: issue_link(oscar, owner),
        lambda: services.suspend(oscar, owner),
        lambda: services.merge(oscar, owner, oscar.player),
        lambda: services.merge(oscar, ann.player, owner),
    ):
        with pytest.raises(Forbidden):
            attempt()
    for user in (olga, ann):
        url = reverse("admin:accounts_player_change", args=[user.player_id])
        desk.post(url, {"name": "Changed", "email": "oscar@example.org"})
    assert not Player.objects.filter(email="oscar@example.org").exists()
    assert Player.objects.get(name="Changed") == ann.player
    for user in (oscar, ann):
        desk.post(reverse("admin:player-action", args=[user.player_id, "role"]), {"role": "owner"})
    assert User.objects.get(role="owner") == olga

    link = issue_link(oscar, ann.player)
    User.objects.filter(id=ann.id).update(role="owner")
    assert Client().post(link, {"password": "another good one"}).status_code == 404


def test_a_suspended_player_is_out_until_reinstated(oscar, ann, browser_of, api_of):
    desk, session, token = browser_of(oscar), browser_of(ann), api_of(ann)
    act(desk, ann.player, "suspend")
    assert (who(session), who(token), sign_in("ann")) == (None, None, None)
    assert list(Player.objects.active()) == [oscar.player]
    act(desk, ann.player, "reinstate")
    assert (who(token), sign_in("ann")) == ("Ann", "Ann")


@pytest.mark.parametrize("granted", [True, False])
def test_a_member_claims_a_paper_record_and_an_organiser_decides(oscar, ann, bill, dora, browser_of, granted):
    for record in (dora, dora, bill.player):
        browser_of(ann).post(reverse("claim", args=[record.id]))
    desk = browser_of(oscar)
    assert "Ann (ann) claims the record of" in desk.get(reverse("admin:index")).text
    desk.post(reverse("admin:settle-claim", args=[Claim.objects.get().id]), {"grant": ""} if granted else {})
    dora.refresh_from_db()
    assert dora.merged_into == (ann.player if granted else None)
    assert (Claim.objects.count(), ann.player.notices.count()) == (0, 1)


def test_merging_two_logins_leaves_one_until_they_are_separated(oscar, ann, bill, dora, browser_of):
    desk = browser_of(oscar)
    desk.post(reverse("admin:player-action", args=[bill.player_id, "merge"]), {"main": ann.player_id})
    assert (sign_in("ann"), sign_in("bill")) == ("Ann", None)
    for alias, main in [(dora, dora), (dora, bill.player), (ann.player, oscar.player)]:
        with pytest.raises(Conflict):
            services.merge(oscar, alias, main)
    act(desk, bill.player, "separate")
    assert sign_in("bill") == "Bill"
    with pytest.raises(Conflict, match="the other way"):
        services.merge(oscar, ann.player, dora)
