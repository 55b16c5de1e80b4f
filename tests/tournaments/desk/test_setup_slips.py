"""Set-up under a double click, a copy, a change of mind and a second desk."""

from datetime import UTC, datetime

import pytest
import time_machine
from django.urls import reverse
from msgspec.structs import replace

from accounts.models import Player
from games.domain.terms import Terms, TimeControl
from tests.support.desk import filled_in, words_of
from tests.support.tournaments import new_players, new_tournament, start_next, tournament_of
from tournaments.models import Tournament
from tournaments.services import entries, organising
from tournaments.standings import TieBreak

NEW = "/admin/tournaments/tournament/add/"
API = "/api/v1/organise/tournaments/"
pytestmark = pytest.mark.usefixtures("london")


def utc(*parts):
    return datetime(*parts, tzinfo=UTC)


@pytest.fixture
def client(olga, browser_of):
    return browser_of(olga)


def save(client, url=NEW, **answers):
    response = client.post(url, filled_in(client.get(url), **answers))
    assert response.status_code == 302, words_of(response)
    return Tournament.objects.get(slug=response.url.split("/")[-2])


def plan_of(row):
    return tournament_of(row.id).plan


def copy_of(**plan):
    return f"{NEW}?copy={tournament_of(new_tournament(4, **plan)).slug}"


def test_create_sent_twice_makes_one_tournament(client):
    form = filled_in(client.get(NEW), csrfmiddlewaretoken="one page")
    assert client.post(NEW, form).url == client.post(NEW, form).url
    assert Tournament.objects.count() == 1
    client.post(NEW, form | {"csrfmiddlewaretoken": "another page"})
    assert Tournament.objects.count() == 2


def test_the_api_makes_one_tournament_for_each_key(olga, api_of):
    answers = [api_of(olga).post(API, {"name": "Cup", "key": key}) for key in ("a", "a", "b")]
    assert [(each.status_code, each.json()["slug"]) for each in answers] == [
        (201, "cup"),
        (201, "cup"),
        (201, "cup-2"),
    ]


@pytest.mark.parametrize("copied_at", [utc(2031, 3, 25, 22, 30), utc(2031, 3, 28, 9), utc(2031, 4, 1, 18)])
def test_a_copy_of_an_evening_with_no_start_has_next_weeks_date_and_name(olga, browser_of, copied_at):
    with time_machine.travel(utc(2031, 3, 25, 19, 20), tick=False) as clock:
        first = save(browser_of(olga), ends="22:00")
        entries.admit(first.id, new_players(4), by=None)
        clock.move_to(utc(2031, 3, 25, 19, 34))
        start_next(first.id)
        clock.move_to(copied_at)
        copy = save(browser_of(olga), f"{NEW}?copy={first.slug}")
    assert (str(first), str(copy)) == ("Club night, 25 March", "Club night, 1 April")
    assert (copy.date, plan_of(copy).ends_at) == (utc(2031, 4, 1, 18, 30), utc(2031, 4, 1, 21))


def test_a_date_in_the_name_and_the_later_rounds_follow_the_start(olga, browser_of):
    with time_machine.travel(utc(2031, 1, 2, 12)):
        client = browser_of(olga)
        form = filled_in(client.get(NEW), starts="2031-01-10T19:00")
        assert "called “Club night, 10 January”" in words_of(client.post(reverse("desk-proposal"), form))
        assert str(save(client, starts="2031-01-10T19:00")) == "Club night, 10 January"
        times = {"starts": "2031-01-10T19:00", "pace": "times", "round_times": "20:00"}
        first = save(client, title="Cup, Friday 10th January 2031", **times)
        copy = save(client, f"{NEW}?copy={first.slug}", starts="2031-02-01T19:00")
    assert str(copy) == "Cup, Saturday 1st February 2031"
    assert plan_of(copy).round_times == (utc(2031, 2, 1, 20),)


def test_a_copy_of_an_event_that_runs_by_itself_is_given_no_start(client):
    assert plan_of(save(client, copy_of(venue="online", pace="interval", limit=8))).starts_at is None


def test_a_copy_names_those_whom_it_cannot_enter(client, olga):
    url = copy_of()
    alias, suspended, *others = Player.objects.filter(user=None)
    Player.objects.filter(id=suspended.id).update(status="suspended")
    Player.objects.filter(id=alias.id).update(merged_into=olga.player)
    copy = save(client, url, same_players=True)
    assert set(tournament_of(copy.id).entries) == {olga.player_id, *(each.id for each in others)}
    assert f"could not be entered: {suspended}." in words_of(client.get(reverse("desk", args=[copy.slug])))


