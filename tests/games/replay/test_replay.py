import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from accounts.membership.services import merge
from accounts.models import Player
from games import engine, labels
from games.domain import decisions as d
from games.domain.play import GAME
from games.domain.replay import SEAT_ANGLES
from games.domain.terms import Terms
from games.eventlog import store
from games.presenters.replay import Viewer
from games.services import disputes, play
from piquet_site.core.errors import Forbidden
from tests.support.disputes import QUIET_SEED, first_round, rule, short_game
from tests.support.games import new_game, next_move, play_on, sit_down, state_of
from tests.support.table import without_phrasebook
from tests.support.tournaments import games_of, new_duplicate, new_players
from tournaments.services import entries


def cards_in(response):
    """Every card that a page or an API answer names, in any of the ways in which it can."""
    text, pack = without_phrasebook(response.text), engine.make_rules("classic", {}).pack
    return {
        card
        for card in pack
        if f'"{card}"' in text or labels.sign_card(card) in text or labels.name_card(card) in text
    }


def hands_of(game_id):
    return set().union(*state_of(game_id).cards.deal.hands)


def every_route(game_id, sequence):
    page, api = f"/games/{game_id}", f"/api/v1/games/{game_id}"
    return [
        *(f"{page}/replay/{sequence}/?seat={angle}" for angle in ("all", "first", "second")),
        *(f"{page}/replay/1/steps/?seat={angle}" for angle in ("all", "first")),
        f"{page}/replay/{sequence}/steps/",
        *(f"{page}/{path}" for path in ("", "audit.json", "record.piquet", "receipt.txt", "disputes/")),
        f"{page}/rule/?kind=take-back",
        *(f"{api}/{path}/" for path in ("replay", f"replay/{sequence}", "export", "record", "receipts")),
        "/admin/games/game/",
        "/admin/games/dispute/",
    ]


def assert_sees_nothing_hidden(client, game_id):
    game = state_of(game_id)
    hidden = {*game.cards.deal.dealt[0], *game.cards.deal.dealt[1], *game.cards.deal.stock}
    hidden -= {card for cut in game.cards.cuts for card in cut}
    hashes = [link.hash for link in store.read_rows(GAME.stream(game_id))]
    for route in every_route(game_id, len(hashes)):
        response = client.get(route)
        assert response.status_code in (200, 302, 403), route
        assert cards_in(response) & hidden == set(), route
        assert not any(each in response.text for each in hashes), route


def test_the_replay_rebuilds_the_score_at_each_event(ann, bill, api_of):
    game_id = new_game(ann, bill, seed=QUIET_SEED)
    play.call_time(game_id)
    totals = {}
    while (game := play_on(game_id, 1)).last_move not in totals:
        totals[game.last_move] = game.cards.totals
    viewer = Viewer(game_id, None)

    assert {sequence: viewer.frame(sequence, "all").play.totals for sequence in totals} == totals
    scored = [score for sequence in totals for score in viewer.frame(sequence, "all").scored]
    assert tuple(sum(s.points for s in scored if s.seat == seat) for seat in (0, 1)) == game.outcome.totals
    frame = api_of(None).get(f"/api/v1/games/{game_id}/replay/{game.last_move}/").json()["frame"]
    assert (frame["play"]["totals"], len(frame["legal"]["play"])) == (list(game.outcome.totals), 1)


@pytest.mark.parametrize("rule_set", ["classic", "rubicon"])
def test_a_replay_from_one_seat_shows_only_what_that_seat_knew_at_that_moment(
    rule_set, ann, bill, browser_of
):
    game_id, seen = new_game(ann, bill, Terms(rule_set), seed=QUIET_SEED), {}
    play.call_time(game_id)
    while (game := play_on(game_id, 1)).turn is not None:
        seen[game.last_move] = [engine.view(game.cards, seat) for seat in engine.SEATS]
    viewer, client = Viewer(game_id, None), browser_of(None)

    for sequence, views in seen.items():
        assert [viewer.frame(sequence, angle).play for angle in SEAT_ANGLES] == views
    for sequence in list(seen)[1::12]:
        for seat, angle in enumerate(SEAT_ANGLES):
            known = set(re.findall(r"'([6-9TJQKA][SHDC])'", repr(seen[sequence][seat])))
            shown = cards_in(client.get(f"/games/{game_id}/replay/{sequence}/?seat={angle}"))
            assert set(seen[sequence][seat].players[seat].hand) <= shown <= known < set(game.cards.rules.pack)


