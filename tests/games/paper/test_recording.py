"""Recording a game outside any event, and results that have no margin."""

from datetime import UTC, date, datetime

import pytest
from django.urls import reverse

from accounts.codes.services import codes_of
from accounts.models import Club, Notice, Player
from accounts.ratings.queries import ranking, ratings_of
from games.domain import decisions as d
from games.models import Dispute, Game
from games.services import paper, recording
from games.services.disputes import raise_dispute
from piquet_site.core.errors import Conflict, Forbidden
from tests.support.background import assert_log_is_sound, run_sweeps
from tests.support.disputes import rule
from tests.support.games import state_of
from tests.support.notices import told

GAMES, PAGE = "/api/v1/games/", "/record/"


def record(user, opponent, totals=(104, 61), **options):
    return recording.record_game((user.player, opponent.player), totals, by=user.player, **options)


def ids(*users):
    return [user.player_id for user in users]


def ratings(*users):
    run_sweeps()
    found = ratings_of([user.player for user in users], "classic")
    return [found[user.player_id].rating for user in users]


def test_a_recorded_game_is_confirmed_rated_and_corrected(api_of, olga, ann, bill):
    sent = {"players": ids(bill, ann), "totals": [61, 104], "played_at": "2025-03-01"}
    made = api_of(ann).post(GAMES, sent, format="json")
    assert (made.status_code, made.data["outcome"], made.data["rated"]) == (201, None, True)
    game_id = made.data["id"]
    assert told(bill) == ["Please confirm your result: Bill 61, Ann 104."]
    assert ratings(ann, bill) == [1500, 1500]

    paper.confirm_result(game_id, bill.player_id, (61, 104))
    won, lost = ratings(ann, bill)
    assert won > 1500 > lost
    assert Game.objects.get().played_at == datetime(2025, 3, 1, 12, tzinfo=UTC)

    rule(game_id, olga, d.SetTotals((104, 61)))
    assert ratings(ann, bill) == [lost, won]
    assert_log_is_sound()


def test_an_organisers_entry_counts_at_once_unless_she_played(api_of, olga, ann, bill, cara):
    def post(user, *players):
        return api_of(user).post(GAMES, {"players": ids(*players), "totals": [104, 61]}, format="json")

    assert post(olga, ann, bill).json()["outcome"]["totals"] == [104, 61]
    own = post(olga, olga, bill).data
    assert own["outcome"] is None
    with pytest.raises(Forbidden):
        recording.accept_report(own["id"], olga, (104, 61))
    assert post(cara, ann, bill).status_code == 403
    assert post(None, ann, bill).status_code == 401


def test_an_organiser_confirms_only_the_report_that_she_saw(olga, ann, bill, cara, browser_of):
    game_id = record(ann, bill)
    assert "Confirm it for Bill" in browser_of(olga).get(reverse("game", args=[game_id])).text
    paper.report_result(game_id, ann.player_id, (104, 16))
    with pytest.raises(Conflict):
        recording.accept_report(game_id, olga, (104, 61))
    with pytest.raises(Forbidden):
        recording.accept_report(game_id, cara, (104, 16))

    browser_of(olga).post(reverse("paper-accept", args=[game_id]), {"first": 104, "second": 16})
    assert state_of(game_id).outcome.totals == (104, 16)


def test_a_second_record_is_questioned_and_a_repeated_request_acts_once(api_of, ann, bill):
    sent = {"players": ids(ann, bill), "totals": [104, 61], "key": "one"}
    (first,) = {api_of(ann).post(GAMES, sent, format="json").data["id"] for _ in range(2)}
    again = {"players": ids(bill, ann), "totals": [61, 104]}

    refused = api_of(bill).post(GAMES, again, format="json")
    assert (refused.status_code, refused.data["game"]) == (409, first)
    paper.confirm_result(first, bill.player_id, (104, 61))
    assert api_of(bill).post(GAMES, again, format="json").status_code == 409
    assert api_of(bill).post(GAMES, again | {"played_at": "2025-01-01"}, format="json").status_code == 201
    assert api_of(bill).post(GAMES, again | {"insist": True}, format="json").status_code == 201
    assert Game.objects.count() == 3


