from datetime import timedelta

import pytest
from django.utils import timezone

from accounts.models import Player, Remark, Silence
from accounts.personal.erasure import erase_account
from accounts.talk import remarks
from accounts.talk.silences import find_blocked, set_silence
from games.domain import hearings
from games.domain.terms import Terms, TimeControl
from games.models import StoredEvent
from games.services import chat, disputes
from games.services.play import resign
from piquet_site.core import live
from tests.support.background import run_sweeps
from tests.support.games import new_game, play_on
from tests.support.notices import told


@pytest.fixture
def game(ann, bill):
    return new_game(ann, bill, Terms(clock=TimeControl(600)))


@pytest.fixture
def say(api_of, game):
    return lambda user, text="", **more: api_of(user).post(
        f"/api/v1/games/{game}/chat/", {"text": text, **more}
    )


@pytest.fixture
def read(api_of, game):
    def lines(user):
        answer = api_of(user).get(f"/api/v1/games/{game}/chat/")
        return [line["text"] for line in answer.json()] if answer.status_code == 200 else answer.status_code

    return lines


def test_the_players_alone_talk_and_the_log_holds_none_of_it(
    game, say, read, ann, bill, cara, olga, browser_of
):
    events = StoredEvent.objects.count()
    assert say(ann, " <b>Hello</b>\n\u202ethere ").status_code == 201
    assert say(bill, phrase="good-luck").json()["phrase"] == "good-luck"
    assert read(ann) == read(bill) == ["<b>Hello</b> there", "Good luck!"]
    assert StoredEvent.objects.count() == events
    assert Remark.objects.last().typed == ""
    assert (
        "&lt;b&gt;Hello" in browser_of(bill).get(f"/games/{game}/chat/", headers={"HX-Request": "true"}).text
    )
    for outsider in (cara, olga):
        assert (read(outsider), say(outsider, "Lead a spade").status_code) == (403, 403)
        assert browser_of(outsider).get(f"/games/{game}/chat/").status_code == 403
        assert 'id="chat"' not in browser_of(outsider).get(f"/games/{game}/").text


def test_a_message_sent_twice_is_said_once(say, read, ann):
    assert say(ann, "Hello", key="a").json() == say(ann, "Hello", key="a").json()
    say(ann, "Hello", key="b")
    assert read(ann) == ["Hello", "Hello"]


def test_bad_messages_are_refused(say, read, ann):
    bad = [{}, {"text": "\u200b"}, {"text": "x" * 201}, {"phrase": "boo"}, {"text": "a", "phrase": "hello"}]
    assert [say(ann, **each).status_code for each in bad] == [400] * len(bad)
    assert read(ann) == []


def test_the_rate_is_limited_and_erasing_does_not_lift_it(game, say, ann, bill):
    for number in range(remarks.MOST_A_MINUTE):
        chat.erase_message(game, ann.player_id, chat.send(game, ann.player_id, str(number)).id)
    assert (say(ann, "More").status_code, say(bill, "Hush").status_code) == (429, 201)
    Remark.objects.update(at=timezone.now() - timedelta(seconds=61))
    assert say(ann, "More").status_code == 201


def test_the_chat_closes_a_day_after_the_game(game, say, ann, monkeypatch):
    resign(game, ann.player_id)
    assert say(ann, phrase="good-game").status_code == 201
    monkeypatch.setattr(chat, "OPEN_AFTER_GAME", timedelta(seconds=-1))
    assert say(ann, "Again?").json()["error"]["code"] == "chat-closed"


def test_a_message_wakes_no_table_and_no_player_who_has_muted_it(game, ann, bill, monkeypatch):
    topics = []
    monkeypatch.setattr(live, "announce", lambda *said: topics.extend(said))
    chat.send(game, ann.player_id, "One")
    assert topics == [chat.name_topic(game, each.player_id) for each in (ann, bill)]
    set_silence(bill.player_id, ann.player_id, "muted")
    topics.clear()
    chat.send(game, ann.player_id, "Two")
    assert topics == [chat.name_topic(game, ann.player_id)]


def test_muting_hides_blocking_stops_and_settings_undo_both(say, read, ann, bill, api_of, browser_of):
    url = f"/api/v1/players/{ann.player_id}/silence/"
    api_of(bill).post(url, {"level": "muted"})
    say(ann, "Boo")
    assert (read(ann), read(bill), find_blocked(ann.player_id)) == (["Boo"], [], set())
    assert (
        api_of(bill).post(url, {"level": "blocked"}).json() == api_of(bill).get("/api/v1/me/silenced/").json()
    )
    assert (say(ann, "Boo").status_code, say(bill, "Boo").status_code) == (409, 409)
    assert find_blocked(ann.player_id) == {bill.player_id}
    assert api_of(ann).post(url, {"level": "muted"}).status_code == 400

    assert "Unblock" in browser_of(bill).get("/account/").text
    page, challenge = ann.player.get_absolute_url(), f"?opponent={ann.player_id}"
    assert challenge not in browser_of(bill).get(page).text
    browser_of(bill).post(f"/players/{ann.player_id}/silence/", {"level": "", "settings": ""})
    assert challenge in browser_of(bill).get(page).text
    assert read(bill) == ["Boo"]


