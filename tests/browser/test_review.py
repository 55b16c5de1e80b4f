from django.urls import reverse
from playwright.sync_api import expect

from games.domain.terms import Terms
from games.services.disputes import raise_dispute
from games.services.review import load_deals
from tests.support.games import new_game, play_on
from tests.support.pages import check_page


def test_a_player_asks_for_a_review_and_it_appears_by_itself(visit, ann, bill):
    game_id = play_on(new_game(ann, bill, Terms("rubicon", {"deals": 1}))).id
    page = visit(reverse("game", args=[game_id]), ann, phone=True)
    page.get_by_role("link", name="Review", exact=True).click()
    check_page(page, "review-offer")
    page.get_by_role("button", name="Review this game").click()
    expect(page.get_by_role("heading", name="Cards or play?")).to_be_visible(timeout=120_000)
    check_page(page, "review")

    page = visit(reverse("review", args=[game_id]), color_scheme="dark")
    check_page(page, "review-dark")
    page.get_by_role("link", name="Ann discards").click()
    page.get_by_role("link", name="Review: where points were lost").click()
    expect(page.get_by_role("heading", name="Costliest choices")).to_be_visible()


def test_a_director_sees_best_play_from_the_disputed_move(visit, ann, bill, olga):
    game_id = play_on(new_game(ann, bill, Terms("rubicon", {"deals": 1}))).id
    raise_dispute(
        game_id, ann.player_id, "A slip of the thumb.", sequence=load_deals(game_id)[0].turns[13].sequence
    )
    page = visit(reverse("disputes", args=[game_id]), olga, phone=True)
    expect(page.get_by_role("rowheader", name="In place of the disputed move")).to_be_visible()
    check_page(page, "best-play")
