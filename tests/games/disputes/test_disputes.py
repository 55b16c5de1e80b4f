from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils import timezone

from accounts.notices.models import Notice
from games.domain import decisions as d
from games.domain.disputes import Disputes
from games.domain.terms import Terms, TimeControl
from games.models import Dispute
from games.services import disputes as services
from games.services import play
from piquet_site.core import uptime
from piquet_site.core.errors import Refusal
from tests.support.background import assert_log_is_sound, run_sweeps
from tests.support.disputes import rule
from tests.support.games import new_game, next_move, play_on, state_of


@pytest.fixture
def game_id(ann, bill, time_machine):
    """Ann is to move, on a clock of a minute."""
    time_machine.move_to(timezone.now().replace(microsecond=0), tick=False)
    return new_game(ann, bill, Terms(clock=TimeControl(60)), first_dealer=1)


def refusal_of(call, *arguments, **options):
    with pytest.raises(Refusal) as caught:
        call(*arguments, **options)
    return caught.value.code


def test_a_flag_stops_play_and_the_clocks_until_the_pause_runs_out(game_id, ann, time_machine):
    move = next_move(state_of(game_id))
    time_machine.shift(10)
    services.raise_dispute(game_id, ann.player_id, "I was disturbed.")
    assert refusal_of(play.make_move, game_id, ann.player_id, move, number=1) == "paused"

    time_machine.shift(timedelta(minutes=10, seconds=1))
    uptime.beat()
    run_sweeps()

    game = state_of(game_id)
    assert (game.turn, game.clocks_at(timezone.now())) == (0, (50_000, 60_000))
    assert Dispute.objects.waiting().get().paused_until is None
    assert play.make_move(game_id, ann.player_id, move, number=1).number == 2
    assert_log_is_sound()


def test_flags_cannot_be_used_to_stall(game_id, ann):
    paused = []
    for number in (1, 2, 3):
        paused.append(bool(services.raise_dispute(game_id, ann.player_id, "Wait.").paused_until))
        assert refusal_of(services.raise_dispute, game_id, ann.player_id, "Again.") == "already-open"
        services.withdraw_dispute(game_id, ann.player_id, number)

    assert paused == [True, False, False]
    assert refusal_of(services.raise_dispute, game_id, ann.player_id, "More.") == "too-many-disputes"


def test_a_game_can_be_disputed_for_two_days(game_id, ann, bill, cara, time_machine):
    play.resign(game_id, ann.player_id)
    time_machine.shift(timedelta(hours=47))
    services.raise_dispute(game_id, ann.player_id, "A slip of the finger.")
    assert refusal_of(services.raise_dispute, game_id, cara.player_id, "Me too.") == "not-your-game"
    time_machine.shift(timedelta(hours=2))
    assert refusal_of(services.raise_dispute, game_id, bill.player_id, "No.") == "too-late"


def test_both_players_follow_a_dispute_that_outsiders_cannot_read(game_id, olga, ann, bill, cara, browser_of):
    move = play_on(game_id, 1).last_move
    flag = {"about": f"event-{move}", "reason": "<b>My</b> screen froze.", "pause": "on"}
    browser_of(ann).post(reverse("dispute-flag", args=[game_id]), flag)
    browser_of(bill).post(reverse("dispute-note", args=[game_id, 1]), {"text": "Mine did not."})
    url = reverse("disputes", args=[game_id])

    assert url in browser_of(olga).get("/admin/").text
    assert "Ann – Bill" in browser_of(olga).get("/admin/games/dispute/").text
    assert url in browser_of(bill).get("/").text
    assert url not in browser_of(cara).get("/").text
    assert browser_of(cara).get(url).status_code == 403
    assert "froze" not in browser_of(cara).get(reverse("game", args=[game_id])).text
    assert {notice.player for notice in Notice.objects.filter(url=url)} == {
        olga.player,
        ann.player,
        bill.player,
    }

    assert rule(game_id, olga, d.LetStand(), 1).turn == 1
    for user in (ann, bill):
        page = browser_of(user).get(url).text
        assert all(text in page for text in ("&lt;b&gt;My", "Mine did not.", "Ruled on", "So I find."))


