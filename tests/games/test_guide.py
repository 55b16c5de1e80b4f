from typing import get_args

from games.presenters.guide import Topic, list_steps
from games.services import guide
from tests.support.games import new_game, play_on, sit_down

#: Found by search: between them they deal a blank, a repique and a pique.
SEEDS = ["3", "6", "126"]


def test_every_turn_has_steps_whose_advice_is_legal(ann):
    topics, computer = set(), guide.find_computer("club")
    for seed in SEEDS:
        game_id = new_game(ann, computer, guide.TERMS, seed=seed, first_dealer=1)
        while True:
            table = guide.view_guided(game_id, ann.player_id)
            steps, legal = list_steps(table), table.play.legal
            topics |= {step.topic for step in steps}
            assert bool(steps) == (table.play.turn != 1)
            if legal.play:
                assert steps[-1].cards[0] in legal.play
            elif legal.exchange and not legal.blank:
                assert (
                    legal.exchange.least
                    <= len(set(steps[-1].cards) & set(table.play.hand))
                    <= legal.exchange.most
                )
            if table.outcome:
                break
            play_on(game_id, 1)
    assert topics == set(get_args(Topic))


def test_it_is_offered_to_a_newcomer_and_begun_once(ann, api_of, browser_of):
    browser = browser_of(ann)
    for path in ("/", "/rules/", "/play/"):
        assert 'action="/first-deal/"' in browser.get(path).text, path
    game_id = api_of(ann).post("/api/v1/me/guided-deal/").json()["game"]
    assert browser.post("/first-deal/").url == f"/games/{game_id}/"
    sit_down(game_id)
    assert api_of(ann).get(f"/api/v1/games/{game_id}/guide/").json()["steps"][0]["key"] == "welcome"
    play_on(game_id)
    assert "Play your first deal" not in browser.get("/play/").text
    assert guide.begin(ann.player) != game_id


def test_no_other_game_is_advised(ann, bill, api_of):
    against_person = new_game(ann, bill, guide.TERMS, first_dealer=1)
    assert api_of(ann).get(f"/api/v1/games/{against_person}/guide/").status_code == 404
    assert api_of(bill).get(f"/api/v1/games/{guide.begin(ann.player)}/guide/").status_code == 403
