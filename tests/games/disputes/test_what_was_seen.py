"""An action in a dispute goes to the dispute that its user saw, once, and everybody whom it touches is told."""

import html
import re

import pytest

from games.domain import decisions as d
from games.domain.play import GAME
from games.domain.terms import Terms
from games.eventlog import store
from games.services import disputes
from games.services.paper import confirm_result, report_result
from games.services.play import enter_result, resign
from piquet_site.core.errors import Conflict
from tests.support.disputes import first_round, rule
from tests.support.games import new_game, play_on, state_of
from tests.support.notices import told
from tests.support.tournaments import games_of, new_duplicate, new_players
from tournaments.services.organising import name_directors


def address_of(response, text):
    """Of the link, or the form, that shows this text."""
    tags = re.findall(r'<(a|form) [^>]*?(?:href|action)="([^"]*)"(.*?)</\1>', response.text, re.S)
    return html.unescape(next(url for _tag, url, inside in tags if text in inside))


@pytest.fixture
def twice_disputed(ann, bill):
    game_id = new_game(ann, bill)
    move = play_on(game_id, 6).last_move
    disputes.raise_dispute(game_id, ann.player_id, "The first.")
    disputes.raise_dispute(game_id, bill.player_id, "The second.", sequence=move)
    return game_id


@pytest.fixture
def contested(ann, bill):
    game_id = new_game(ann, bill, Terms(house={"capet": 40}), paper=True)
    report_result(game_id, ann.player_id, (104, 61))
    report_result(game_id, bill.player_id, (61, 104))
    return game_id


def test_a_look_and_a_ruling_from_the_second_disputes_replay_are_filed_under_it(
    twice_disputed, olga, browser_of
):
    client = browser_of(olga)
    replay = client.get(address_of(client.get(f"/games/{twice_disputed}/disputes/"), "Step through"))
    boot = replay.context["boot"]  # The browser steps back by this address, and a reload asks for it.
    replay = client.get(f"{boot['url']}{boot['last'] - 1}/?seat=all&dispute={boot['dispute']}")
    replay = client.post(address_of(replay, "Look at the hidden cards"), follow=True)
    form = {"reason": "So.", "seen": disputes.digest_game(state_of(twice_disputed)), "step": "rule"}
    client.post(address_of(replay, "Make a ruling") + "&kind=stand", form)

    first, second = state_of(twice_disputed).disputes.cases
    assert (first.stage, first.looks, second.stage, len(second.looks)) == ("open", (), "ruled", 1)
    assert "?kind=take-back&amp;dispute=2&amp;sequence=" in replay.text


def test_a_ruling_never_falls_to_another_dispute(twice_disputed, olga, bill, browser_of):
    client, url = browser_of(olga), f"/games/{twice_disputed}/rule/?kind=annul"
    assert "Which dispute is the ruling for?" in client.get(url).text
    disputes.withdraw_dispute(twice_disputed, bill.player_id, 2)
    form = {"reason": "So.", "seen": disputes.digest_game(state_of(twice_disputed)), "step": "rule"}

    assert "no longer open" in client.post(url + "&dispute=2", form, follow=True).text
    assert "Which dispute is the ruling for?" in client.post(url, form).text
    assert state_of(twice_disputed).disputes.rulings == ()


def test_accepting_a_report_is_refused_once_that_report_has_changed(contested, ann, olga, browser_of):
    client = browser_of(olga)
    page = client.get(f"/games/{contested}/disputes/")
    url = address_of(page, "Ann's report is right")
    form = {"first": 104, "second": 61, "reason": "So.", "seen": page.context["seen"], "step": "rule"}
    report_result(contested, ann.player_id, (114, 61))

    refused = client.post(url, form)

    assert "has changed since you looked" in refused.text
    assert "Ann 114, Bill 61" in refused.text
    assert state_of(contested).outcome is None


def test_the_api_refuses_a_ruling_on_a_result_that_has_changed(ann, bill, olga, api_of):
    game_id, api = new_game(ann, bill), api_of(olga)
    seen = api.get(f"/api/v1/games/{game_id}/disputes/").json()["docket"]["seen"]
    resign(game_id, ann.player_id)

    proposal = {"decision": {"kind": "annul"}, "reason": "So.", "seen": seen}
    answer = api.post(f"/api/v1/games/{game_id}/rulings/", proposal)

    assert (answer.status_code, answer.json()["error"]["code"]) == (409, "changed")


def test_a_paper_dispute_opens_the_card_picker_with_its_rules(contested, bill, browser_of):
    client = browser_of(bill)
    picker = client.get(address_of(client.get(f"/games/{contested}/disputes/"), "from its cards"))
    assert not picker.context["form"].errors
    assert picker.context["form"]["house_capet"].value() == "40"


