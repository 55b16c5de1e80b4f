"""The table's socket, on the real server."""

import time
from functools import partial

import httpx
import pytest
from django.db import OperationalError
from websockets.exceptions import InvalidStatus

from accounts.membership.services import suspend
from accounts.models import Club, Player
from accounts.tokens.services import issue_token, revoke_all_tokens
from games.domain.play import GAME, MOST_LAG_MS
from games.domain.terms import Terms, TimeControl
from games.eventlog import store
from games.services import play
from piquet_site import limits
from piquet_site.core import live, presence
from tests.support.background import assert_log_is_sound, at_once, wait_until
from tests.support.clients import choose_move
from tests.support.games import new_game, play_on, state_of
from tests.support.server import ROOT
from tests.support.sockets import open_socket


def sit(site, game_id, user, **options):
    table = open_socket(site, game_id, token=user and issue_token(user, "test"), **options)
    assert "view" in table.receive()
    return table


def test_a_game_is_played_on_sockets_with_the_views_of_the_api(site, ann, bill, api_of, browser_of):
    game_id = new_game(ann, bill, Terms(house={"deals": 2}))
    apis = [api_of(user) for user in (ann, bill, None)]
    with (
        sit(site, game_id, ann) as first,
        open_socket(site, game_id, client=browser_of(bill), origin=site) as second,
        sit(site, game_id, None) as watcher,
    ):
        tables, number = [first, second, watcher], 1
        while (views := [table.until_number(number) for table in tables])[0]["status"] == "playing":
            turn = views[0]["play"]["turn"]
            move = choose_move(views[turn])
            if number % 10:
                assert tables[turn].ask(move)["ack"] == move["key"]
            else:
                assert views == [api.get(f"/api/v1/games/{game_id}/view/").json()["view"] for api in apis]
                assert apis[turn].post(f"/api/v1/games/{game_id}/moves/", move).status_code == 200
            number += 1

    assert views == [api.get(f"/api/v1/games/{game_id}/view/").json()["view"] for api in apis]
    assert views[2]["outcome"]["ending"] == "played"
    shown = [message["view"] for message in watcher.heard if "view" in message]
    assert [view["number"] for view in shown] == list(range(1, number + 1))
    assert 1 < sum("earlier" in view["play"] for view in shown) <= 3


