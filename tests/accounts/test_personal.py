import zoneinfo
from datetime import UTC, datetime, timedelta

import pytest
import time_machine
from django.apps import apps
from django.urls import reverse
from django.utils import timezone
from icalendar import Calendar

from accounts import registries
from accounts.codes.services import codes_of
from accounts.membership.services import merge, suspend
from accounts.models import Club, Mail, Notice, Player, User
from accounts.notices.account import Approved, LinkMade
from accounts.notices.messages import message
from accounts.notices.services import notify
from accounts.personal.erasure import erase_account
from accounts.players.editing import change_player
from games.domain.terms import Terms, TimeControl
from games.models import Challenge
from games.notices.turns import TURN_GRACE
from games.services.challenges import accept, challenge
from games.services.play import enter_result
from piquet_site.core.errors import Conflict
from tests.support.background import assert_log_is_sound, run_sweeps
from tests.support.games import new_game, play_on, state_of
from tests.support.notices import Said

PASSWORD = "a test password"


@message("test.ruled", kind="ruling")
class Ruled(Said, frozen=True):
    pass


def confirmed(client):
    client.post(reverse("account_reauthenticate"), {"password": PASSWORD})
    return client


def test_a_player_sees_times_in_their_own_zone(ann, browser_of):
    Club.objects.create(time_zone="Europe/London")
    notify({ann.player_id: Said("Soon.")}, key="a", url="")
    Notice.objects.update(created_at=datetime(2026, 7, 1, 18, 30, tzinfo=UTC))
    client = browser_of(ann)
    assert "19:30 BST" in client.get(reverse("notices")).text
    client.post(reverse("settings"), {"name": "Ann", "time_zone": "America/New_York"})
    assert "14:30 EDT" in client.get(reverse("notices")).text


def test_a_player_chooses_which_notices_are_mailed(smtp, ann, browser_of):
    browser_of(ann).post(reverse("settings"), {"name": "Ann", "mail": ["ruling"]})
    for said in (Said("Table 3."), Ruled("It stands."), Approved()):
        notify({ann.player_id: said}, key=said.kind, url="")
    assert sorted(Mail.objects.values_list("notice__kind", flat=True)) == ["account", "ruling"]
    assert "3 new notices" in browser_of(ann).get("/").text


def test_changing_an_address_takes_the_password_and_retires_the_old_one(smtp, client, bill, browser_of):
    details = {"name": "Una", "username": "una", "email": "old@example.org", "password1": PASSWORD}
    client.post(reverse("account_signup"), details)
    url, una = reverse("change-address"), browser_of(User.objects.get(username="una"))
    assert una.post(url, {"email": "new@example.org"}).url.startswith(reverse("account_reauthenticate"))
    assert "Another login" in confirmed(una).post(url, {"email": "BILL@example.org"}).text
    una.post(url, {"email": "New@example.org"})
    for address in ("old@example.org", "new@example.org"):
        browser_of(None).post(reverse("account_reset_password"), {"email": address})
    assert Mail.objects.get().to == Player.objects.get(name="Una").email == "new@example.org"


def test_a_slow_game_tells_only_a_player_who_is_not_already_there(smtp, ann, bill):
    game_id = new_game(ann, bill, Terms(clock=TimeControl(86400, per_move=True)))
    game = play_on(game_id, 6)
    run_sweeps()
    assert smtp.received == []
    waiting, other = (ann, bill)[game.turn], (bill, ann)[game.turn]
    with time_machine.travel(timezone.now() + TURN_GRACE):
        run_sweeps()
    assert [(mail["To"], mail["Subject"]) for mail in smtp.received] == [
        (waiting.email, f"It is your turn against {other.player}.")
    ]
    new_game(ann, bill, Terms(clock=TimeControl(600)))
    assert Notice.objects.get(kind="your-turn").player == waiting.player