def test_whatever_is_sent_twice_is_written_once(ann, bill, cara, olga, browser_of):
    game_id, client = play_on(new_game(ann, bill), 2).id, browser_of(ann)
    for sender, path, form in (
        (client, "new", {"reason": "It stuck."}),
        (browser_of(bill), "1/note", {"text": "It did not."}),
        (browser_of(olga), "1/director", {"director": cara.player_id}),
        (browser_of(cara), "1/look", {}),
        (client, "1/withdraw", {}),
    ):
        before = len(store.history(GAME, game_id))
        for _ in range(2):
            answer = sender.post(
                f"/games/{game_id}/disputes/{path}/", form | {"csrfmiddlewaretoken": "one-drawing"}
            )
            assert answer.status_code == 302
        assert len(store.history(GAME, game_id)) == before + 1
    assert "no longer open" not in client.get("/").text
    assert told(cara)[-1] == "A dispute in Ann – Bill has been withdrawn."


def test_a_director_named_meanwhile_is_not_replaced_unseen(contested, cara, olga):
    seen = disputes.digest_director(state_of(contested).disputes.case(1))
    disputes.name_director(contested, olga, 1, cara.player_id, seen=seen)
    with pytest.raises(Conflict, match="named since you looked"):
        disputes.name_director(contested, olga, 1, olga.player_id, seen=seen)


def test_a_tournaments_director_hears_of_a_call(ann, bill, cara, olga):
    cup, (game_id,) = first_round(ann, bill)
    name_directors(cup, [cara.player_id], by=olga)
    disputes.raise_dispute(game_id, ann.player_id, "A misdeal.")
    (notice,) = told(cara, kind="ruling")
    assert notice.startswith("There is a dispute in")


def test_a_result_from_the_desk_does_not_close_a_dispute_in_silence(contested, ann, bill, cara, olga):
    disputes.name_director(contested, olga, 1, cara.player_id)
    enter_result(contested, (104, 61), actor=olga.player_id)
    for user in (ann, bill, cara):
        assert told(user, kind="ruling")[-1] == (
            "The desk has settled the dispute about the totals in Ann – Bill. Ann wins by 104 to 61."
        )


def test_agreeing_tells_the_other_player_that_the_dispute_is_over(contested, ann, bill):
    confirm_result(contested, bill.player_id, (104, 61))
    assert "is over. Ann wins by 104 to 61." in told(ann, kind="ruling")[-1]


def test_a_preview_names_another_dispute_that_the_ruling_would_end(contested, ann, olga, api_of):
    disputes.raise_dispute(contested, ann.player_id, "He was rude, too.")
    proposal = {"decision": {"kind": "award", "winner": 0}, "reason": "So.", "dispute": 2}
    preview = api_of(olga).post(f"/api/v1/games/{contested}/rulings/preview/", proposal).json()["preview"]
    assert preview["consequences"] == ["This also ends dispute 1, about the totals."]


def test_lists_say_who_won_a_resigned_game_and_print_a_penalty_plainly(ann, bill, olga, client):
    game_id = new_game(ann, bill)
    rule(game_id, olga, d.AdjustScore(0, 7))
    rule(game_id, olga, d.AdjustScore(1, -46))
    resign(game_id, ann.player_id)

    assert "Bill wins: Ann resigned." in client.get("/games/").text
    for path in ("/games/", ann.player.get_absolute_url()):
        assert "7 : \N{MINUS SIGN}46" in client.get(path).text


def test_naming_a_director_tells_an_organiser_at_another_table_nothing_of_the_boards(cara, olga, api_of):
    games = games_of(new_duplicate([olga, *new_players(5)]))
    game = next(game for game in map(state_of, games) if olga.player_id not in game.setup.players)
    disputes.raise_dispute(game.id, game.setup.players[0], "I held four aces.")

    answer = api_of(olga).post(f"/api/v1/games/{game.id}/disputes/1/director/", {"director": cara.player_id})

    assert answer.status_code == 200
    assert "four aces" not in answer.text


def test_a_flag_or_a_note_sent_twice_to_the_api_with_no_key_is_written_once(ann, bill, api_of):
    game_id = play_on(new_game(ann, bill), 2).id
    url = f"/api/v1/games/{game_id}/disputes/"
    for sender, path, body in (
        (ann, "", {"reason": "It stuck.\r\nTwice."}),
        (bill, "1/notes/", {"text": "It did not."}),
        (ann, "1/notes/", {"text": "It did not."}),
        (ann, "1/notes/", {"text": "I mean that it did."}),
    ):
        before = len(store.history(GAME, game_id))
        first, second = (api_of(sender).post(url + path, body, format="json") for _ in range(2))
        assert (first.status_code, second.status_code, second.json()) == (200, 200, first.json())
        assert len(store.history(GAME, game_id)) == before + 1
    another = api_of(ann).post(url, {"reason": "Something else."}, format="json")
    assert (another.status_code, "already-open" in another.text) == (409, True)
