"""A ladder's pages, beyond what the browser test walks."""

from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from games.services import paper, recording
from tests.support.background import run_sweeps
from tests.support.desk import words_of
from tests.support.ladders import WON, Ladder
from tests.support.tournaments import new_players
from tournaments.services import ending, entries

PAGE, DESK = "/tournaments/club-ladder/", "/admin/desk/club-ladder/"


def test_a_member_joins_goes_away_and_counts_a_game_afterwards(browser_of, ann, bill):
    ladder, browser = Ladder([ann]), browser_of(bill)
    assert "Club Ladder" in browser.get("/leagues/").text
    assert "Join the ladder" in browser.get(PAGE).text
    browser.post(f"{PAGE}enter/")
    assert "You are away" in browser.post(f"{PAGE}ladder/away/", {"away": "true"}, follow=True).text
    assert "Challenge Ann, rung 1" in browser.post(f"{PAGE}ladder/away/", {"away": "false"}, follow=True).text
    assert "Count it as a challenge on Club Ladder" in browser.get("/record/").text

    game_id = recording.record_game((bill.player, ann.player), WON, by=bill.player)
    paper.confirm_result(game_id, ann.player_id, WON)
    game = reverse("paper-table", args=[game_id])
    assert "Count it as a challenge" not in browser.get(game).text
    assert "Count it as a challenge" in browser_of(ann).get(game).text
    browser_of(ann).post(f"{PAGE}ladder/count-game/", {"game": game_id})

    assert ladder.order == "Bill Ann"
    assert "Bill won." in words_of(browser_of(None).get(f"{PAGE}challenges/1/", follow=True))


def test_every_page_opens_as_players_leave_and_after_the_end(browser_of, olga):
    ladder, browser = Ladder(4), browser_of(olga)
    ladder.play("P3", "P1")
    ladder.challenge("P4", "P2")
    entries.withdraw(ladder.id, ladder.ids["P1"], by=olga)
    paths = [
        f"{PAGE}{end}" for end in ("", "rounds/", "screen/", "export/results.csv", "export/standings.csv")
    ]
    paths += [
        f"{PAGE}challenges/2/",
        f"{PAGE}players/{ladder.ids['P3']}/",
        DESK,
        "/admin/history/club-ladder/",
    ]
    paths += [f"/api/v1/tournaments/club-ladder/{end}" for end in ("", "standings/", "ladder/results/")]
    for _ in range(2):
        assert {path: browser.get(path, follow=True).status_code for path in paths} == dict.fromkeys(
            paths, 200
        )
        ending.finish(ladder.id, "The year is over", by=olga)
        run_sweeps()
    assert 'class="podium' in browser.get(PAGE).text


def test_queries_grow_with_neither_players_nor_challenges(browser_of, olga, ann):
    ladder = Ladder([*new_players(3), ann])
    browsers = {PAGE: browser_of(ann), DESK: browser_of(olga), f"{PAGE}screen/": browser_of(None)}

    def count():
        with CaptureQueriesContext(connection) as queries:
            assert all(browser.get(path).status_code == 200 for path, browser in browsers.items())
        return len(queries)

    ladder.challenge("Ann", "P3")
    count()
    ladder.play("P2", "P1")
    few = count()
    entries.admit(ladder.id, new_players(10), by=None)
    for pair in [("P1", "P2"), ("P2", "P1")] * 2:
        ladder.play(*pair)
    ladder.challenge("P1", "P2")
    assert count() == few
