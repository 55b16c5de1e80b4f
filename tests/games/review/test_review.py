import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from games import tasks
from games.domain import decisions
from games.domain.terms import Terms
from games.models import DealReview
from games.services import play
from games.services.disputes import Proposal, give_ruling, inspect_cards, raise_dispute
from games.services.review import load_deals, request_review
from piquet_site.core import thinking
from tests.support.background import assert_log_is_sound, run_sweeps
from tests.support.games import new_game, play_on, sit_down, state_of

pytestmark = pytest.mark.usefixtures("quick_thinking")


def so_many_deals(count):
    return Terms("rubicon", {"deals": count})


@pytest.fixture
def game_id(ann, bill):
    return play_on(new_game(ann, bill, so_many_deals(2))).id


def finish_reviews():
    for _ in range(DealReview.objects.filter(findings__isnull=True).count()):
        run_sweeps()


def read(api, game_id):
    return api.get(f"/api/v1/games/{game_id}/review/").json()["review"]


def test_a_review_is_asked_for_worked_out_deal_by_deal_and_kept(game_id, ann, api_of, monkeypatch):
    api = api_of(ann)
    assert read(api, game_id)["status"] == "not-requested"
    assert api.post(f"/api/v1/games/{game_id}/review/").status_code == 202
    tasks.review_a_deal()
    partial = read(api, game_id)
    assert (partial["status"], [bool(deal["findings"]) for deal in partial["deals"]]) == (
        "working",
        [True, False],
    )

    finish_reviews()
    review, totals = read(api, game_id), state_of(game_id).outcome.totals
    assert review["status"] == "ready"
    assert review["split"]["cards"] + review["split"]["play"] == totals[0] - totals[1]
    for deal in review["deals"]:
        choices = deal["findings"]["choices"]
        assert len(choices) == 2 + 24
        # Best play, less what each card gave away, is what was scored.
        given = [
            sum((c["in_hindsight"] or {"cost": 0})["cost"] for c in choices[2:] if c["seat"] == s)
            for s in (0, 1)
        ]
        best = deal["findings"]["best_line"]["points"]
        assert best[0] - best[1] - given[0] + given[1] == deal["split"]["margin"]

    monkeypatch.setattr(thinking.children, "compute", None)
    api.post(f"/api/v1/games/{game_id}/review/")
    run_sweeps()
    assert read(api, game_id) == review
    assert_log_is_sound()


def test_a_ruling_that_changes_the_play_has_that_deal_reviewed_again(game_id, ann, olga, api_of):
    request_review(game_id, ann)
    finish_reviews()
    before = read(api_of(ann), game_id)

    give_ruling(game_id, olga, Proposal(decisions.Redeal(2), "A card was seen."))
    assert api_of(ann).get(f"/api/v1/games/{game_id}/review/").status_code == 403
    sit_down(game_id)
    play_on(game_id)
    assert read(api_of(ann), game_id)["status"] == "working"
    finish_reviews()
    after = read(api_of(ann), game_id)
    assert (after["status"], after["deals"][0]) == ("ready", before["deals"][0])
    sequences = [choice["sequence"] for choice in after["deals"][1]["findings"]["choices"]]
    assert min(sequences) > state_of(game_id).disputes.rulings[0].sequence


def test_a_move_taken_back_and_made_again_is_reviewed_once(ann, bill, olga):
    game_id = new_game(ann, bill, so_many_deals(1))
    undone = play_on(game_id, 12).last_move
    give_ruling(game_id, olga, Proposal(decisions.TakeBack(undone), "A slip."))
    moves = len(play_on(game_id).actions) - len(state_of(game_id).cards.cuts) - 1
    [deal] = load_deals(game_id)
    assert len(deal.turns) == moves
    assert undone not in [turn.sequence for turn in deal.turns]


def test_a_deal_that_cannot_be_reviewed_holds_up_no_other(game_id, ann, monkeypatch):
    request_review(game_id, ann)
    with monkeypatch.context() as patch, pytest.raises(ZeroDivisionError):  # noqa: PT012
        patch.setattr(thinking.children, "compute", lambda *args: 1 / 0)
        tasks.review_a_deal()
    tasks.review_a_deal()
    assert [row.findings is None for row in DealReview.objects.order_by("last_move")] == [True, False]


