"""The organiser's list, a record's details and invitations, on pages and through the API."""

import re

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from accounts.links.everybody import invite_everybody
from accounts.membership.services import claim, merge, separate
from accounts.models import Mail, Player, User
from accounts.players.details import set_details, tags_of
from accounts.players.editing import add_player, change_player
from piquet_site.core.errors import Refusal
from tests.support.background import run_sweeps
from tests.support.desk import words_of
from tests.support.games import new_game
from tests.support.tournaments import new_players

API, LIST = "/api/v1/organise/", "/admin/accounts/player/"
PRIVATE = {"phone": "01632 960001", "notes": "Owes two pounds", "columns": {"items": "Vegan"}}


def sign_up(url, username):
    browser = Client()
    browser.get(url)
    form = {"name": username, "username": username, "password1": "a test password"}
    return browser.post(reverse("account_signup"), {**form, "one_time_link": url.split("/")[-2]})


def test_private_details_reach_only_organisers_and_their_player(olga, ann, bill, api_of, browser_of):
    record = f"players/{ann.player_id}/"
    api_of(olga).patch(API + record, {**PRIVATE, "tags": ["Junior "]})

    def sees(client, path):
        return {word in client.get(path).text for word in ("960001", "two pounds", "Vegan")}

    for path in ("/account/", "/account/download/"):
        assert (sees(browser_of(ann), path), sees(browser_of(bill), path)) == ({True}, {False})
    for path in (f"{LIST}{ann.player_id}/change/", API + record, f"{API}players/"):
        assert (sees(browser_of(olga), path), sees(browser_of(bill), path)) == ({True}, {False})
    for path in (f"/{record}", f"/api/v1/{record}", "/players/", "/api/v1/players/"):
        assert sees(browser_of(bill), path) == {False}
    assert "junior" in words_of(browser_of(None).get(f"/{record}"))


def test_a_merge_keeps_both_records_details_and_its_undoing_leaks_none(olga, ann, browser_of):
    old = add_player(olga, name="Annie", tags=["veteran", "visitor"], **PRIVATE)
    change_player(olga, ann.player, tags=["left-handed"])

    merge(olga, old, ann.player)
    assert list(tags_of([old, ann.player]).values()) == [["left-handed", "veteran"]] * 2
    assert "Vegan" in browser_of(ann).get("/account/").text
    assert "Vegan" in browser_of(olga).get(f"{LIST}{ann.player_id}/change/").text

    separate(olga, old)
    assert tags_of([old, ann.player]) == {old.id: ["veteran", "visitor"], ann.player_id: ["left-handed"]}
    assert "Vegan" not in browser_of(ann).get("/account/download/").text


def test_a_visitor_is_not_listed_as_a_member_unless_another_record_is_one(olga, client):
    visitor, member = add_player(olga, name="Vera", is_visitor=True), add_player(olga, name="V. Lynn")
    assert "Vera" not in client.get("/players/").text

    merge(olga, member, visitor)

    assert "Vera" in client.get("/players/").text


@pytest.mark.parametrize(
    "values",
    [
        {"tags": ["x" * 31]},
        {"tags": list("abcdefghijklmnopqrstu")},
        {"notes": "x" * 2001},
        {"columns": {"": "x"}},
        {"columns": {"a": "x", " a": "y"}},
        {"columns": {"a": "x" * 1001}},
        {"columns": {str(n): "x" for n in range(41)}},
    ],
)
def test_details_past_a_limit_set_nothing(values):
    with pytest.raises(Refusal):
        set_details(player := Player(), phone="1", **values)
    assert player.phone == ""


def test_a_refused_form_keeps_what_was_typed(olga, browser_of):
    form = {
        "name": "Dora",
        "tags": "x" * 31,
        "notes": "Two\r\nlines",
        "heading": ["Diet"],
        "value": ["Vegan"],
    }

    page = browser_of(olga).post(f"{LIST}add/", form).text

    assert all(typed in page for typed in ("at most 30 characters", 'value="Dora"', "lines<", ">Vegan<"))
    browser_of(olga).post(f"{LIST}add/", {**form, "tags": "b, A"})
    saved = Player.objects.values_list("tags", "notes", "columns").get(name="Dora")
    assert saved == (["a", "b"], "Two\nlines", {"Diet": "Vegan"})


def test_another_organisers_note_is_overwritten_only_once_it_has_been_seen(olga, ann, browser_of):
    browser, path = browser_of(olga), f"{LIST}{ann.player_id}/change/"
    form = {"name": "Ann", "notes": "Mine", "seen": browser.get(path).context["form"]["seen"].value()}
    change_player(olga, ann.player, name="Anne", notes="Theirs")

    refused = browser.post(path, form)
    assert "It now reads: Theirs" in words_of(refused)
    assert Player.objects.get(user=ann).notes == "Theirs"

    browser.post(path, {**form, "seen": refused.context["form"]["seen"].value()})
    assert Player.objects.values_list("name", "notes").get(user=ann) == ("Anne", "Mine")


def test_one_list_has_players_and_logins_in_a_fixed_number_of_queries(olga, ann, browser_of):
    def read(**query):
        with CaptureQueriesContext(connection) as queries:
            page = browser.get(LIST, query)
        return [each.name for each in page.context["page"]], len(queries)

    browser = browser_of(olga)
    add_player(olga, name="Émile", tags=["junior"])
    assert "Olga olga Owner" in words_of(browser.get(LIST))
    few = read()[1]
    assert read(group="no-login")[0] == read(q="emile")[0] == read(q="Junior")[0] == ["Émile"]
    assert read(group="organisers")[0] == ["Olga"]
    new_players(20)
    assert read()[1] == few


