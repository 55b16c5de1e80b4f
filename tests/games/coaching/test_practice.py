import pytest

from games import engine
from games.bots import BOTS
from games.coaching.practice import prepare_practice, start_practice
from games.domain.terms import Terms
from games.models import Game
from games.services.review import load_deals
from piquet_site.core import thinking
from tests.support.background import assert_log_is_sound, run_sweeps
from tests.support.games import new_game, play_on, state_of


@pytest.mark.parametrize("rule_set", engine.RULE_SETS)
def test_a_decision_is_played_on_from_the_same_position_and_is_in_no_record(rule_set, ann, bill, cara):
    source = play_on(new_game(ann, bill, Terms(rule_set, {"deals": 2}))).id
    turn = [turn for turn in load_deals(source)[1].turns if isinstance(turn.move, engine.Play)][7]
    game = state_of(start_practice(prepare_practice(source, cara, turn.sequence)))
    assert game.cards.deal == turn.before.deal._replace(number=1)
    assert game.setup.players[game.turn] == cara.player_id

    game = play_on(game.id)
    assert (game.status, game.setup.rated, len(game.cards.earlier)) == ("closed", False, 0)
    assert [row.id for row in Game.objects.all()] == [source]
    assert_log_is_sound()


def test_the_computer_answers_and_a_repeated_request_makes_one_game(ann, bill, api_of, settings, monkeypatch):
    settings.PIQUET_BOT_PAUSE = 0
    monkeypatch.setattr(thinking.children, "compute", lambda _expert, *args: BOTS["club"](*args))
    source = play_on(new_game(ann, bill, Terms(house={"deals": 1}))).id
    url, data = f"/api/v1/games/{source}/practice/", {"sequence": load_deals(source)[0].turns[0].sequence}
    first, again = (
        api_of(ann).post(url, data | {"key": "k"}, format="json").json()["view"] for _ in range(2)
    )
    assert first["id"] == again["id"]
    play_on(first["id"], 1)
    run_sweeps()
    assert state_of(first["id"]).turn == first["seat"]
    assert api_of(ann).post(url, {"sequence": 1}, format="json").status_code == 404


def test_a_running_game_cannot_be_played_on(ann, bill, api_of):
    game = play_on(new_game(ann, bill), 1)
    answer = api_of(ann).post(
        f"/api/v1/games/{game.id}/practice/", {"sequence": game.last_move}, format="json"
    )
    assert answer.status_code == 403


def test_the_table_offers_no_director_in_practice(ann, bill, browser_of):
    source = play_on(new_game(ann, bill)).id
    practice = start_practice(prepare_practice(source, ann, load_deals(source)[0].turns[0].sequence))

    pages = [browser_of(ann).get(f"/games/{game_id}/").text for game_id in (source, practice)]

    assert ["Call a director" in page for page in pages] == [True, False]


def test_no_other_game_may_be_given_its_cards(ann, bill):
    with pytest.raises(ValueError, match="only practice"):
        new_game(ann, bill, pack=Terms().rules.pack)