@pytest.mark.parametrize(
    "wrong",
    [
        {},
        {"totals": [104, 61], "winner": 1},
        {"totals": [104, 61], "pad": True},
        {"totals": [104, -1]},
        {"totals": [14, 61]},
        {"winner": 2},
        {"winner": 0, "played_at": "2999-01-01"},
        {"winner": 0, "played_at": "0001-01-01T00:00:00Z"},
        {"winner": 0, "played_at": "2025-02-30"},
        {"winner": 0, "rule_set": "whist"},
        {"winner": 0, "house": {"target": "x"}},
        {"winner": 0, "players": ["nobody", "else"]},
    ],
)
def test_bad_input_records_nothing(wrong, api_of, ann, bill):
    answer = api_of(ann).post(GAMES, {"players": ids(ann, bill)} | wrong, format="json")
    assert (answer.status_code, Game.objects.count()) == (400, 0)


def test_a_record_can_be_taken_back_until_it_is_answered(ann, bill, browser_of):
    game_id = record(ann, bill)
    with pytest.raises(Conflict):
        recording.withdraw_record(game_id, bill.player_id)
    for _ in range(2):
        browser_of(ann).post(reverse("paper-withdraw", args=[game_id]))
    assert (Game.objects.count(), Notice.objects.count()) == (0, 0)
    with pytest.raises(Conflict):
        paper.confirm_result(game_id, bill.player_id, (104, 61))

    game_id = record(ann, bill)
    paper.report_result(game_id, bill.player_id, (61, 104))
    assert Dispute.objects.waiting().count() == 1
    with pytest.raises(Conflict):
        recording.withdraw_record(game_id, ann.player_id)
    assert_log_is_sound()


def test_the_page_takes_a_code_and_keeps_what_was_typed(ann, browser_of):
    dora = Player.objects.create(name="Dora")
    phone = browser_of(None)
    assert "Type your personal code" in phone.get(PAGE).text
    phone.post(reverse("hall-code"), {"code": codes_of([dora])[dora.id]})
    sent = {
        "opponent": ann.player_id,
        "first": "14",
        "second": "61",
        "played_at": "2025-03-01",
        "friendly": "on",
    }

    for change, problem in [
        ({"opponent": ""}, "Choose your opponent."),
        ({"first": ""}, "Correct what you typed"),
        ({"played_at": "2999-01-01"}, "That date has not come yet."),
        ({}, "Nobody has reached 100."),
    ]:
        page = phone.post(PAGE, sent | change).text
        assert problem in page
        assert 'value="61"' in page
    assert phone.get(PAGE + "?others").status_code != 200

    phone.post(PAGE, sent | {"insist": ""})
    game = Game.objects.get()
    assert (game.reporter, game.rated, game.played_at.date()) == (dora, False, date(2025, 3, 1))
    assert "Dora reports: Dora 14, Ann 61." in browser_of(ann).get(PAGE).text


def test_a_win_with_no_margin_raises_the_winner_and_lowers_the_loser(api_of, olga, ann, bill, browser_of):
    Player.objects.filter(id=ann.player_id).update(starting_rating=1800)
    Player.objects.filter(id=bill.player_id).update(starting_rating=1420)
    seen = [ratings(ann, bill)]
    for day in ("2025-03-01", "2025-03-02"):
        sent = {"players": ids(ann, bill), "winner": 0, "played_at": day}
        game_id = api_of(olga).post(GAMES, sent, format="json").data["id"]
        seen.append(ratings(ann, bill))

    winner, loser = zip(*seen, strict=True)
    assert winner[0] < winner[1] < winner[2]
    assert loser[0] > loser[1] > loser[2]
    assert "Ann wins. " in browser_of(ann).get(reverse("paper-table", args=[game_id])).text
    assert_log_is_sound()


def test_an_imported_rating_ranks_its_player_until_games_say_otherwise(olga, ann, bill, cara):
    Player.objects.filter(id=ann.player_id).update(starting_rating=1600)
    Player.objects.filter(id=bill.player_id).update(starting_rating=1580)

    def listed():
        run_sweeps()
        return [(each.player.name, each.is_ranked) for each in ranking("classic")]

    assert listed() == [("Ann", True), ("Bill", True)]
    recording.record_game((cara.player, ann.player), (110, 5), by=olga.player, as_organiser=True)
    assert listed() == [("Bill", True), ("Ann", True), ("Cara", False)]


