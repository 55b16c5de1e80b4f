import random

from playwright.sync_api import expect

from games.domain.terms import Terms
from games.models import GameCosts
from games.services import play
from tests.support.games import new_game
from tests.support.pages import check_page


def test_a_players_page_shows_their_skill_in_each_rule_set(visit, ann, bill):
    rng = random.Random(0)

    def deal(worst_discard):
        discards, tricks = ([rng.uniform(0, most), rng.uniform(0, 9)] for most in (worst_discard, 7))
        play = round(discards[1] + tricks[1] - discards[0] - tricks[0])
        return {"margin": rng.randint(-40, 40), "play": play, "discards": discards, "tricks": tricks}

    for rules, deals in (("rubicon", [deal(12 - n / 4) for n in range(42)]), ("classic", [deal(5)])):
        game_id = new_game(ann, bill, Terms(rules))
        play.resign(game_id, bill.player_id)
        GameCosts.objects.create(game_id=game_id, deals=deals)

    check_page(visit(ann.player.get_absolute_url(), color_scheme="dark"), "skill-dark")
    page = visit(ann.player.get_absolute_url(), ann, phone=True)
    expect(page.locator(".trend", has_text="In discards")).to_contain_text("Improving")
    check_page(page, "skill")
    page.get_by_role("navigation", name="Skill by rules").get_by_role("link").last.click()
    expect(page.locator(".trend", has_text="In tricks")).to_contain_text("The trend appears after 10")
    check_page(page, "skill-few")