def test_an_organiser_hands_her_own_game_to_a_member_for_one_dispute(olga, ann, cara, browser_of):
    game_id = new_game(olga, ann)
    services.raise_dispute(game_id, ann.player_id, "One.")
    services.raise_dispute(game_id, olga.player_id, "Two.")
    assert refusal_of(rule, game_id, olga, d.Award(0), 1) == "own-game"
    assert (
        refusal_of(play.enter_result, game_id, (100, 0), actor=olga.player_id, reason="Mine.") == "own-game"
    )
    assert refusal_of(rule, game_id, cara, d.LetStand(), 1) == "directors-only"
    assert refusal_of(services.name_director, game_id, olga, 1, olga.player_id) == "own-game"
    assert refusal_of(services.name_director, game_id, ann, 1, cara.player_id) == "organisers-only"
    assert refusal_of(services.name_director, game_id, olga, 1, "\0") == "no-login"

    browser_of(olga).post(reverse("dispute-director", args=[game_id, 1]), {"director": cara.player_id})

    assert refusal_of(rule, game_id, cara, d.LetStand(), 2) == "other-dispute"
    assert rule(game_id, cara, d.LetStand(), 1).disputes.rulings[0].by == cara.player_id
    assert refusal_of(rule, game_id, cara, d.Award(1)) == "directors-only"
    assert_log_is_sound()


def test_a_dispute_from_flag_to_ruling_through_the_api(game_id, olga, ann, bill, cara, api_of):
    url, director = f"/api/v1/games/{game_id}", api_of(olga)
    api_of(ann).post(f"{url}/disputes/", {"reason": "Help.", "deal": 1})
    api_of(bill).post(f"{url}/disputes/1/notes/", {"text": "With what?"})
    director.post(f"{url}/disputes/1/director/", {"director": cara.player_id})
    api_of(cara).post(f"{url}/disputes/1/look/")
    proposal = {"decision": {"kind": "award", "winner": 1}, "reason": "So.", "dispute": 1, "rulings_seen": 0}

    assert "Bill wins" in director.post(f"{url}/rulings/preview/", proposal).json()["preview"]["after"]
    docket = director.post(f"{url}/rulings/", proposal).json()["docket"]

    (dispute,) = docket["disputes"]
    assert [remark["text"] for remark in dispute["remarks"]] == ["Help.", "With what?"]
    assert (dispute["stage"], dispute["director"], len(dispute["looks"])) == ("ruled", "Cara", 1)
    assert director.post(f"{url}/rulings/", proposal).json()["error"]["code"] == "ruled-meanwhile"
    assert api_of(ann).get(f"{url}/disputes/").json()["docket"] == docket


def test_bad_requests_are_refused_and_append_nothing(game_id, olga, ann, api_of):
    url, player, director, huge = f"/api/v1/games/{game_id}", api_of(ann), api_of(olga), 10**30
    flags = [{"reason": " "}, {"reason": "\0"}, {"reason": "x" * 2001}]
    flags += [{"reason": "x", "sequence": huge}, {"reason": "x", "deal": -1}]
    decisions = [
        {"kind": "adjust"},
        {"kind": "adjust", "seat": 2, "points": 1},
        {"kind": "totals", "totals": [1]},
    ]
    decisions += [{"kind": "time", "seat": 0, "seconds": huge}, {"kind": "reverse", "ruling": 0}, [], None]

    answers = [player.post(f"{url}/disputes/", flag) for flag in flags]
    answers += [director.post(f"{url}/rulings/", {"decision": each, "reason": "x"}) for each in decisions]
    answers += [player.post(f"{url}/disputes/{huge}/withdraw/"), player.get("/api/v1/games/none/disputes/")]

    assert {answer.status_code for answer in answers} == {400, 404, 409}
    assert state_of(game_id).disputes == Disputes()


def test_the_queue_takes_the_same_queries_however_long_it_is(olga, ann, bill, browser_of):
    client, counts = browser_of(olga), []
    for disputes in (1, 3):
        for _ in range(disputes):
            services.raise_dispute(new_game(ann, bill), ann.player_id, "Help.")
        with CaptureQueriesContext(connection) as queries:
            assert [client.get(path).status_code for path in ("/admin/", "/admin/games/dispute/")] == [
                200,
                200,
            ]
        counts.append(len(queries))
    assert counts[0] == counts[1]


def test_the_api_tells_a_missing_dispute_from_another_players_and_from_a_closed_one(
    game_id, ann, bill, api_of
):
    services.raise_dispute(game_id, ann.player_id, "It stuck.")

    def withdraw(user, number):
        answer = api_of(user).post(f"/api/v1/games/{game_id}/disputes/{number}/withdraw/")
        return answer.status_code, answer.json().get("error", {}).get("code")

    assert [withdraw(ann, 2), withdraw(bill, 1), withdraw(ann, 1), withdraw(ann, 1)] == [
        (404, "no-such-dispute"),
        (403, "not-yours"),
        (200, None),
        (409, "dispute-closed"),
    ]


@pytest.mark.parametrize("model", ["game", "dispute"])
def test_the_admin_has_no_page_for_an_id_that_is_not_one(olga, browser_of, model):
    assert browser_of(olga).get(f"/admin/games/{model}/no such id/change/").status_code == 404
