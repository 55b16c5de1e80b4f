from datetime import UTC, datetime, timedelta

import pytest
import time_machine
from django.urls import reverse
from msgspec.structs import fields

from accounts.models import Player
from games.domain.terms import Terms, TimeControl
from tests.support.background import run_sweeps
from tests.support.desk import filled_in, words_of
from tests.support.tournaments import finish_round, new_players, new_tournament, start_next, tournament_of
from tournaments.desk.serializers import SettingsSerializer
from tournaments.domain.plan import Plan
from tournaments.models import Tournament
from tournaments.services import entries
from tournaments.standings import Scheme, TieBreak

NEW = "/admin/tournaments/tournament/add/"
pytestmark = pytest.mark.usefixtures("london")


def utc(*parts):
    return datetime(*parts, tzinfo=UTC)


@pytest.fixture
def send(olga, browser_of):
    def post(url=NEW, to=None, **answers):
        client = browser_of(olga)
        return client.post(to or url, filled_in(client.get(url), **answers))

    return post


def made(response):
    assert response.status_code == 302, words_of(response)
    return tournament_of(Tournament.objects.get(slug=response.url.split("/")[-2]).id)


def test_no_question_needs_an_answer(send):
    plan = made(send()).plan
    assert plan == Plan(venue="paper", pace="manual")


def test_an_online_event_has_a_clock_unless_it_is_turned_off(send):
    assert made(send(venue="online")).plan.terms.clock.seconds == 600
    assert made(send(venue="online", clock="none")).plan.terms.clock is None


def test_an_online_event_runs_by_itself_and_can_have_computer_players(send):
    t = made(send(venue="online", computers=3))
    assert t.plan.pace == "interval"
    assert Player.objects.filter(id__in=t.entries, bot="club").count() == 3


def test_every_option_is_reachable(send, ann):
    answers = {
        "venue": "mixed",
        "format": "swiss",
        "rounds": 3,
        "playoff": 4,
        "third_place": True,
        "games": 3,
    }
    answers |= {
        "best_of": True,
        "rated": False,
        "limit": 20,
        "check_in": True,
        "margin_cap": 50,
        "review": True,
    }
    answers |= {"starts": "2031-01-10T19:00", "ends": "12:00", "last_day": "2031-01-12", "pace": "times"}
    answers |= {
        "round_times": "20:15\n2031-01-11 10:00",
        "interval": 2,
        "round_length": 40,
        "appear_within": 5,
    }
    answers |= {
        "win": "3",
        "draw": "1",
        "bye": "2",
        "half_bye": "0.75",
        "rule_set": "rubicon",
        "clock": "minutes",
    }
    t = made(send(**answers, tie_break_1="buchholz", tie_break_2="", directors=[ann.player_id]))
    assert t.directors == (ann.player_id,)
    assert t.plan == Plan(
        **{name: answers[name] for name in ("venue", "rounds", "playoff", "third_place", "games", "best_of")},
        **{name: answers[name] for name in ("rated", "limit", "check_in", "margin_cap", "review", "pace")},
        starts_at=utc(2031, 1, 10, 19),
        ends_at=utc(2031, 1, 12, 12),
        round_times=(utc(2031, 1, 10, 20, 15), utc(2031, 1, 11, 10)),
        interval=120,
        round_length=2400,
        appear_within=300,
        scheme=Scheme(300, 100, 200, 75),
        tie_breaks=(TieBreak.BUCHHOLZ,),
        terms=Terms("rubicon", clock=TimeControl(600, 5)),
    )
    # Saving the settings untouched changes nothing.
    assert made(send(reverse("desk-settings", args=[t.slug]))) == t


def test_the_api_offers_every_option_but_the_internal_ones():
    left_out = {field.name for field in fields(Plan)} - SettingsSerializer().fields.keys()
    assert left_out == {"seed", "imported", "given_bracket", "given_defeat", "by_arrangement"}


