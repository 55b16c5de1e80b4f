"""What a player does from a phone at a drop-in, and a captain for a team, with a login or a personal code."""

import re

import pytest

from accounts.codes.services import codes_of
from accounts.models import Club, Player
from games.services.paper import confirm_result
from piquet_site.core import live
from tests.support.tournaments import new_players, new_team_event, new_tournament, start_next, tournament_of
from tournaments.services import drop_in, results, teams
from tournaments.services.advance import advance

from .test_pages import words

pytestmark = pytest.mark.django_db

YOU, API = "/tournaments/winter-cup/you/", "/api/v1/tournaments/winter-cup/"


@pytest.fixture
def phone_of(browser_of):
    def with_code(player):
        client = browser_of(None)
        client.post("/code/", {"code": codes_of([player])[player.id]})
        return client

    return with_code


def press(client, name, **data):
    return words(client.post(f"{YOU}{name}/", data, follow=True, HTTP_REFERER=f"http://testserver{YOU}"))


def test_an_evening_by_code_in_a_private_club(phone_of, browser_of, ann, monkeypatch):
    Club.objects.update_or_create(id=1, defaults={"members_only": True})
    key, dora = new_tournament([ann], format="drop-in", check_in=True), Player.objects.create(name="Dora")
    drop_in.pair_now(key, by=None)
    doras, anns = phone_of(dora), browser_of(ann)
    assert "I am here" in words(doras.get(YOU))
    for client in (doras, anns):
        assert "You are waiting" in press(client, "arrive")
    assert "You are pausing" in press(doras, "pause")
    assert "Dora Pausing Ask" in words(anns.get(YOU))
    press(doras, "resume")

    heard = []
    monkeypatch.setattr(live, "announce", lambda *topics: heard.extend(topics))
    assert "You have asked to play Ann" in press(doras, "ask", opponent=ann.player_id)
    assert ann.player.topic in heard
    assert "Dora would like to play you" in words(anns.get(YOU))
    assert "would like" not in press(anns, "decline", opponent=dora.id)
    press(anns, "ask", opponent=dora.id)
    assert "You play Ann at table 1" in press(doras, "ask", opponent=ann.player_id)
    assert "You have a match to play" in press(doras, "leave")
    results.enter_result(key, 1, 1, (104, 61), by=None)
    assert "Your results stand" in press(doras, "leave")
    assert doras.get("/tournaments/winter-cup/").status_code == 302
    assert browser_of(None).post(f"{YOU}arrive/").url.startswith("/code/")


def test_a_recorded_game_keeps_what_was_typed_acts_once_and_waits_for_the_opponent(browser_of, ann, bill):
    key, client = new_tournament([ann, bill], format="drop-in"), browser_of(ann)
    drop_in.set_paused(key, bill.player_id, True, by=None)
    drop_in.pair_now(key, by=None)
    game = {"opponent": bill.player_id, "first": 104, "second": 61, "csrfmiddlewaretoken": "a" * 64}
    for wrong, said in [({"second": "x"}, "valid integer"), ({"second": 140}, "These totals are right")]:
        page = client.post(f"{YOU}record/", game | wrong)
        assert said in words(page)
        assert 'value="104"' in page.text
    assert "Choose two different" in press(client, "record", **game | {"opponent": ann.player_id})
    assert not tournament_of(key).rounds
    for _ in range(2):
        assert "Your game with Bill counts once" in press(client, "record", **game)
    assert "Your game with Ann counts once" in words(browser_of(bill).get("/"))
    (match,) = tournament_of(key).matches
    confirm_result(match.games[0].id, bill.player_id, (104, 61))
    advance(key)
    assert tournament_of(key).winner_of(tournament_of(key).match_at(*match.key)) == ann.player_id


