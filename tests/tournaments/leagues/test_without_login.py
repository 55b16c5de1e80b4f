"""Players who cannot sign in, and so see no offer."""

import pytest

from accounts.membership import services as membership
from accounts.models import Claim, Player
from games.services.paper import report_result
from tests.support.background import assert_log_is_sound, run_sweeps
from tests.support.leagues import DAY, START, Pair
from tests.support.notices import told
from tests.support.tournaments import points_of
from tournaments.leagues.services.fixtures import accept_offer, make_offer, play_on_paper

EVENING = START + 2 * DAY


@pytest.fixture
def walter(db):
    return Player.objects.create(name="Walter")


def grant(organiser, user, record):
    membership.claim(user, record)
    membership.grant_claim(organiser, Claim.objects.get())
    user.refresh_from_db()


@pytest.mark.parametrize("rule", ["offered", "both"])
def test_a_player_with_no_login_does_not_forfeit_to_an_offer(olga, ann, walter, browser_of, wait_until, rule):
    pair = Pair([ann, walter], overdue=rule)
    make_offer(*pair.ids, by=ann, times=[EVENING])
    page = browser_of(ann).get(pair.url).text

    wait_until(pair.fixture.closes_at)

    assert pair.fixture.stage == "overdue"
    assert points_of(pair.fixture.division) == {"Ann": 0, "Walter": 0}
    assert "Walter cannot answer an offer on this site" in page
    assert "an organiser decides" in page
    assert "is overdue" in told(olga)[-1]
    assert "Walter cannot sign in" in browser_of(olga).get(olga.player.notices.get().url).text
    assert_log_is_sound()


def test_a_suspended_player_does_not_forfeit_to_an_offer(pair, olga, ann, bill, wait_until):
    make_offer(*pair.ids, by=ann, times=[EVENING])
    membership.suspend(olga, bill.player)
    wait_until(pair.fixture.closes_at)
    assert pair.fixture.stage == "overdue"


def test_a_login_that_comes_at_the_last_moment_brings_no_forfeit(olga, ann, bill, walter, wait_until):
    pair = Pair([ann, walter])
    make_offer(*pair.ids, by=ann, times=[EVENING])
    wait_until(pair.fixture.closes_at - DAY / 24)
    grant(olga, bill, walter)
    wait_until(pair.fixture.closes_at)
    assert pair.fixture.stage == "overdue"


def test_a_record_claimed_in_season_plays_its_fixtures(olga, ann, bill, walter, browser_of):
    pair = Pair([ann, walter])
    make_offer(*pair.ids, by=ann, times=[EVENING], paper=True)

    grant(olga, bill, walter)

    assert "Answer the offer" in browser_of(bill).get("/").text
    accept_offer(*pair.ids, EVENING, by=bill)
    game_id = play_on_paper(*pair.ids, by=bill)
    for user in (ann, bill):
        report_result(game_id, user.player_id, (104, 60))
    run_sweeps()
    assert pair.fixture.settled
    assert sorted(points_of(pair.fixture.division).values()) == [0, 1]
    assert_log_is_sound()