@pytest.mark.parametrize(("ends", "rounds"), [("20:00", 1), ("21:30", 4), ("22:45", 6), ("00:30", 8)])
def test_the_proposed_rounds_fit_the_evening(send, ends, rounds):
    plan = made(send(starts="2031-01-10T19:00", ends=ends)).plan
    assert plan.rounds == rounds
    assert plan.starts_at + rounds * timedelta(seconds=plan.round_length + 300) < plan.ends_at


def test_with_set_times_the_rounds_and_the_end_follow_them(send):
    starts = {"starts": "2031-01-10T19:00", "ends": "22:00"}
    timed = made(send(**starts, pace="times", round_times="20:00\n2031-01-11 19:00")).plan
    assert (timed.rounds, timed.ends_at, timed.round_length) == (3, utc(2031, 1, 11, 22), None)
    weekly = made(send(**starts, pace="weekly", format="round-robin", players=4))
    assert (len(weekly.plan.round_times), weekly.plan.ends_at) == (2, utc(2031, 1, 24, 22))
    assert made(send(reverse("desk-settings", args=[weekly.slug]), players=4)).plan == weekly.plan


def test_rounds_that_overrun_are_pointed_out_but_allowed(send):
    answers = {"starts": "2031-01-10T19:00", "ends": "21:00", "rounds": 6}
    assert "after it must end" in words_of(send(to=reverse("desk-proposal"), **answers))
    assert made(send(**answers)).plan.rounds == 6


@pytest.mark.parametrize(("players", "rounds", "suggested"), [(6, 5, True), (8, 7, True), (8, 4, False)])
def test_a_round_robin_is_suggested_for_a_small_field(send, desk_of, players, rounds, suggested):
    proposal = words_of(send(to=reverse("desk-proposal"), players=players, rounds=rounds))
    assert ("choose a round robin" in proposal) == suggested
    assert ("a round robin would suit" in desk_of(players, rounds=rounds).read()) == suggested


def test_a_weekly_round_crosses_a_clock_change_at_the_same_hour_and_runs_once(send, olga, browser_of):
    with time_machine.travel(utc(2031, 3, 20, 12), tick=False) as clock:
        t = made(send(starts="2031-03-25T19:30", pace="weekly", rounds=2))
        entries.admit(t.id, new_players(4), by=None)
        assert (t.plan.starts_at, *t.plan.round_times) == (utc(2031, 3, 25, 19, 30), utc(2031, 4, 1, 18, 30))
        start_next(t.id)
        finish_round(t.id)
        assert "Tue 1 Apr 2031, 19:30 BST" in browser_of(olga).get(reverse("desk", args=[t.slug])).text
        for minute, published in ((29, 1), (30, 2), (59, 2)):
            clock.move_to(utc(2031, 4, 1, 18, minute))
            run_sweeps()
            assert len(tournament_of(t.id).rounds) == published
        sheet = browser_of(olga).get(reverse("desk-print", args=[t.slug, "tables"]))
        assert "Tue 1 Apr 2031, 19:30 BST" in sheet.text


@pytest.mark.parametrize(
    "answers", [{"starts": "2031-03-30T01:30"}, {"starts": "2031-03-23T01:30", "pace": "weekly"}]
)
def test_a_time_that_the_clocks_skip_is_refused(send, answers):
    assert "There is no 01:30 on 30 March 2031 in Europe/London" in words_of(send(**answers))
    assert not Tournament.objects.exists()


def test_a_time_that_comes_twice_is_asked_about(send):
    asked = send(starts="2031-10-26T01:30")
    assert "comes twice" in words_of(asked)
    assert 'name="repeated"' in asked.text
    first, second = (made(send(starts="2031-10-26T01:30", repeated=which)) for which in "01")
    assert (first.plan.starts_at, second.plan.starts_at) == (
        utc(2031, 10, 26, 0, 30),
        utc(2031, 10, 26, 1, 30),
    )
    assert made(send(reverse("desk-settings", args=[second.slug]))).plan == second.plan