def test_a_code_enters_nothing_but_a_drop_in_with_real_cards(phone_of):
    dora = Player.objects.create(name="Dora")
    for title, plan, said in [
        ("Arena", {"format": "drop-in", "venue": "online"}, "need to sign in"),
        ("Swiss", {}, "does not pair"),
    ]:
        key = new_tournament(2, title, **plan)
        assert said in words(phone_of(dora).post(f"/tournaments/{title.lower()}/you/arrive/", follow=True))
        assert dora.id not in tournament_of(key).entries


def test_a_drop_in_by_the_api(api_of, ann, bill):
    key, anns, bills = new_tournament([], format="drop-in"), api_of(ann), api_of(bill)
    drop_in.pair_now(key, by=None)

    def post(client, name, **data):
        return client.post(f"{API}drop-in/{name}/", data, format="json").json()

    assert post(anns, "pause")["error"]["code"] == "not-entered"
    post(anns, "arrive")
    assert [each["player"]["name"] for each in post(bills, "arrive")["free"]] == ["Ann", "Bill"]
    assert post(anns, "ask", opponent="nobody")["error"]["code"] == "not-entered"
    post(anns, "ask", opponent=bill.player_id)
    assert bills.get(f"{API}drop-in/").json()["you"]["asked_by"] == [ann.player_id]
    assert (
        post(bills, "record", opponent=ann.player_id, totals=[104, 61])["playing"][0]["status"]
        == "unfinished"
    )
    assert post(anns, "pause")["paused"][0]["name"] == "Ann"
    assert post(bills, "leave")["you"]["status"] == "withdrawn"


def test_a_captain_orders_the_squad_and_brings_on_a_substitute(phone_of):
    key = new_team_event(2, title="Winter Cup", format="double-round-robin")
    team, own = next(iter(tournament_of(key).teams.items()))
    captain, second, substitute = own.squad
    phone, page = phone_of(Player.objects.get(id=captain)), f"{YOU}line-up/"
    assert phone_of(Player.objects.get(id=second)).get(page).status_code == 403

    def send(**data):
        return phone.post(page, data, follow=True)

    assert "Name each player of the squad once" in words(send(players=[second, second, substitute]))
    send(players=[second, captain, substitute])
    (meeting,) = start_next(key).team_matches.values()
    side = meeting.players.index(team)
    assert meeting.line_ups[side] == (second, captain)

    seen = re.search(r'name="seen" value="(\w+)"', phone.get(page).text)[1]
    refused = send(round=1, seen=seen, players=[substitute, substitute])
    assert "named twice" in words(refused)
    assert refused.text.count(f'value="{substitute}" selected') == 3
    teams.set_line_up(key, 1, team, [captain, second], by=None)
    assert "this has changed" in words(send(round=1, seen=seen, players=[second, substitute]))
    results.enter_result(key, 1, 1, (104, 61), by=None)
    assert "can no longer change" in words(send(round=1, players=[captain, substitute]))
    assert tournament_of(key).rounds[0].team_matches[1].line_ups[side] == (captain, substitute)


def test_a_captains_api(api_of, ann, bill):
    key = new_team_event(1, title="Winter Cup", rounds=1)
    (spare,) = new_players(1)
    teams.enter_team(key, "Ours", [ann.player, bill.player, spare], ann.player_id, by=None)
    start_next(key)
    anns = api_of(ann)
    assert api_of(bill).get(f"{API}line-up/").json()["error"]["code"] == "captains-only"
    assert api_of(bill).get(API).json()["your_entry"]["player"]["name"] == "Ours"
    asked = {"round": 1, "players": [spare.id, ""], "seen": anns.get(f"{API}line-up/").json()["seen"]}
    boards = anns.post(f"{API}line-up/", asked, format="json").json()["boards"]
    assert [board["player"] for board in boards] == [spare.id, ""]
    assert anns.post(f"{API}line-up/", asked, format="json").json()["error"]["code"] == "changed"
    for name in ("withdraw", "check-in", "enter"):
        assert 400 <= anns.post(f"{API}{name}/").status_code < 500