def test_nobody_gets_a_review_of_a_running_game(ann, bill, cara, olga, browser_of, api_of):
    game_id = new_game(ann, bill, so_many_deals(2))
    play_on(game_id, until=lambda game: game.cards.number == 2)
    raise_dispute(game_id, ann.player_id, "Look.")
    inspect_cards(game_id, olga, 1)
    for user in (ann, cara, olga):
        address = f"/api/v1/games/{game_id}/review/"
        answers = [
            browser_of(user).get(reverse("review", args=[game_id])),
            browser_of(user).post(reverse("review-request", args=[game_id]), headers={"Referer": ""}),
            api_of(user).get(address),
            api_of(user).post(address),
        ]
        assert [answer.status_code for answer in answers] == [403] * 4
    assert not DealReview.objects.exists()


def test_a_visitor_may_read_a_review_but_not_ask_for_one(game_id, browser_of, api_of):
    assert "Sign in to ask for a review" in browser_of(None).get(reverse("review", args=[game_id])).text
    assert (
        browser_of(None)
        .post(reverse("review-request", args=[game_id]))
        .url.startswith(reverse("account_login"))
    )
    assert api_of(None).post(f"/api/v1/games/{game_id}/review/").status_code in (401, 403)
    assert not DealReview.objects.exists()


def test_a_game_without_play_has_nothing_to_review(ann, bill, browser_of, api_of):
    game_id = new_game(ann, bill, paper=True, totals=(104, 60))
    assert "nothing to review" in browser_of(ann).get(reverse("review", args=[game_id])).text
    assert api_of(ann).post(f"/api/v1/games/{game_id}/review/").status_code == 409
    assert browser_of(ann).get(reverse("review", args=["nosuchgame"])).status_code == 404


@pytest.mark.parametrize("moves", [1, 2, 11])
def test_a_game_resigned_in_mid_deal_is_reviewed_as_far_as_it_went(ann, bill, browser_of, moves):
    game_id = new_game(ann, bill, so_many_deals(2))
    play_on(game_id, moves)
    play.resign(game_id, ann.player_id)
    request_review(game_id, ann)
    finish_reviews()
    assert "Cards or play?" in browser_of(ann).get(reverse("review", args=[game_id]), {"deal": "?"}).text


def test_the_page_takes_as_many_queries_for_three_deals_as_for_one(ann, bill, browser_of):
    counts, browser = [], browser_of(ann)
    for deals in (1, 3):
        game_id = play_on(new_game(ann, bill, so_many_deals(deals))).id
        request_review(game_id, ann)
        finish_reviews()
        with CaptureQueriesContext(connection) as queries:
            assert (
                f"Deal {deals} · Ann" in browser.get(reverse("review", args=[game_id]), {"deal": deals}).text
            )
        counts.append(len(queries))
    assert counts[0] == counts[1]


def test_best_play_from_a_disputed_move_is_for_a_director_who_has_looked(
    ann, bill, cara, olga, api_of, browser_of
):
    game_id = new_game(ann, bill, so_many_deals(1))
    game = play_on(game_id, until=lambda game: len(game.cards.deal.tricks) == 3)
    raise_dispute(game_id, ann.player_id, "A slip of the thumb.", sequence=game.last_move)
    address, page = f"/api/v1/games/{game_id}/disputes/1/best-play/", reverse("disputes", args=[game_id])
    assert api_of(olga).get(address).json()["error"]["code"] == "cards-hidden"
    assert "Best play, with all cards seen" not in browser_of(olga).get(page).text

    inspect_cards(game_id, olga, 1)
    best = api_of(olga).get(address).json()["best_play"]
    assert sorted(best["after"]["cards"]) == sorted(sum(game.cards.deal.hands, ()))
    assert len(best["instead"]["cards"]) == 19
    assert "Best play, with all cards seen" in browser_of(olga).get(page).text
    assert "Best play" not in browser_of(ann).get(page).text
    assert [api_of(user).get(address).status_code for user in (ann, bill, cara)] == [403] * 3
    assert api_of(olga).get(address.replace("/1/", "/2/")).status_code == 404


def test_best_play_needs_a_move_after_the_exchange(game_id, ann, bill, olga, api_of):
    raise_dispute(game_id, ann.player_id, "The discard.", sequence=load_deals(game_id)[0].turns[0].sequence)
    raise_dispute(game_id, bill.player_id, "All of it.")
    answers = [api_of(olga).get(f"/api/v1/games/{game_id}/disputes/{number}/best-play/") for number in (1, 2)]
    assert [answer.json()["error"]["code"] for answer in answers] == ["in-the-exchange", "no-disputed-move"]
