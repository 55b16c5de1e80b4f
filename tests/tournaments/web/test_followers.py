"""What a hall's phones share, and what they never do."""

import re
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest
from django.contrib.sessions.models import Session
from django.test.signals import template_rendered

from accounts.announcements.models import Announcement
from accounts.models import Club, Player, User
from piquet_site.core import live
from piquet_site.server import shared
from tests.support.tournaments import new_players, new_tournament, start_next
from tournaments.services import entries, results

pytestmark = pytest.mark.django_db

CUP = "/tournaments/winter-cup/"
SHARED = {"X-Shared": "en-gb UTC", "HX-Request": "true"}


@pytest.fixture
def drawn():
    names = []

    def note(template, **details):
        names.append(template.name)

    template_rendered.connect(note)
    yield names
    template_rendered.disconnect(note)


def test_what_is_shared_is_the_same_for_everybody_and_drawn_once_for_each_change(
    browser_of, ann, olga, drawn
):
    key = new_tournament([ann, *new_players(5)])
    start_next(key)
    readers = [browser_of(user) for user in (ann, olga, None)]
    for changes in (1, 2):
        assert "Your match" in readers[0].get(CUP).text
        (text,) = {reader.get(CUP, headers=SHARED).text for reader in readers}
        assert not re.search("Your match|Desk|csrf|mine", text)
        assert drawn.count("tournaments/tabs/standings.html") == changes
        results.enter_result(key, 1, changes, (104, 61), by=None)


def test_a_drawing_follows_what_is_not_in_the_log(client, olga):
    key = new_tournament(120)
    assert 'href="?page=2"' in client.get(f"{CUP}?secret=1", headers=SHARED).text
    assert "P101" in client.get(f"{CUP}?page=2", headers=SHARED).text
    Player.objects.filter(name="P1").update(name="Renamed")
    Announcement.objects.create(audience=f"tournament:{key}", author=olga.player, text="Tea is **served**")
    for path in (CUP, f"{CUP}screen/"):
        text = client.get(path, headers=SHARED).text
        assert "Renamed" in text
        assert "<strong>served</strong>" in text


def test_a_strip_hears_only_of_what_changes_it(ann, monkeypatch):
    key, heard = new_tournament(5), []
    monkeypatch.setattr(live, "announce", lambda *topics: heard.extend(topics))
    entries.enter(key, by=ann)
    assert ann.player.topic in heard
    assert f"phase:{key}" not in heard
    match = start_next(key).matches[1]
    assert f"phase:{key}" in heard
    heard.clear()
    results.enter_result(key, 1, 1, (104, 61), by=None)
    assert {each for each in heard if each.startswith(("player:", "phase:"))} == {
        live.player_topic(player) for player in match.players
    }


def test_the_server_answers_followers_together_but_only_those_who_may_read(
    site, browser_of, ann, bill, olga, drawn, monkeypatch
):
    monkeypatch.setattr(shared, "GATHER_SECONDS", 0.5)
    start_next(new_tournament([ann, bill]))
    Player.objects.filter(id=olga.player_id).update(time_zone="Asia/Tokyo")
    gone = browser_of(bill)
    cookies = [
        gone.cookies["piquet"].value,
        "guess",
        *(browser_of(u).cookies["piquet"].value for u in (olga, ann, bill)),
    ]
    gone.logout()

    def fetch_together(path):
        with httpx.Client(trust_env=False, timeout=30) as http, ThreadPoolExecutor(len(cookies)) as pool:
            asked = [SHARED | {"Cookie": f"piquet={cookie}"} for cookie in cookies]
            return list(pool.map(lambda headers: http.get(site + path, headers=headers), asked))

    assert all("Bill" in answer.text for answer in fetch_together(CUP))
    # One more if the reader in Tokyo came first, since her drawing is not the others'.
    assert drawn.count("tournaments/shared.html") <= 2
    strips = [
        re.findall(r"you play <strong>(\w+)", answer.text) for answer in fetch_together(f"{CUP}you/?strip")
    ]
    assert strips == [[], [], [], ["Bill"], ["Ann"]]

    Club.objects.update_or_create(id=1, defaults={"members_only": True})
    assert ["Bill" in answer.text for answer in fetch_together(CUP)] == [False, False, True, True, True]
    cookies.reverse()
    assert ["Bill" in answer.text for answer in fetch_together(CUP)] == [True, True, True, False, False]
    Session.objects.filter(session_key=cookies[1]).delete()
    User.objects.filter(id=olga.id).update(is_active=False)
    assert ["Bill" in answer.text for answer in fetch_together(CUP)] == [True, False, False, False, False]


def test_a_stream_names_the_topics_that_changed_when_asked_to(site):
    address = f"{site}/live/?named=1&topic=tournament:1&topic=player:1"
    with httpx.stream("GET", address, trust_env=False, timeout=30) as stream:
        messages = (line for line in stream.iter_lines() if line.startswith("data"))
        assert next(messages) == "data: changed"
        live.announce("tournament:1")
        assert next(messages) == "data: changed tournament:1"
