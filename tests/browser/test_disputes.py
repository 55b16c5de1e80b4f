import re
from io import StringIO

from django.core.management import call_command
from playwright.sync_api import expect

from games.domain.terms import Terms, TimeControl
from tests.support.background import wait_until
from tests.support.disputes import finish_deal, first_round
from tests.support.games import play_on, sit_down, state_of
from tests.support.pages import check_page
from tests.support.tournaments import points_of
from tournaments.models import Tournament


def test_a_flag_goes_through_audit_and_ruling_to_changed_standings(visit, olga, ann, bill, tmp_path):
    cup, (game_id,) = first_round(ann, bill, venue="online", terms=Terms("rubicon", clock=TimeControl(900)))
    sit_down(game_id)
    move = play_on(game_id, 13).last_move
    director, player = visit("/admin/", olga), visit(f"/games/{game_id}/", ann, phone=True)

    player.get_by_role("link", name="Call a director").click()
    player.get_by_label("What is it about?").select_option(f"event-{move}")
    player.get_by_label("What went wrong?").fill("Somebody was giving advice.")
    check_page(player, "dispute-flag")
    player.get_by_role("button", name="Raise the dispute").click()
    expect(player.get_by_text("Play has stopped for a dispute").last).to_be_visible()

    director.locator("#dispute-queue a").click()
    opponent = visit(f"/games/{game_id}/disputes/", bill, phone=True, color_scheme="dark")
    opponent.get_by_label("Your answer").fill("Only about the tea.")
    opponent.get_by_role("button", name="Send").click()
    expect(director.get_by_text("Only about the tea.")).to_be_visible()
    check_page(director, "dispute")
    director.get_by_role("link", name="Step through the game").click()
    expect(director.locator(".hand")).to_have_count(0)
    director.get_by_role("button", name="Look at the hidden cards").click()
    expect(director.locator(".hand")).to_have_count(2)
    expect(player.get_by_text("Olga looked at the hidden cards")).to_be_visible()
    check_page(director, "audit")
    director.keyboard.press("ArrowLeft")
    expect(director).to_have_url(re.compile(f"/replay/{move - 1}/"))
    director.get_by_role("link", name="(elder)").click()
    expect(director.locator(".hand")).to_have_count(1)

    director.get_by_role("link", name="Take back from here").click()
    director.get_by_label("Reason").fill("Play that trick again while I ask around.")
    director.get_by_label("Keep the dispute open").check()
    director.get_by_role("button", name="Preview").click()
    director.get_by_role("button", name="Make this ruling").click()
    expect(player.get_by_text("Play that trick again")).to_be_visible()
    check_page(player, "table-with-dispute")
    player.get_by_role("link", name="Read and answer").click()
    player.get_by_role("button", name="Withdraw the dispute").click()
    wait_until(lambda: state_of(game_id).turn is not None)
    finish_deal(game_id)
    wait_until(lambda: 1 in points_of(cup).values())
    winner, loser = points_of(cup)
    standings = visit(Tournament.objects.get().get_absolute_url())
    leader = standings.locator("table.data tbody tr").first
    expect(leader).to_contain_text(winner)
    player.get_by_text("Your receipt", exact=True).click()
    receipt = player.locator('[data-key="receipt"] code').inner_text()

    player.get_by_role("link", name="Replay").click()
    player.get_by_role("link", name="Next", exact=True).click()
    expect(player.locator("#event-text")).to_contain_text("discards")
    check_page(player, "replay")
    player.get_by_role("link", name="Dispute this").click()
    player.get_by_label("What went wrong?").fill("The advice went on.")
    player.get_by_role("button", name="Raise the dispute").click()
    director.locator(".next").get_by_role("link", name="Make a ruling").click()
    director.get_by_role("link", name="Award the game").click()
    director.get_by_label(loser).check()
    director.get_by_label("Reason").fill("The winner took advice.")
    director.get_by_role("button", name="Preview").click()
    expect(director.get_by_text(f"{loser}: points from 0 to 1, place from 2 to 1.")).to_be_visible()
    check_page(director, "ruling-preview")
    director.get_by_role("button", name="Make this ruling").click()
    expect(leader).to_contain_text(loser)
    expect(opponent.get_by_text("The winner took advice.")).to_be_visible()
    check_page(opponent, "dispute-ruled")

    call_command("export_game", game_id, stdout=(exported := StringIO()))
    (file := tmp_path / "game.json").write_text(exported.getvalue())
    player.get_by_role("link", name="Check a game").click()
    player.get_by_label("Audit file").set_input_files(file)
    player.get_by_label("Receipt").fill(receipt)
    player.get_by_role("button", name="Check").click()
    expect(player.get_by_text("is the one for which the receipt was given")).to_be_visible()
    check_page(player, "verify")
    call_command("verify")
    call_command("rebuild", "--check")
