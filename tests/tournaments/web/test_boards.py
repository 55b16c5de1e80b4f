import base64
import itertools
import random
import re
import zlib
from types import SimpleNamespace

import pytest
from django.db import transaction

from accounts.codes.services import codes_of
from games.domain.terms import Terms
from games.eventlog import texts
from games.services.disputes import raise_dispute
from piquet_site.core import ids
from tests.support.background import run_sweeps
from tests.support.games import play_on, sit_down, state_of
from tests.support.routes import all_routes
from tests.support.tournaments import games_of, new_duplicate, new_players, tournament_of

pytestmark = pytest.mark.django_db

_EVIDENCE = re.compile(r'<template data-format="piquet-report[^>]*>(.*?)</template>', re.DOTALL)
_CSRF_TOKEN = re.compile(r"(?i)csrf[^>]{0,40}?\w{64}")
STYLES = [("club", "random"), ("club", "club"), ("random", "club")]


def test_a_board_compares_every_table_from_elders_seat(browser_of, api_of):
    cup = new_duplicate(6, board_cap=500)
    games = games_of(cup)
    for game_id, bots in zip(games, STYLES, strict=True):
        assert browser_of(None).get("/tournaments/winter-cup/rounds/1/boards/1/").status_code == 403
        sit_down(game_id)
        play_on(game_id, bots=bots)
        run_sweeps()

    board = api_of(None).get("/api/v1/tournaments/winter-cup/rounds/1/boards/1/").json()["board"]

    deals = [state_of(game_id).cards.earlier[0] for game_id in games]
    elder, younger = deals[0].elder, deals[0].dealer
    assert (board["elder"], board["stock"]) == (list(deals[0].dealt[elder]), list(deals[0].stock))
    margins = [deal.points[elder] - deal.points[younger] for deal in deals]
    expected = {table: margin - round((sum(margins) - margin) / 2) for table, margin in enumerate(margins, 1)}
    assert {line["table"]: line["result"] for line in board["lines"]} == expected
    assert "/rounds/1/boards/2/" in browser_of(None).get("/tournaments/winter-cup/rounds/1/").text
    assert browser_of(None).get("/tournaments/winter-cup/rounds/1/boards/2/").status_code == 200
    assert browser_of(None).get("/tournaments/winter-cup/rounds/1/boards/3/").status_code == 404


def test_no_route_tells_a_fast_player_or_a_spectator_anything_of_a_board(
    olga, cara, browser_of, api_of, time_machine, monkeypatch
):
    """Two worlds differ in what the reader must not learn. Every answer has to be the same in both."""
    time_machine.move_to("2026-03-01 19:00 +0000", tick=False)
    others = new_players(5)
    codes_of([olga.player, cara.player])  # Or each world would draw its own.
    readers = {user: (browser_of(user), api_of(user)) for user in (olga, cara)}

    def look(seed, styles, who):
        monkeypatch.setattr(ids, "secrets", random.Random(0))  # The same ids in both worlds.
        monkeypatch.setattr(texts, "secrets", SimpleNamespace(token_hex=lambda size: "0" * 2 * size))
        with transaction.atomic():
            # The fast player is the club's owner, who can open more than any other.
            cup = new_duplicate([olga, *others], 1, seed=seed, terms=Terms("rubicon"))
            games = sorted(games_of(cup), key=lambda each: olga.player_id not in state_of(each).setup.players)
            for game_id, bots, moves in zip(games, styles, (None, None, 16), strict=True):
                sit_down(game_id)
                play_on(game_id, moves, bots=bots)
            raise_dispute(games[1], state_of(games[1]).setup.players[0], f"I held {styles[1]} of {seed}.")
            run_sweeps()
            assert [state_of(game_id).status for game_id in games] == ["held", "held", "playing"]
            answers = {user: dict(try_every_route(tournament_of(cup), games, *readers[user])) for user in who}
            assert not any(seed in text for each in answers.values() for text in each.values())
            transaction.set_rollback(True)
        return answers

    first = look("firstseed", STYLES, [olga, cara])
    other_play = look("firstseed", [STYLES[0], STYLES[2], STYLES[1]], [olga])
    other_cards = look("secondseed", STYLES, [cara])

    for user, answers in (other_play | other_cards).items():
        assert [path for path in answers if answers[path] != first[user][path]] == [], user
    assert sum(text.startswith("200") for text in first[olga].values()) > 50


def unpack(evidence):
    """A report's events are compressed, and its signature follows from them."""
    return zlib.decompress(base64.b64decode(evidence[1])).decode()


def try_every_route(t, games, browser, api):
    values = {"slug": [t.slug], "player_id": [t.match_of_game(games[1]).players[0]], "sequence": [8]}
    values |= dict.fromkeys(["game_id", "pk", "object_id"], games[1:])
    values |= {"subject": ["results", "standings"], "extension": ["csv"], "kind": ["standings"]}
    for route in all_routes():
        if "GET" in route.methods and not route.pattern.startswith(("/api/v1/schema", "/rules/", "/score/")):
            for chosen in itertools.product(*(values.get(name, [1]) for name in route.parameters)):
                path = route.pattern.format(**dict(zip(route.parameters, chosen, strict=True)))
                response = (api if path.startswith("/api/") else browser).get(path)
                text = _EVIDENCE.sub(unpack, _CSRF_TOKEN.sub("", response.text)).replace(
                    t.rounds[0].board_set, ""
                )
                yield path, f"{response.status_code} {text}"