def test_a_copy_with_a_playoff_can_become_a_knockout(client):
    plan = plan_of(save(client, copy_of(playoff=2), format="knockout"))
    assert (plan.format, plan.playoff) == ("knockout", 0)


def test_a_swiss_with_buchholz_can_become_a_round_robin_and_is_told_what_that_drops(client):
    copy = save(client, copy_of(tie_breaks=(TieBreak.BUCHHOLZ, TieBreak.MARGIN)), format="round-robin")
    assert plan_of(copy).tie_breaks == (TieBreak.MARGIN,)
    assert "Buchholz is left out" in client.get(reverse("desk", args=[copy.slug])).text


@pytest.mark.parametrize(
    "answers",
    [
        {"computers": 3},
        {"duplicate_boards": 4, "board_cap": 0},
        {"venue": "online", "format": "knockout", "duplicate_boards": 4},
        {"format": "round-robin", "rounds": 0},
        {"round_times": "soon"},
        {"clock": "minutes", "minutes": ""},
        {"venue": "online", "clock": "days", "minutes": 0},
        {"rule_set": "rubicon", "house_target": 1},
    ],
)
def test_a_question_that_the_page_hides_cannot_refuse_it(client, answers):
    t = tournament_of(save(client, **answers).id)
    assert (t.plan.duplicate, t.plan.round_times, t.entries) == (False, (), {})


def test_a_refused_form_keeps_hidden_answers_and_opens_the_fold_at_fault(client):
    form = filled_in(
        client.get(NEW), computers=3, starts="2031-01-10T19:00", ends="22:00", last_day="2031-01-09"
    )
    page = " ".join(client.post(NEW, form).text.split())
    assert 'name="computers" value="3"' in page
    assert "<details open> <summary>When rounds start" in page
    assert "<details> <summary>Points" in page


def test_values_that_only_the_api_can_set_do_not_stop_a_rename(client):
    odd = {"round_length": 20, "appear_within": 30, "pace": "times", "venue": "online"}
    t = tournament_of(new_tournament(4, terms=Terms(clock=TimeControl(36_000)), **odd))
    start_next(t.id)
    row = save(client, reverse("desk-settings", args=[t.slug]), title="Renamed")
    assert (str(row), plan_of(row)) == ("Renamed", t.plan)


def test_a_patch_of_the_format_sheds_what_it_cannot_use(olga, api_of):
    new_tournament(4, playoff=2, tie_breaks=(TieBreak.BUCHHOLZ, TieBreak.MARGIN))
    for name, playoff in (("round-robin", 2), ("knockout", 0)):
        settings = api_of(olga).patch(f"{API}winter-cup/", {"settings": {"format": name}}).json()["settings"]
        assert (settings["playoff"], settings["tie_breaks"]) == (playoff, ["margin"])


def test_settings_opened_before_another_desks_change_do_not_undo_it(client, olga, ann):
    t = tournament_of(new_tournament(4, rounds=2, check_in=True))
    url = reverse("desk-settings", args=[t.slug])
    form = filled_in(client.get(url), title="Renamed")
    organising.change_plan(t.id, replace(t.plan, rounds=3, check_in=False), by=None)
    organising.name_directors(t.id, [ann.player_id], by=olga)
    entries.admit(t.id, [ann.player], by=None)
    before = tournament_of(t.id)

    refused = client.post(url, form)
    assert tournament_of(t.id) == before
    assert words_of(refused).count("Changed while you had this page open") == 3
    assert client.post(url, filled_in(refused)).status_code == 302
    after = tournament_of(t.id)
    assert (after.plan, after.directors, str(Tournament.objects.get())) == (
        before.plan,
        before.directors,
        "Renamed",
    )


def test_a_change_of_rules_is_not_dropped_in_silence_when_play_has_begun_meanwhile(client):
    t = tournament_of(new_tournament(4))
    url = reverse("desk-settings", args=[t.slug])
    form = filled_in(client.get(url), rule_set="rubicon")
    start_next(t.id)
    refused = client.post(url, form)
    assert "Nothing was saved" in words_of(refused)
    assert "Play has begun" in words_of(refused)
    assert client.post(url, filled_in(refused)).status_code == 302
    assert tournament_of(t.id).plan == t.plan


@pytest.mark.parametrize("field", ["limit", "players"])
def test_a_playoff_for_more_than_will_come_is_refused(client, field):
    response = client.post(NEW, filled_in(client.get(NEW), playoff=8, **{field: 6}))
    assert "A knockout of the top 8 needs at least 8 entrants, not 6." in words_of(response)
