from django.urls import reverse
from playwright.sync_api import expect

from games.coaching.models import Puzzle
from games.services import play
from games.services.review import request_review
from piquet_site.core import thinking
from tests.support.background import wait_until
from tests.support.drills import play_timidly
from tests.support.pages import check_page


def answer(page, cards):
    for card in cards:
        page.locator(f"input[value='{card}']").check()
    page.get_by_role("button", name="Answer").click()


def test_a_mistake_becomes_a_drill_and_the_deal_of_the_week_and_is_played_on(visit, ann, bill, monkeypatch):
    # A quick review, in this process. The drill itself is solved in full.
    monkeypatch.setattr("games.bots.expert.discards.ROUNDS", ((20, 3),))
    monkeypatch.setattr("games.bots.expert.tricks.MOST_HANDS", 1)
    monkeypatch.setattr("games.coaching.search._MOST_A_SEAT", 1)
    for children in (thinking.children, thinking.spare_time):
        monkeypatch.setattr(children, "compute", lambda function, *args: function(*args))
    game_id, sequence = play_timidly(ann, bill)
    page = visit(reverse("drills"), ann, phone=True)
    request_review(game_id, ann)
    expect(page.get_by_role("link", name="Start")).to_be_visible(timeout=120_000)
    solution = Puzzle.objects.get(sequence=sequence).solution
    page.get_by_role("link", name="Deal 1, discard").click()
    check_page(page, "drill")
    answer(page, solution.options[5].cards)
    expect(page.get_by_text("This comes back on")).to_be_visible()
    check_page(page, "drill-answered")

    page.get_by_role("link", name="See the game's review").click()
    check_page(page, "review-hands")
    page.get_by_role("button", name="Try again").first.click()
    expect(page.locator("#felt").get_by_label("king of spades").first).to_be_visible()
    check_page(page, "practice")
    with page.expect_response("**/audit.json"):
        play.resign(page.url.split("/")[-2], ann.player_id)
    expect(page.get_by_role("link", name="Back to Original game")).to_be_visible()
    expect(page.get_by_text("do not follow from the seed")).to_have_count(0)

    wait_until(Puzzle.objects.exclude(week=None).exists)
    page = visit(reverse("drills"), bill, color_scheme="dark")
    check_page(page, "drills")
    page.get_by_role("link", name="Give your answer").click()
    answer(page, Puzzle.objects.exclude(week=None).get().solution.right[0])
    expect(page.get_by_role("heading", name="Right!")).to_be_visible()
    check_page(page, "deal-of-the-week")
