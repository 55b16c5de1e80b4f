import pytest
from playwright.sync_api import expect

from games.labels import name_card
from games.rulesets import find_rule_sets
from tests.support.pages import check_page

both_screens = pytest.mark.parametrize(
    "screen", [{"phone": True}, {"color_scheme": "dark"}], ids=["phone", "dark-desktop"]
)


@both_screens
def test_a_newcomer_reads_the_rules_and_scores_the_worked_deal(visit, screen):
    page = visit("/rules/", **screen)
    check_page(page, "rules")
    for name in ("Classic", "Rubicon", "Au cent"):
        page.get_by_role("navigation", name="Rule sets").get_by_role("link", name=name).click()
        expect(page.get_by_role("heading", level=1)).to_have_text(f"The rules of {name}")
        # The three share their markup, and axe is slow on so many cards.
        if name == ("Classic" if "phone" in screen else "Rubicon"):
            check_page(page, f"rules-{name.lower()}")

    page.get_by_role("link", name="Change a card and score it again").click()
    expect(page.get_by_role("heading", name="Ann wins by 106 to 42.")).to_be_visible()
    revoke = find_rule_sets()["au-cent"].sample.replace("Trick: AD 7D", "Trick: AD KC")
    page.get_by_label("Or choose a file").set_input_files(
        {"name": "game.piquet", "mimeType": "text/plain", "buffer": revoke.encode("utf-16")}
    )
    page.get_by_role("button", name="Score it").click()
    expect(page.get_by_role("alert")).to_contain_text("Line 15: A player must follow suit")
    expect(page.get_by_label("Paste or type the record")).to_have_value(revoke)
    check_page(page, "score-fault")


@both_screens
def test_an_argument_is_settled_by_picking_cards_or_entering_points(visit, screen):
    page = visit("/score/cards/", **screen)
    six = page.locator("[name=elder][value='6S'] + .card")
    page.get_by_role("radio", name="Rubicon").check()
    expect(six).to_be_hidden()
    page.get_by_role("radio", name="Classic").check()
    expect(six).to_be_visible()
    hands = {"Elder": "AS KS QS JS TS 9S AH KH 8D 7D 8C 7C", "Younger": "8S 7S QH JH 9H 8H AD KD 9D AC KC 9C"}
    for role, hand in hands.items():
        pack = page.get_by_role("group", name=f"{role}'s hand")
        expect(pack.get_by_role("checkbox", name="ace of spades")).to_be_enabled(enabled=role == "Elder")
        for card in hand.split():
            pack.locator(f"[value={card!r}]").check()
        expect(pack).to_contain_text("12 / 12")
    check_page(page, "score-picker")
    page.get_by_role("button", name="Score these hands").click()
    expect(page.get_by_role("heading", name="Elder is ahead by 27 to 0.")).to_be_visible()
    for card in ("AS", "7S", "KS"):
        page.get_by_role("link", name=name_card(card)).click()
    expect(page.get_by_role("region", name="The result")).to_contain_text("Elder scores a pique")
    check_page(page, "score-cards")

    page.get_by_role("link", name="Settle a pique").click()
    for part, points, role in (("Sets", 28, "Elder"), ("Ruff", 11, "Younger"), ("Tricks", 2, "Elder")):
        page.get_by_role("radio", name=part).check()
        page.get_by_role("spinbutton", name="Points").fill(str(points))
        page.get_by_role("button", name=f"{role} scored").click()
        expect(page.get_by_role("row", name=part)).to_be_visible()
    expect(page.get_by_role("region", name="The result")).to_contain_text(
        "only after Younger had scored (Ruff)"
    )
    check_page(page, "score-points")
    page.get_by_role("row", name="Ruff").get_by_role("link", name="Remove").click()
    expect(page.get_by_role("region", name="The result")).to_contain_text("Elder scores a pique")