def test_the_calendar_feed_is_private_and_can_be_replaced(client, ann, browser_of, monkeypatch):
    start = datetime(2026, 3, 31, 19, 30, tzinfo=zoneinfo.ZoneInfo("Europe/London"))
    entry = registries.CalendarEntry(
        "1", "Round 1; tea,\ncake", start, start + timedelta(hours=1), "/players/"
    )
    monkeypatch.setattr(registries, "calendars", {"test": lambda ids: [entry] * (ids == [ann.player_id])})
    Club.objects.create(members_only=True)

    def renew():
        return browser_of(ann).post(reverse("new-calendar"), follow=True).context["calendar_url"]

    old, new = renew(), renew()
    assert client.get(old).status_code == 404
    (event,) = Calendar.from_ical(client.get(new).content).walk("VEVENT")
    assert (event["summary"], event["url"]) == ("Round 1; tea, cake", "http://testserver/players/")
    assert event["dtstart"].dt == datetime(2026, 3, 31, 18, 30, tzinfo=UTC)


def test_an_empty_calendar_feed_still_has_a_component(client, ann, browser_of):
    url = browser_of(ann).post(reverse("new-calendar"), follow=True).context["calendar_url"]
    assert [each.name for each in Calendar.from_ical(client.get(url).content).subcomponents] == ["VTIMEZONE"]


def test_the_download_holds_a_players_own_data_and_no_secrets(ann, bill, olga, browser_of):
    old = Player.objects.create(name="Annie")
    game_id = new_game(old, bill, paper=True, rated=True, totals=(100, 3))
    merge(olga, old, ann.player)
    run_sweeps()
    response = browser_of(ann).get(reverse("download-data"))
    data = response.json()
    assert {record["name"] for record in data["records"]} == {"Ann", "Annie"}
    assert (
        [game["id"] for game in data["games"]]
        == [line["game_id"] for line in data["rating_changes"]]
        == [game_id]
    )
    assert ann.password not in response.text
    assert bill.email not in response.text


def test_erasure_leaves_no_trace_of_the_person_and_the_log_still_verifies(smtp, bill, olga, browser_of):
    user = User.objects.create_user("zuleika", PASSWORD, name="Zuleika D", email="zuleika@example.org")
    old = Player.objects.create(name="Zuleika Dobson", email="zuleika@example.com")
    merge(olga, old, user.player)
    for record in (old, user.player):
        change_player(
            olga, record, tags=["zuleika"], phone="zuleika 1", notes="Zuleika", columns={"Zuleika": "x"}
        )
    codes_of([old, user.player])
    finished, running = new_game(user, bill, paper=True, rated=True, totals=(100, 3)), new_game(user, bill)
    enter_result(finished, (100, 30), actor=user.player_id, reason="Zuleika misread it.")
    notify(dict.fromkeys([bill.player_id, user.player_id], LinkMade(user.player_id)), key="1", url="")
    browser_of(olga).post(
        reverse("admin:player-action", args=[user.player_id, "role"]), {"role": "organiser"}
    )
    run_sweeps()

    client = browser_of(user)
    assert client.post(reverse("erase-account")).url.startswith(reverse("account_reauthenticate"))
    assert confirmed(client).post(reverse("erase-account")).url == "/"

    tables = [model for model in apps.get_models() if model._meta.app_label != "knox"]
    assert [model for model in tables if "zuleika" in str(list(model._base_manager.values())).lower()] == []
    assert state_of(running).outcome.winner == 1
    assert bill.player.ratings.get().games == 1
    assert_log_is_sound()


def test_nobody_gets_a_game_against_a_challenger_who_has_gone(olga, ann, bill, cara):
    erased, suspended = (challenge(each.player, cara.player, Terms()) for each in (ann, bill))
    erase_account(ann)
    suspend(olga, bill.player)
    assert list(Challenge.objects.open()) == [suspended]
    for offer in (erased, suspended):
        with pytest.raises(Conflict):
            accept(offer.id, cara.player_id)


def test_the_only_owner_cannot_leave(olga):
    with pytest.raises(Conflict, match="only owner"):
        erase_account(olga)