def test_times_are_the_clubs_whatever_the_organisers_own_zone(send, olga):
    Player.objects.filter(id=olga.player_id).update(time_zone="Asia/Tokyo")
    assert made(send(starts="2031-07-01T19:30")).plan.starts_at == utc(2031, 7, 1, 18, 30)


@pytest.mark.parametrize(
    "answers",
    [
        {"starts": "0001-01-01T00:00"},
        {"starts": "2031-02-30T10:00"},
        {"starts": "soon"},
        {"ends": "22:00", "last_day": "9999-12-31"},
        {"ends": "22:00", "last_day": "2001-01-01", "starts": "2031-01-01T19:00"},
        {"pace": "times", "starts": "2031-01-01T19:00", "round_times": "25:61"},
        {"pace": "weekly"},
        {"pace": "weekly", "starts": "2031-01-01T19:00", "format": "round-robin"},
        {"playoff": 1},
        {"venue": "online", "duplicate_boards": 4, "limit": 4},
        {"named_for": "never"},
        {"rounds": 10**30},
        {"win": "NaN"},
    ],
)
def test_a_bad_answer_makes_nothing_and_loses_nothing(send, answers):
    response = send(title="Kept as typed", **answers)
    assert 'role="alert"' in response.text
    assert 'value="Kept as typed"' in response.text
    assert not Tournament.objects.exists()


def test_once_begun_the_name_changes_and_the_rules_do_not(send, desk_of):
    desk = desk_of(4, terms=Terms("rubicon"), interval=10)
    start_next(desk.id)
    plan = desk.t.plan
    assert made(send(desk.url("desk-settings"), title="Renamed", rule_set="classic", games=3)).plan == plan
    assert str(Tournament.objects.get()) == "Renamed"


def test_a_copy_is_next_weeks_at_the_same_hour_with_the_same_players(send, desk_of):
    with time_machine.travel(utc(2031, 3, 27, 12)):
        desk = desk_of(
            4, starts_at=utc(2031, 3, 25, 19, 30), ends_at=utc(2031, 3, 25, 22), rounds=3, seed="known"
        )
        first, second, third, gone = desk.t.entries
        entries.keep_apart(desk.id, first, second, by=None)
        entries.change_seating(desk.id, third, by=None, table=1, checked_in=True)
        entries.withdraw(desk.id, gone, by=None)
        copy = made(send(f"{NEW}?copy={desk.slug}", same_players=True))
    assert (copy.plan.starts_at, copy.plan.ends_at) == (utc(2031, 4, 1, 18, 30), utc(2031, 4, 1, 21))
    assert (copy.plan.rounds, copy.plan.seed, copy.apart) == (3, None, desk.t.apart)
    assert list(copy.entries) == [first, second, third]
    assert (copy.entries[third].seating.table, copy.entries[third].seating.checked_in) == (1, False)


def test_the_index_and_the_list_lead_to_the_desk(desk_of):
    desk = desk_of(2)
    assert desk.url() in desk.client.get("/admin/").text
    assert "Winter Cup" in desk.client.get("/admin/tournaments/tournament/?q=winter").text
    assert desk.client.get(f"/admin/tournaments/tournament/{desk.id}/change/").url == desk.url()


def test_a_copy_of_nothing_is_not_found(olga, browser_of):
    url = reverse("admin:tournaments_tournament_add")
    assert [browser_of(olga).get(url, {"copy": slug}).status_code for slug in ("a", "a\0b")] == [404, 400]


def test_the_list_offers_only_the_formats_in_use_and_no_festival_beside_a_ladder(olga, browser_of):
    client, url = browser_of(olga), "/admin/tournaments/tournament/"
    new_tournament([], "Monday")
    new_tournament([], "Rungs", format="ladder")

    page = client.get(url).text
    assert ("?format=ladder" in page, "?format=knockout" in page, "together" in page) == (True, False, False)
    assert "Monday" not in client.get(f"{url}?format=ladder").text
    new_tournament([], "Tuesday")
    assert "Hold events together" in client.get(url).text