def test_the_manuals_program_plays_a_game(site, ann, bill, monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    program = {}
    exec((ROOT / "docs" / "live.md").read_text("utf-8").split("```python")[1].split("```")[0], program)
    game_id = new_game(ann, bill, Terms(house={"deals": 1}))
    address = f"{site.replace('http', 'ws')}/live/games/{game_id}/"

    outcomes = at_once(
        *(partial(program["play"], address, issue_token(user, "test")) for user in (ann, bill))
    )

    assert [outcome["totals"] for outcome in outcomes] == [list(state_of(game_id).outcome.totals)] * 2


def test_a_move_that_the_database_could_not_take_is_asked_for_again(site, ann, bill, monkeypatch):
    game_id, make_move = new_game(ann, bill, first_dealer=1), play.make_move

    def commit_and_lose_the_answer(*arguments, **more):
        make_move(*arguments, **more)
        raise OperationalError("server closed the connection unexpectedly")

    with sit(site, game_id, ann) as table, sit(site, game_id, bill) as other:
        move = choose_move(table.view)
        with monkeypatch.context() as patch:
            patch.setattr(play, "make_move", commit_and_lose_the_answer)
            answer = table.ask(move)
        assert (answer["error"]["code"], answer["retry"]) == ("unavailable", move["key"])
        assert other.until_number(2)["play"]["turn"] == 1
        assert table.ask(move)["ack"] == move["key"]
    assert state_of(game_id).number == 2


def test_a_move_sent_again_acts_once_and_a_bad_one_is_refused_as_by_the_api(site, ann, bill, api_of):
    game_id = new_game(ann, bill)
    mover = (ann, bill)[state_of(game_id).turn]
    with sit(site, game_id, mover) as table:
        move = choose_move(table.view)
        table.ask(move)
    events = store.history(GAME, game_id)

    with sit(site, game_id, mover) as table, sit(site, game_id, None) as watcher:
        again = table.ask(move)
        assert (again["ack"], again["view"]["number"]) == (move["key"], 2)
        for bad in [
            move | {"cards": []},
            move | {"key": "stale"},
            move | {"key": "not-my-turn", "number": 2},
            {"key": "no-card", "number": 2, "kind": "play"},
            {"key": "nonsense", "number": "x", "kind": ["play"]},
        ]:
            answer, by_api = table.ask(bad), api_of(mover).post(f"/api/v1/games/{game_id}/moves/", bad).json()
            assert (answer["error"], answer["refused"]) == (by_api["error"], bad["key"])
            assert ("view" in answer) == ("view" in by_api)
        for text, code in [
            ("{", "parse-error"),
            (b"\xff", "parse-error"),
            ("[" * 5000, "parse-error"),
            ("null", "invalid"),
            ("[1]", "invalid"),
            ('{"forced_moves": "perhaps"}', "invalid"),
            (" " * limits.MOST_MESSAGE_BYTES + "{}", "too-large"),
        ]:
            table.connection.send(text)
            assert table.until("error")["error"]["code"] == code
        assert watcher.ask(move)["error"]["code"] == "not-authenticated"

    assert store.history(GAME, game_id) == events


def test_who_may_open_a_socket(site, ann, bill, cara, browser_of):
    def refusal(game_id, **how):
        with open_socket(site, game_id, **how) as table:
            code, [message] = table.until_closed()
        return code, message["error"]["code"]

    game_id = new_game(ann, bill)
    for origin in ["http://elsewhere.example", "null", "http://127.0.0.1:1"]:
        with pytest.raises(InvalidStatus, match="403"):
            open_socket(site, game_id, client=browser_of(ann), origin=origin)
    assert refusal("nothing") == (4404, "not-found")
    assert refusal(game_id, token="guess") == (4401, "authentication-failed")
    assert refusal(new_game(ann, bill, context="unknown:1")) == (4403, "may-not-watch")

    with sit(site, game_id, None) as visitor, sit(site, game_id, cara) as member:
        Club.objects.update_or_create(id=1, defaults={"members_only": True})
        live.announce(live.LOGINS)  # Or it is found within two seconds.
        assert visitor.until_closed()[0] == 4401
        assert refusal(game_id) == (4401, "members-only")
        play_on(game_id, 1)
        assert member.until_number(2)["seat"] is None
        assert member.ask({"number": 2, "kind": "pique"})["error"]["code"] == "not-your-game"


def test_a_socket_closes_with_its_sign_in_and_is_shown_nothing_more(site, olga, ann, bill, browser_of):
    game_id, client = new_game(ann, bill), browser_of(ann)
    for how, end in [
        ({"client": client}, client.logout),
        ({"token": issue_token(ann, "test")}, lambda: revoke_all_tokens(ann)),
        ({"token": issue_token(bill, "test")}, lambda: suspend(olga, bill.player)),
    ]:
        with open_socket(site, game_id, **how) as table:
            table.until("ping")
            end()
            play_on(game_id, 1)
            code, messages = table.until_closed()
        assert (code, messages[-1]["error"]["code"]) == (4401, "signed-out")
        assert not any("view" in message for message in messages)


def test_no_move_is_taken_after_a_change_of_password_that_nothing_announced(site, ann, bill, browser_of):
    game_id = new_game(ann, bill)
    mover = (ann, bill)[state_of(game_id).turn]
    with open_socket(site, game_id, client=browser_of(mover)) as table:
        table.until("ping")
        type(mover).objects.filter(id=mover.id).update(password="changed")
        assert table.ask(choose_move(table.view))["error"]["code"] == "signed-out"
    assert state_of(game_id).number == 1


def test_only_a_delay_that_the_server_has_measured_is_excused(site, ann, bill):
    game_id = new_game(ann, bill, Terms(clock=TimeControl(600)), first_dealer=1)
    with sit(site, game_id, ann) as table:
        ping = table.until("ping")["ping"]
        table.send({"pong": ping + 1})
        time.sleep(0.15)  # The network.
        table.send({"pong": ping})
        table.ask(choose_move(table.view) | {"lag_ms": 60_000})

    assert 150 <= store.history(GAME, game_id)[-1].event.lag_ms <= MOST_LAG_MS
    assert_log_is_sound()


def test_a_runaway_socket_is_told_to_wait(site, ann, bill, monkeypatch):
    monkeypatch.setattr(limits, "FROM_A_LOGIN", 2)
    with sit(site, new_game(ann, bill), ann) as table:
        answers = [table.ask({"key": "k"}) for _ in range(6)]  # Enough, even if a new minute begins.
    assert answers[0]["refused"] == "k"
    assert ("too-fast", "k") in [(answer["error"]["code"], answer.get("retry")) for answer in answers]


def test_players_see_who_is_connected_here_or_in_another_process(site, ann, bill, cara):
    game_id = new_game(ann, bill)
    topic = GAME.stream(game_id)
    with sit(site, game_id, ann) as table:
        assert table.until("present")["present"] == [True, False]
        with sit(site, game_id, bill):
            assert table.until("present")["present"] == [True, True]
        assert table.until("present")["present"] == [True, False]

        presence.publish("another", {topic: [bill.player_id]})
        assert table.until("present")["present"] == [True, True]
        presence.publish("another", {})
        assert table.until("present")["present"] == [True, False]

        headers = {"Authorization": f"Bearer {issue_token(cara, 'test')}"}
        with httpx.stream("GET", f"{site}/live/?topic={topic}", headers=headers, trust_env=False):
            wait_until(lambda: presence.who_has_open(topic) == {ann.player_id, cara.player_id})
    wait_until(lambda: not presence.who_has_open(topic))


def test_the_page_is_sent_what_it_adds_and_can_set_the_preference(site, ann, bill):
    with sit(site, new_game(ann, bill), ann, query="?page=1") as table:
        assert "page" in table.heard[0]
        assert table.until("forced_moves") == {"forced_moves": False}
        table.send({"forced_moves": True})
        assert table.until("forced_moves") == {"forced_moves": True}
    assert Player.objects.get(id=ann.player_id).plays_forced_moves


def test_each_socket_is_refused_in_its_own_readers_language(site, ann, bill):
    Player.objects.filter(id=ann.player_id).update(language="fr")
    game_id = new_game(ann, bill)
    with sit(site, game_id, ann) as french, sit(site, game_id, bill) as english:
        for _ in range(2):  # The threads are shared.
            assert french.ask({})["error"]["fields"]["kind"] == ["Ce champ est obligatoire."]
            assert english.ask({})["error"]["fields"]["kind"] == ["This field is required."]
        for table, message in [
            (french, "La requête est trop volumineuse."),
            (english, "The request is too large."),
        ]:
            assert table.ask("x" * limits.MOST_MESSAGE_BYTES)["error"]["message"] == message
        revoke_all_tokens(ann)

        assert (
            french.until_closed()[1][-1]["error"]["message"] == "Votre session a pris fin. Reconnectez-vous."
        )