def test_a_block_follows_a_merged_record(ann, bill, cara):
    set_silence(ann.player_id, bill.player_id, "blocked")
    Player.objects.filter(id=bill.player_id).update(merged_into=cara.player)
    assert (find_blocked(ann.player_id), find_blocked(cara.player_id)) == ({cara.player_id}, {ann.player_id})
    set_silence(ann.player_id, cara.player_id, "")
    assert find_blocked(ann.player_id) == set()


def test_a_director_reads_only_in_a_dispute_and_the_players_are_told(
    game, say, read, ann, bill, cara, olga, api_of, browser_of
):
    url, page = f"/api/v1/games/{game}/disputes/1/chat/", f"/games/{game}/disputes/"
    say(ann, "You are slow")
    assert api_of(olga).post(url).status_code == 403
    play_on(game, 2)
    disputes.raise_dispute(game, bill.player_id, "Rudeness")
    assert read(olga) == 403
    assert "You are slow" not in browser_of(olga).get(page).text
    assert [api_of(each).post(url).status_code for each in (cara, bill, olga, olga)] == [403, 403, 200, 200]

    mark = "Olga, a director, read this chat for a dispute."
    say(ann, "Sorry")
    assert (read(olga), read(bill)) == (["You are slow", mark], ["You are slow", mark, "Sorry"])
    assert "You are slow" in browser_of(olga).get(page).text
    assert mark in browser_of(ann).get(page).text
    for player in (ann, bill):
        assert sum("has read the chat" in text for text in told(player)) == 1
    disputes.withdraw_dispute(game, bill.player_id, 1)
    assert read(olga) == 403


def test_an_erased_message_is_kept_for_a_director_until_no_dispute_can_come(
    game, say, read, ann, bill, olga, browser_of, monkeypatch
):
    play_on(game, 2)
    chat.erase_message(game, ann.player_id, say(ann, "You dunce").json()["id"])
    resign(game, ann.player_id)
    run_sweeps()
    disputes.raise_dispute(game, bill.player_id, "Rudeness")
    page = f"/games/{game}/disputes/"
    assert "Read the chat" in browser_of(olga).get(page).text
    chat.open_to_director(game, olga, 1)
    with monkeypatch.context() as later:
        later.setattr(hearings, "WINDOW", timedelta(seconds=-1))
        run_sweeps()
    assert read(olga)[0] == "Erased by its author: You dunce"
    assert "You dunce" in browser_of(olga).get(page).text
    assert read(ann)[0] == read(bill)[0] == "This message was erased."
    for url in (page, f"/games/{game}/chat/"):
        assert "dunce" not in browser_of(bill).get(url, headers={"HX-Request": "true"}).text

    say(bill, "Let it go")
    disputes.withdraw_dispute(game, bill.player_id, 1)
    monkeypatch.setattr(hearings, "WINDOW", timedelta(seconds=-1))
    run_sweeps()
    assert set(Remark.objects.values_list("typed", flat=True)) == {"", "Let it go"}


def test_messages_are_downloaded_and_erased(game, say, read, ann, bill, api_of, browser_of):
    slip = say(ann, "A slip").json()["id"]
    say(ann, "My secret"), say(bill, "His words")
    url = f"/api/v1/games/{game}/chat/{slip}/"
    assert [api_of(each).delete(url).status_code for each in (bill, ann, ann)] == [404, 204, 204]
    set_silence(ann.player_id, bill.player_id, "muted")
    talk = browser_of(ann).get("/account/download/").json()["talk"]
    assert [each["text"] for each in talk["messages"]] == ["A slip", "My secret"]
    assert talk["silenced"] == [{"player": "Bill", "level": "muted"}]
    erase_account(ann)
    assert read(bill) == ["This message was erased."] * 2 + ["His words"]
    assert ({each.typed for each in Remark.objects.all()}, Silence.objects.count()) == ({"", "His words"}, 0)


def test_an_absent_opponent_hears_once_of_messages_in_a_slow_game(ann, bill):
    game = new_game(ann, bill)
    chat.send(game, ann.player_id, "One"), chat.send(game, ann.player_id, "Two")
    assert told(bill).count("Ann has written to you at the table.") == 1