def test_the_api_looks_after_a_player_from_adding_to_erasing(olga, ann, api_of):
    api = api_of(olga)
    first, again = (api.post(f"{API}players/", {"name": "Dora", "key": "k"}).json() for _sent in range(2))
    assert first == again
    dora, member = f"{API}players/{first['id']}/", f"{API}players/{ann.player_id}/"

    assert api.post(f"{dora}new-code/").json()["code"] != first["code"]
    assert api.post(f"{dora}suspend/").json()["status"] == "suspended"
    assert api.post(f"{dora}reinstate/").json()["status"] == "member"
    assert api.post(f"{dora}merge/", {"main": ann.player_id}).json()["merged_into"] == ann.player_id
    assert api.post(f"{dora}separate/").json()["merged_into"] is None
    claim(ann, Player.objects.get(name="Dora"))
    (waiting,) = api.get(f"{API}claims/").json()["results"]
    assert api.post(f"{API}claims/{waiting['id']}/", {"grant": False}).status_code == 204
    assert api.post(f"{dora}role/", {"role": "owner"}).json()["error"]["code"] == "no-login"
    assert api.post(f"{member}role/", {"role": "organiser"}).json()["login"]["role"] == "organiser"
    assert api.patch(member, {"email": "olga@example.org"}).json()["error"]["code"] == "own-address"
    assert api.post(f"{API}players/{olga.player_id}/role/", {"role": "player"}).status_code == 403
    assert api.post(f"{dora}erase/").json()["name"].startswith("Former player")
    sign_up(api.post(f"{API}invite/").json()["url"], "newcomer")
    assert User.objects.filter(username="newcomer").exists()


def test_the_api_points_out_a_namesake_and_refuses_a_field_that_it_would_drop(olga, ann, api_of):
    api, path = api_of(olga), f"{API}players/"
    assert api.post(path, {"name": "Dora"}).json()["namesakes"] == []
    assert api.post(path, {"name": "ann"}).json()["namesakes"] == [ann.player_id]

    added = api.post(path, {"name": "Ed", "rating": 1700})
    changed = api.patch(f"{path}{ann.player_id}/", {"name": "Ed", "status": "suspended"})

    assert [list(each.json()["error"]["fields"]) for each in (added, changed)] == [["rating"], ["status"]]
    assert not Player.objects.filter(name="Ed").exists()


def test_everybody_is_mailed_or_given_a_slip_and_a_reload_ends_no_link(smtp, olga, ann, browser_of):
    mailed, printed = add_player(olga, name="Dora", email="dora@example.org"), add_player(olga, name="Ed")
    add_player(olga, name="Vera", is_visitor=True)
    browser, path = browser_of(olga), reverse("admin:invite-everybody")
    ticked = re.findall(r'name="players" value="(\w+)" checked', browser.get(path).text)
    assert ticked == [mailed.id, printed.id]
    form = {"players": ticked, "by_mail": "true", "csrfmiddlewaretoken": "one page"}

    (slip,) = re.findall(r"<code>(.*?)</code>", browser.post(path, form).text)
    again = browser.post(path, form, follow=True).text
    run_sweeps()

    assert "made already" in again
    assert " checked" not in again
    (letter,) = smtp.received
    sign_up(re.search(r"\S*/link/\S+", letter.get_content())[0], "dora")
    sign_up(slip, "ed")
    assert [User.objects.get(username=name).player_id for name in ("dora", "ed")] == ticked


def test_nobody_is_invited_to_a_hidden_hand_or_to_an_existing_login(olga, ann, api_of):
    rival, other = add_player(olga, name="Rita"), add_player(olga, name="Sam")
    new_game(olga, rival)
    api, path = api_of(olga), f"{API}invite-everybody/"

    rita, sam = api.post(path).json()
    (has_login,) = api.post(path, {"players": [ann.player_id]}).json()

    assert (rita["url"], "the cards of Rita" in rita["refusal"]) == ("", True)
    assert (sam["player"], "/link/" in sam["url"]) == (other.id, True)
    assert (has_login["url"], has_login["refusal"]) == ("", "Ann has a login already.")
    assert api.post(path, {"by_mail": True}).json()["error"]["code"] == "no-mail"
    assert not Mail.objects.exists()


@pytest.mark.parametrize("on_laptop", [True, False])
def test_an_invitation_from_a_laptop_says_where_it_opens(smtp, olga, settings, on_laptop):
    settings.PIQUET_ANY_ADDRESS = on_laptop
    add_player(olga, name="Dora", email="dora@example.org")
    invite_everybody(olga, by_mail=True)
    run_sweeps()

    assert ("Open it at the club" in smtp.received[0].get_content()) == on_laptop


def test_a_name_keeps_its_small_letter_and_a_record_is_not_offered_to_itself(olga, ann, browser_of):
    browser, player = browser_of(olga), add_player(olga, name="de Vries")

    page = browser.post(reverse("admin:player-action", args=[player.id, "suspend"]), follow=True).text

    assert "de Vries is suspended." in page
    assert f'<option value="{ann.player_id}"' in page
    assert f'<option value="{player.id}"' not in page
