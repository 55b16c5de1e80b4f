"""What a league's pages, wall and printouts say of a fixture that is still to be played."""

import pytest
from django.urls import reverse

from accounts.membership.services import suspend
from accounts.models import Player
from tests.support.desk import words_of
from tests.support.leagues import DAY, START, Pair, new_league, open_next
from tests.support.tournaments import tournament_of
from tournaments.leagues.services.fixtures import accept_offer, make_offer
from tournaments.services import rounds
from tournaments.services.organising import set_paused

EVENING = START + 2 * DAY
LEAGUE_PAGE = "/leagues/town-league/"


@pytest.mark.parametrize(("offer", "lapse"), [({"times": [EVENING]}, 2 * DAY), ({"slow": True}, 13.5 * DAY)])
def test_an_offer_that_can_no_longer_be_accepted_asks_for_no_answer(
    pair, ann, bill, browser_of, wait_until, offer, lapse
):
    make_offer(*pair.ids, by=ann, **offer)
    assert "Answer the offer" in browser_of(bill).get("/").text
    assert "Answer the offer" not in browser_of(ann).get("/").text

    wait_until(START + lapse)

    for user in (ann, bill):
        for url in ("/", LEAGUE_PAGE, pair.url):
            page = words_of(browser_of(user).get(url))
            assert "Answer the offer" not in page
            assert "Offer made" not in page
            assert "To be arranged" in page
            assert "Offer times" in page


def test_an_offer_stands_while_one_of_its_times_is_to_come(pair, ann, bill, browser_of, wait_until):
    make_offer(*pair.ids, by=ann, times=[EVENING, EVENING + DAY])
    wait_until(EVENING)
    assert "Answer the offer" in browser_of(bill).get("/").text


def test_nobody_is_asked_to_offer_times_to_a_player_with_no_login(ann, browser_of):
    pair = Pair([ann, Player.objects.create(name="Walter")])
    page = browser_of(ann).get("/").text
    assert pair.url in page
    assert "Offer times" not in page


def test_the_player_who_has_no_fixture_in_a_round_is_named(db, browser_of, ann):
    (division,) = open_next(new_league(3)).tournaments
    (resting,) = tournament_of(division).rounds[0].sheet.sit_outs
    page = words_of(browser_of(ann).get(LEAGUE_PAGE))
    assert f"{Player.objects.get(id=resting)} has no fixture in round 1." in page


def test_a_fixture_has_a_slip_until_it_goes_online(pair, olga, ann, bill, browser_of):
    url = reverse("desk-print", args=[tournament_of(pair.fixture.division).slug, "slips"])
    assert "Round 1, table 1" in browser_of(olga).get(url).text
    make_offer(*pair.ids, by=ann, slow=True)
    accept_offer(*pair.ids, None, by=bill)
    assert "Round 1, table 1" not in browser_of(olga).get(url).text


def test_the_wall_counts_down_only_through_the_last_day(db, browser_of, ann, wait_until):
    (division,) = open_next(new_league(3)).tournaments
    url = reverse("tournament-screen", args=[tournament_of(division).slug])
    page = browser_of(ann).get(url)
    assert "Round 2 starts on Mon 18 Jan 2027, 00:00 UTC" in words_of(page)
    assert "data-seconds" not in page.text
    wait_until(START + 13 * DAY)
    assert "data-seconds" in browser_of(ann).get(url).text


@pytest.mark.parametrize(
    ("hold", "number"),
    [
        (lambda division: rounds.take_back_round(division, 1, by=None), 1),
        (lambda division: rounds.draft_round(division, 2, by=None), 2),
        (lambda division: set_paused(division, True, by=None), 2),
    ],
    ids=["taken back", "looked over", "paused"],
)
def test_a_round_that_will_not_open_by_itself_says_so(olga, browser_of, hold, number):
    (division,) = open_next(league_id := new_league(4)).tournaments
    client, manage = browser_of(olga), reverse("admin:tournaments_league_change", args=[league_id])
    assert "will not open" not in client.get(manage).text

    hold(division)

    assert f"Round {number} of division 1 will not open by itself." in client.get(manage).text
    page = client.get(LEAGUE_PAGE).text
    assert f"Round {number} waits for an organiser to open it." in page
    assert "The first round opens on" not in page


def test_an_agreed_time_says_when_the_opponent_cannot_sign_in(pair, olga, ann, bill, browser_of):
    make_offer(*pair.ids, by=ann, times=[EVENING])
    accept_offer(*pair.ids, EVENING, by=bill)
    suspend(olga, bill.player)
    assert "Bill cannot sign in at present" in browser_of(ann).get(pair.url).text