def test_an_organiser_corrects_the_date(api_of, browser_of, olga, ann, bill):
    game = record(ann, bill, played_at=date(2025, 3, 1))
    recording.accept_report(game, olga, (104, 61))
    recording.accept_report(record(bill, ann, played_at=date(2025, 3, 5)), olga, (104, 61))
    before, seen = ratings(ann, bill), recording.digest_date(state_of(game))
    url, browser = f"{GAMES}{game}/paper/date/", browser_of(olga)
    assert api_of(ann).post(url, {"day": "2025-03-09"}).status_code == 403
    assert api_of(olga).post(url, {"day": "2999-03-09"}).status_code == 400
    assert seen in browser.get(reverse("game", args=[game]), follow=True).text
    browser.post(reverse("paper-date", args=[game]), {"day": "2025-03-09", "seen": seen})
    assert Game.objects.get(id=game).played_at.date() == date(2025, 3, 9)
    assert ratings(ann, bill) != before
    assert "An organiser has changed the date of the game Ann – Bill to 9 March 2025." in told(bill)
    assert api_of(olga).post(url, {"day": "2025-03-10", "seen": seen}).status_code == 409
    assert_log_is_sound()


def test_an_organiser_corrects_the_date_of_her_own_game_until_it_is_disputed(api_of, browser_of, olga, bill):
    game = record(olga, bill, played_at=date(2025, 3, 1))
    url, page = f"{GAMES}{game}/paper/date/", reverse("paper-table", args=[game])
    assert "Correct the date" in browser_of(olga).get(page).text
    assert api_of(olga).post(url, {"day": "2025-03-09"}).status_code == 200
    assert "An organiser has changed the date of the game Olga – Bill to 9 March 2025." in told(bill)

    raise_dispute(game, bill.player_id, "It was on the first.")
    assert "Correct the date" not in browser_of(olga).get(page).text
    assert api_of(olga).post(url, {"day": "2025-03-10"}).status_code == 403


def test_missing_totals_are_asked_for_and_a_draw_needs_none(browser_of, ann, bill):
    browser, sent = browser_of(ann), {"opponent": bill.player_id}
    assert "Type both totals." in browser.post(PAGE, sent).text
    assert browser.post(PAGE, sent | {"winner": "draw"}).status_code == 302


def test_recording_a_game_does_not_announce_a_suspension(ann, bill):
    bill.player.status = "suspended"
    bill.player.save()

    assert state_of(record(ann, bill)).outcome is None
    with pytest.raises(Conflict, match="cannot play at present"):
        record(bill, ann, (105, 3))


def test_the_page_says_how_an_opponent_with_no_login_confirms(browser_of, olga, bill):
    def page_of(opponent):
        game = recording.record_game((olga.player, opponent), (104, 61), by=olga.player)
        return browser_of(olga).get(reverse("paper-table", args=[game])).text

    assert "Dora has no login" in page_of(Player.objects.create(name="Dora"))
    assert "has no login" not in page_of(bill.player)


def test_a_day_is_the_clubs_whoever_asks(api_of, browser_of, olga, ann, bill, time_machine):
    Club.objects.update_or_create(defaults={"time_zone": "Australia/Sydney"})
    Player.objects.filter(id=olga.player_id).update(time_zone="America/Los_Angeles")
    time_machine.move_to(datetime(2026, 3, 9, 22, tzinfo=UTC))
    sent = {"players": ids(ann, bill), "totals": [104, 61], "played_at": "2026-03-10"}
    game = api_of(ann).post(GAMES, sent, format="json").data["id"]
    assert 'value="2026-03-10"' in browser_of(olga).get(f"/games/{game}/", follow=True).text
    assert 'value="2026-03-10"' in browser_of(olga).get(PAGE).text

    assert api_of(olga).post(f"{GAMES}{game}/paper/date/", {"day": "2026-03-09"}).status_code == 200

    assert Game.objects.get(id=game).played_at == datetime(2026, 3, 9, 1, tzinfo=UTC)
    assert "An organiser has changed the date of the game Ann – Bill to 9 March 2026." in told(bill)
