"""A player's own language, and that whatever is written to somebody is in theirs."""

import pytest
from django.conf import settings
from django.test import Client
from django.urls import reverse
from django.utils import translation

from accounts import registries
from accounts.links.everybody import invite_everybody
from accounts.models import Club, Player
from accounts.notices.account import Reinstated, Renamed
from accounts.notices.messages import word_messages
from accounts.notices.services import notify_of_account
from accounts.personal.calendar import renew_calendar_key
from accounts.personal.erasure import erase_account
from accounts.players.services import computer_players
from tests.support.background import run_sweeps


def browsing(language):
    return {"Accept": "text/html", "Accept-Language": language}


def mailed(smtp):
    run_sweeps()
    return {mail["To"].partition("@")[0]: mail for mail in smtp.received}


def test_settings_take_a_language_and_give_it_back_to_the_browser(ann, browser_of):
    client = browser_of(ann)
    client.cookies[settings.LANGUAGE_COOKIE_NAME] = "fr"
    assert '<option value="fr" selected>' in client.get(reverse("settings")).text
    for chosen, said in (("", "Saved."), ("fr", "Enregistré."), ("", "Saved.")):
        page = client.post(reverse("settings"), {"name": "Ann", "language": chosen}, follow=True)
        assert said in page.text
        assert page["Content-Language"] == (chosen or "en-gb")
        assert Player.objects.get().language == chosen


def test_the_api_takes_a_language_which_only_its_owner_sees(ann, api_of):
    api = api_of(ann)
    assert api.patch("/api/v1/me/", {"language": "fr"}).json()["language"] == "fr"
    refused = api.patch("/api/v1/me/", {"language": "xx"})
    assert (refused.status_code, refused["Content-Language"]) == (400, "fr")
    assert "language" not in api.get(f"/api/v1/players/{ann.player_id}/").json()
    assert api.patch("/api/v1/me/", {"language": ""}).json()["language"] == ""
    assert api_of(None).patch("/api/v1/me/", {"language": "fr"}).status_code == 401


@pytest.mark.parametrize("senders", ["en-gb", "fr"])
def test_a_notice_is_mailed_in_the_language_chosen_or_last_browsed_or_the_clubs(
    smtp, ann, bill, cara, browser_of, senders
):
    Club.objects.create(language="fr")
    Player.objects.filter(user=ann).update(language="fr")
    for user, language in ((ann, "en"), (bill, "fr"), (bill, "en-US")):
        browser_of(user).get(reverse("notices"), headers=browsing(language))
    browser_of(bill).get(reverse("notices"), headers={"Accept": "*/*", "Accept-Language": "fr"})
    with translation.override(senders):
        for user in (ann, bill, cara):
            notify_of_account(user.player, Reinstated())
        mails = mailed(smtp)
    french = "Votre suspension est levée."
    subjects = {name: mail["Subject"] for name, mail in mails.items()}
    assert subjects == {"ann": french, "bill": "Your suspension has been lifted.", "cara": french}
    assert "Pour ne plus recevoir" in mails["ann"].get_content()


def test_an_invitation_is_in_the_clubs_language_whoever_sends_it(smtp, olga, browser_of):
    Club.objects.create(language="fr")
    Player.objects.create(name="Dora", email="dora@example.org")
    invite_everybody(olga, by_mail=True)
    assert mailed(smtp)["dora"].get_content().startswith("Bonjour Dora,")
    ticked = {"players": [Player.objects.get(name="Dora").id]}
    slips = browser_of(olga).post(reverse("admin:invite-everybody"), ticked, headers=browsing("en")).text
    assert "These links are shown only now." in slips
    assert "scannez ce code" in slips


def test_a_reset_is_in_the_language_of_the_login_not_of_who_asks(smtp, ann):
    Player.objects.update(language="fr")
    Client(headers=browsing("en")).post(reverse("account_reset_password"), {"email": ann.email})
    assert "votre identifiant est ann" in mailed(smtp)["ann"].get_content()


def test_a_newcomer_is_written_to_in_the_language_of_their_sign_up(db):
    Club.objects.create(joining="approval")
    details = {"name": "Dora", "username": "dora", "password1": "a test password"}
    Client(headers=browsing("fr")).post(reverse("account_signup"), details)
    assert Player.objects.get().browsed_language == "fr"


def test_a_calendar_is_in_its_players_language_whatever_fetches_it(ann, client, monkeypatch):
    def entries(player_ids):
        yield registries.CalendarEntry("1", translation.gettext("Your pairing"), ann.player.joined_at)

    monkeypatch.setitem(registries.calendars, "test", entries)
    Player.objects.update(browsed_language="fr")
    renew_calendar_key(ann)
    feed = client.get(reverse("calendar", args=[ann.calendar_key]), headers={"Accept-Language": "en"})
    assert "SUMMARY:Votre appariement" in feed.text


def test_the_language_is_in_the_download_and_names_that_all_read_are_in_the_clubs(ann, browser_of):
    Club.objects.create(language="fr")
    Player.objects.update(language="en-gb", browsed_language="fr")
    (record,) = browser_of(ann).get(reverse("download-data")).json()["records"]
    assert (record["language"], record["browsed_language"]) == ("en-gb", "fr")
    erase_account(ann)
    erased = Player.objects.values_list("name", "language", "browsed_language").get()
    assert erased == (f"Ancien joueur {ann.player_id[:4]}", "", "")
    computer_players("club")
    assert Player.objects.values_list("name", flat=True).get(bot="club") == "Ordinateur club 1"


def test_a_computer_player_is_named_in_the_readers_language_unless_it_was_renamed(ann, browser_of):
    first, second = computer_players("club", 2)
    Player.objects.filter(id=second.id).update(name="Deep Pique 2")
    Player.objects.filter(id=ann.player_id).update(name="Club computer 3")
    page = browser_of(ann).get(first.get_absolute_url(), headers=browsing("fr")).text
    assert "Ordinateur club 1" in page
    assert "Club computer 1" not in page
    with translation.override("fr"):
        names = {player.name for player in Player.objects.all()}
        assert (
            word_messages([(Renamed.stored_as, {"organiser": first.id})])[0].count("Ordinateur club 1") == 1
        )
    assert names == {"Ordinateur club 1", "Deep Pique 2", "Club computer 3"}