def test_a_running_game_has_no_replay_for_players_or_spectators(ann, bill, cara, browser_of):
    game_id = new_game(ann, bill, seed=QUIET_SEED)
    play_on(game_id, 2)
    disputes.raise_dispute(game_id, ann.player_id, "Let me see.")

    assert_sees_nothing_hidden(browser_of(cara), game_id)
    for route in ("replay/", "audit.json", "record.piquet", "receipt.txt"):
        assert browser_of(ann).get(f"/games/{game_id}/{route}").status_code == 403


def test_a_director_sees_hidden_cards_only_after_a_logged_look_in_an_open_dispute(
    olga, ann, bill, browser_of
):
    game_id, client = new_game(ann, bill, seed=QUIET_SEED), browser_of(olga)
    play_on(game_id, 1)
    with pytest.raises(Forbidden, match="only during a dispute"):
        disputes.inspect_cards(game_id, olga, 1)
    disputes.raise_dispute(game_id, ann.player_id, "Look.", pause=False)
    assert_sees_nothing_hidden(client, game_id)

    looked = client.post(reverse("dispute-look", args=[game_id, 1]), follow=True)

    assert cards_in(looked) >= hands_of(game_id)
    assert "Olga looked at the hidden cards" in browser_of(bill).get(reverse("game", args=[game_id])).text
    later = play_on(game_id, 1).last_move
    assert Viewer(game_id, olga).frame(later, "all").angle == "spectator"
    rule(game_id, olga, d.LetStand(), 1)
    assert_sees_nothing_hidden(client, game_id)


@pytest.mark.parametrize("under_an_old_record", [False, True])
def test_a_competitor_never_sees_hidden_cards_even_as_a_superuser(under_an_old_record, olga, browser_of):
    record = Player.objects.create(name="O.") if under_an_old_record else olga.player
    cup, games = first_round(record, *new_players(3), venue="online")
    if under_an_old_record:
        entries.withdraw(cup, record.id, by=olga)
        merge(olga, record, olga.player)
    game_id = next(each for each in games if record.id not in state_of(each).setup.players)
    sit_down(game_id)
    disputes.raise_dispute(game_id, play_on(game_id, 2).setup.players[0], "Look.")
    disputes.name_director(game_id, olga, 1, olga.player_id)
    client = browser_of(olga)

    assert olga.is_superuser
    assert client.post(f"/api/v1/games/{game_id}/disputes/1/look/").json()["error"]["code"] == "competitor"
    assert_sees_nothing_hidden(client, game_id)
    for model in ("storedevent", "seed"):
        assert client.get(f"/admin/games/{model}/").status_code == 404


def test_in_duplicate_a_competitor_cannot_even_follow_another_table(olga):
    games = games_of(new_duplicate([olga, *new_players(5)]))
    game_id = next(each for each in games if olga.player_id not in state_of(each).setup.players)
    sit_down(game_id)

    with pytest.raises(Forbidden, match="same cards"):
        Viewer(game_id, olga)


def test_the_original_play_stays_visible_beside_a_ruling(olga, ann, bill, browser_of):
    game_id = new_game(ann, bill, seed=QUIET_SEED)
    game = play_on(game_id, until=lambda game: game.cards.deal.phase == "tricks")
    card = next_move(game).card
    move = play_on(game_id, 1).last_move
    rule(game_id, olga, d.TakeBack(move))
    play.resign(game_id, ann.player_id)

    page = browser_of(None).get(reverse("replay", args=[game_id, move]))

    start = page.context["boot"]["deals"][0][0]
    steps = browser_of(None).get(reverse("replay-steps", args=[game_id, start])).json()["steps"]
    assert page.context["boot"]["step"]["play"]["lead"] == card
    assert [step["event"]["sequence"] for step in steps if step["event"]["undone"]] == [move]
    assert "So I find." in page.text


def test_a_replay_takes_the_same_queries_however_long_the_game(ann, bill, browser_of):
    brief, client, counts = new_game(ann, bill, seed=QUIET_SEED), browser_of(ann), []
    play.resign(brief, ann.player_id)
    for game_id in (brief, short_game(ann, bill)):
        with CaptureQueriesContext(connection) as queries:
            assert client.get(reverse("replay", args=[game_id])).status_code == 200
        counts.append(len(queries))

    assert counts[0] == counts[1]
    for path in ("", "steps/"):
        assert {client.get(f"/games/{brief}/replay/{n}/{path}").status_code for n in (0, 10**30)} == {404}
