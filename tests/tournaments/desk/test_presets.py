"""A new event's presets, and its description, place and fee."""

import pytest
from django.urls import reverse

from accounts.models import Club
from tests.support.background import assert_log_is_sound
from tests.support.desk import filled_in, words_of
from tests.support.tournaments import tournament_of
from tournaments.models import Tournament
from tournaments.services.organising import read_details

NEW = "/admin/tournaments/tournament/add/"
API = "/api/v1/organise/tournaments/"
DETAILS = {"description": "All **welcome**.\nBring a pencil.", "place": "The Crown", "fee": "£3"}


@pytest.fixture
def client(olga, browser_of):
    return browser_of(olga)


def save(client, url=NEW, **answers):
    response = client.post(url, filled_in(client.get(url), **answers))
    assert response.status_code == 302, words_of(response)
    return tournament_of(Tournament.objects.get(slug=response.url.split("/")[-2]).id)


@pytest.mark.parametrize(
    ("preset", "expected"),
    [
        ("club-night", ("swiss", "paper", "manual", False)),
        ("nonsense", ("swiss", "paper", "manual", False)),
        ("drop-in", ("drop-in", "paper", "manual", False)),
        ("ladder", ("ladder", "online", "manual", True)),
        ("cup", ("knockout", "paper", "manual", False)),
        ("online", ("swiss", "online", "interval", True)),
    ],
)
def test_a_preset_needs_no_answer(client, preset, expected):
    plan = save(client, f"{NEW}?preset={preset}").plan
    assert (plan.format, plan.venue, plan.pace, bool(plan.terms.clock)) == expected


def test_another_preset_keeps_what_was_typed(client):
    typed = filled_in(client.get(NEW), place="The Crown", venue="online", games=3, format="round-robin")
    page = client.post(f"{NEW}?preset=drop-in", typed | {"earlier_preset": "club-night"})
    assert not Tournament.objects.exists()
    client.post(f"{NEW}?preset=drop-in", filled_in(page))
    t = tournament_of((row := Tournament.objects.get()).id)
    assert (t.plan.format, t.plan.venue, t.plan.games) == ("drop-in", "online", 3)
    assert (str(row)[:8], read_details(t)["place"]) == ("Drop-in,", "The Crown")


def test_more_choices_are_folded_away_until_one_of_them_is_wrong(client):
    page, opened = client.get(NEW), '<details class="more" open>'
    assert opened not in page.text
    assert opened not in client.post(NEW, filled_in(page, starts="soon")).text
    assert opened in client.post(NEW, filled_in(page, games=0)).text


def test_details_are_kept_copied_changed_and_shown_in_history(client):
    t = save(client, **DETAILS | {"description": DETAILS["description"].replace("\n", "\r\n")})
    assert read_details(t) == read_details(save(client, f"{NEW}?copy={t.slug}")) == DETAILS
    settings = reverse("desk-settings", args=[t.slug])
    assert save(client, settings) == t
    assert read_details(save(client, settings, fee="")) == DETAILS | {"fee": ""}
    assert "The Crown · £3" in words_of(client.get(reverse("tournament-history", args=[t.slug])))
    assert_log_is_sound()


def test_a_description_that_is_too_long_is_refused_and_kept(client):
    refused = client.post(NEW, filled_in(client.get(NEW), description="x" * 5001, place="The Crown"))
    assert "x" * 5001 in refused.text
    assert 'value="The Crown"' in refused.text
    assert not Tournament.objects.exists()


def test_the_api_changes_only_the_details_that_it_is_given(olga, api_of):
    api = api_of(olga)
    api.post(API, {"name": "Cup", **DETAILS})
    answer = api.patch(f"{API}cup/", {"fee": "Free"}).json()
    assert {name: answer[name] for name in DETAILS} == DETAILS | {"fee": "Free"}


def test_a_new_event_has_the_clubs_usual_rules(client, olga, api_of):
    Club.objects.create(rule_set="rubicon")
    assert save(client).plan.terms.rule_set == "rubicon"
    assert api_of(olga).post(API, {"name": "Cup"}).json()["settings"]["terms"]["rule_set"] == "rubicon"


def test_groups_that_cannot_work_are_refused_where_they_are_typed(client):
    form = filled_in(client.get(NEW), format="groups", groups=4, qualify=2, players=6)
    for url in (NEW, reverse("desk-proposal")):
        assert "need at least 8 entrants, not 6" in words_of(client.post(url, form))
    assert not Tournament.objects.exists()


def test_entries_that_are_still_coming_in_stop_only_a_change_of_shape(client, desk_of):
    url = desk_of(3, format="groups").url("desk-settings")
    assert save(client, url, place="The Crown").details.place
    assert "need at least 6" in words_of(client.post(url, filled_in(client.get(url), groups=3)))


def test_teams_play_for_match_points_unless_others_are_chosen(client, olga, api_of):
    assert save(client, team_boards=4).plan.scheme.win == 200
    assert save(client, team_boards=4, win=3).plan.scheme.win == 300
    made = api_of(olga).post(API, {"name": "Cup", "settings": {"team_boards": 2}}).json()
    assert made["settings"]["scheme"]["win"] == 2


def test_a_drop_in_can_pair_by_itself_and_ignores_the_times_of_rounds(client):
    t = save(
        client, f"{NEW}?preset=drop-in", pairing="interval", pace="weekly", ranking="average", ends="23:59"
    )
    assert (t.plan.pace, t.plan.ranking, t.plan.round_length) == ("interval", "average", None)
    assert save(client, reverse("desk-settings", args=[t.slug])) == t


def test_a_ladder_that_becomes_a_swiss_is_an_ordinary_one(client, olga, api_of):
    one, other = (save(client, f"{NEW}?preset=ladder", title=name, ends="23:59") for name in ("One", "Other"))
    assert one.plan.ends_at is None
    assert "Rungs" in words_of(client.get(reverse("desk", args=[one.slug])))
    assert not save(client, reverse("desk-settings", args=[one.slug]), format="swiss").plan.by_arrangement
    api_of(olga).patch(f"{API}other/", {"settings": {"format": "swiss"}})
    assert not tournament_of(other.id).plan.by_arrangement
