from contextlib import suppress
from datetime import timedelta

import pytest
from django.contrib.staticfiles import finders
from django.utils import timezone
from PIL import Image

from accounts.models import Club, Notice, Player, User
from accounts.personal.download import collect_data
from accounts.registries import erasers
from accounts.talk import remarks
from accounts.talk.silences import set_silence
from games.domain.terms import Terms, TimeControl
from games.models import Challenge, Game
from games.notices.bell import turn_topic
from games.services import challenges, lobby
from piquet_site.core import live, presence, sharing
from piquet_site.core.errors import Conflict
from tests.support.background import at_once
from tests.support.games import new_game, play_on, sit_down, state_of
from tests.support.tournaments import games_of, new_tournament, start_next

QUICK = Terms(clock=TimeControl(600, 5))
TWO_DEALS = Terms("rubicon", {"deals": 2})


def post(client, path, **body):
    return client.post(f"/api/v1/{path}/", body, format="json")


def read_lobby(client):
    return client.get("/api/v1/lobby/").json()


def test_an_open_challenge_is_listed_and_seats_whoever_takes_it(api_of, browser_of, ann, bill, cara):
    offer = post(api_of(ann), "challenges", open=True, note=" Anybody\nfor tea? ").json()
    assert (offer["open"], offer["opponent"], offer["note"]) == (True, None, "Anybody for tea?")
    assert read_lobby(api_of(bill))["challenges"] == [offer]
    # A program that accepts all that is listed for it must not begin taking other people's.
    assert api_of(bill).get("/api/v1/challenges/?status=open").json()["results"] == []

    def answer(user, verb):
        return post(api_of(user), f"challenges/{offer['id']}/{verb}").status_code

    assert [answer(ann, "accept"), answer(bill, "decline"), answer(bill, "withdraw")] == [403, 403, 403]
    assert [answer(bill, "accept"), answer(bill, "accept"), answer(cara, "accept")] == [200, 200, 409]
    assert state_of(Game.objects.get().id).ready == (False, True)
    assert read_lobby(api_of(cara))["challenges"] == []
    late = browser_of(cara).post(f"/play/{offer['id']}/accept/", follow=True)
    assert "Somebody else has taken that challenge." in late.text


def test_a_link_is_on_no_list_and_a_program_may_sit_down_by_itself(api_of, ann, bill):
    offer = post(api_of(ann), "challenges", by_link=True).json()

    assert offer["link"].endswith(f"/play/{offer['id']}/")
    assert read_lobby(api_of(bill))["challenges"] == []
    assert api_of(bill).get("/api/v1/challenges/").json()["results"] == []
    taken = post(api_of(bill), f"challenges/{offer['id']}/accept", sit=False).json()
    assert state_of(taken["game_id"]).ready == (False, False)


@pytest.mark.django_db(transaction=True)
def test_two_people_who_take_one_challenge_make_one_game(ann, bill, cara):
    offer = challenges.offer_game(ann.player, "lobby", QUICK)

    def take(user):
        with suppress(Conflict):
            challenges.accept(offer.id, user.player_id)

    at_once(*(lambda user=user: take(user) for user in (bill, cara, bill, cara)))

    assert Game.objects.get().second == Challenge.objects.get().opponent


def test_a_preset_posts_or_takes_and_acts_once(api_of, ann, bill):
    other = post(api_of(ann), "lobby/play", preset="fast").json()
    posted = post(api_of(ann), "lobby/play", preset="steady").json()
    assert post(api_of(ann), "lobby/play", preset="steady").json() == posted

    first, again = (post(api_of(bill), "lobby/play", preset="steady", key="k").json() for _ in range(2))

    assert (first["id"], first["game_id"], again) == (posted["id"], Game.objects.get().id, first)
    assert Challenge.objects.get(id=other["id"]).status == "withdrawn"
    assert post(api_of(bill), "lobby/play", preset="bullet").status_code == 400


def test_a_quick_game_withdraws_its_players_quick_links(ann, bill):
    links = [challenges.offer_game(user.player, "link", QUICK) for user in (ann, bill)]
    untimed = challenges.offer_game(ann.player, "link", Terms())

    challenges.accept(challenges.challenge(ann.player, bill.player, QUICK).id, bill.player_id)

    assert list(Challenge.objects.open()) == [untimed]
    assert [Challenge.objects.get(id=each.id).status for each in links] == ["withdrawn", "withdrawn"]


def test_a_quick_challenge_is_listed_only_while_its_author_is_there(ann):
    quick, untimed = (challenges.offer_game(ann.player, "lobby", terms) for terms in (QUICK, Terms()))
    Challenge.objects.update(created_at=timezone.now() - timedelta(hours=1))
    assert lobby.read_lobby().challenges == [untimed]

    presence.publish("web", {"any": [ann.player_id]})

    assert set(lobby.read_lobby().challenges) == {quick, untimed}


def test_a_player_can_appear_offline(api_of, browser_of, ann, bill, cara):
    presence.publish("web", {"any": [ann.player_id, bill.player_id]})

    browser_of(ann).post("/play/presence/", {"appears_offline": "true"})

    shown = read_lobby(api_of(cara))
    assert ([each["name"] for each in shown["online"]], shown["online_count"]) == (["Bill"], 1)
    assert post(api_of(ann), "me/presence", appears_offline=False).json() == {"appears_offline": False}
    assert read_lobby(api_of(cara))["online_count"] == 2


def test_a_block_stops_challenges_both_ways_and_a_mute_hides_notes(api_of, browser_of, ann, bill, cara):
    offer = post(api_of(ann), "lobby/play", preset="slow").json()
    set_silence(ann.player_id, bill.player_id, "blocked")
    set_silence(cara.player_id, ann.player_id, "muted")

    assert read_lobby(api_of(bill))["challenges"] == []
    assert post(api_of(bill), f"challenges/{offer['id']}/accept").status_code == 403
    assert post(api_of(bill), "challenges", opponent=ann.player_id).status_code == 403
    assert post(api_of(ann), "challenges", opponent=bill.player_id).status_code == 403
    assert post(api_of(bill), "lobby/play", preset="slow").json()["status"] == "open"

    noted = post(api_of(ann), "challenges", opponent=cara.player_id, note="Coward").json()
    assert api_of(cara).get(f"/api/v1/challenges/{noted['id']}/").json()["note"] == ""
    assert "Coward" not in browser_of(cara).get("/").text
    assert "Coward" in browser_of(ann).get("/").text


def test_a_block_hides_a_challenge_that_came_before_it(api_of, browser_of, ann, bill):
    challenges.challenge(bill.player, ann.player, Terms())
    for level, count in (("blocked", 0), ("", 1)):
        set_silence(ann.player_id, bill.player_id, level)
        assert browser_of(ann).get("/play/").text.count("Bill challenges you") == count
        assert len(api_of(ann).get("/api/v1/challenges/").json()["results"]) == count


def test_the_form_sent_again_after_its_game_has_begun_makes_no_second_one(browser_of, ann):
    browser, form = browser_of(ann), {"rule_set": "classic", "computer": "club", "key": "1"}
    first = browser.post("/play/", form)
    sit_down(Game.objects.get().id)
    assert browser.post("/play/", form).url == first.url
    assert browser.post("/play/", form | {"key": "2"}).url != first.url
    assert Game.objects.count() == 2


def test_a_note_is_limited_downloaded_and_erased(api_of, browser_of, ann, bill):
    assert post(api_of(ann), "challenges", open=True, note="x" * 201).status_code == 400
    assert post(api_of(ann), "challenges", open=True, opponent=bill.player_id).status_code == 400
    for number in range(remarks.MOST_A_MINUTE):
        offer = challenges.challenge(ann.player, bill.player, Terms(), note=f"Note {number}")
    refused = browser_of(ann).post("/play/", {"opponent": "lobby", "rule_set": "classic", "note": "One more"})
    assert "too fast" in refused.text
    assert 'value="One more"' in refused.text

    challenges.accept(offer.id, bill.player_id)
    assert [each["text"] for each in collect_data(ann)["talk"]["messages"]] == [offer.note]
    for erase in erasers.values():
        erase([ann.player_id])
    assert not any(each.note for each in Challenge.objects.all())


def test_tables_with_secret_boards_are_not_offered_to_watch(ann, bill, cara, olga):
    others = [User.objects.create_user(name) for name in ("dora", "emil")]
    cup = new_tournament(
        [ann, bill, cara, olga, *others], venue="online", rounds=2, duplicate=True, terms=TWO_DEALS
    )
    start_next(cup)
    for game_id in games_of(cup):
        sit_down(game_id)
    casual = new_game(ann, bill)

    assert Game.objects.filter(status="playing").count() == 4
    assert [game.id for game in lobby.read_lobby().games] == [casual]


def test_the_lists_are_the_same_for_every_member_and_closed_to_visitors(browser_of, ann, bill):
    challenges.offer_game(ann.player, "lobby", QUICK)
    headers = {sharing.HEADER: sharing.variant()}

    anns, bills, visitors = (
        browser_of(user).get("/play/lobby/", headers=headers) for user in (ann, bill, None)
    )

    assert (anns.text, anns[sharing.HEADER]) == (bills.text, sharing.MEMBERS)
    assert (visitors.status_code, sharing.HEADER in visitors) == (302, False)


def test_a_player_s_own_list_is_redrawn_without_the_rest_of_play(browser_of, ann, bill):
    challenges.challenge(bill.player, ann.player, QUICK)

    own = browser_of(ann).get("/play/own/", headers={"HX-Request": "true"}).text

    assert "Bill challenges you" in own
    assert 'id="agenda"' in own
    assert "new-game" not in own
    assert 'hx-get="/play/own/"' in browser_of(ann).get("/play/").text


def test_the_list_of_opponents_keeps_the_choice_and_shows_names_as_text(browser_of, ann, bill):
    Player.objects.filter(id=bill.player_id).update(name="<b>Bill")

    page = browser_of(ann).get("/play/", {"opponent": bill.player_id}).text

    assert f'<optgroup label="Members"><option value="{bill.player_id}" selected>&lt;b&gt;Bill<' in page
    assert '<option value="" selected>The computer' in browser_of(ann).get("/play/").text


def test_only_a_crowd_refreshes_its_lists_less_often():
    assert [lobby.Lobby([], count, [], []).refresh_seconds for count in (0, 200, 1000)] == [10, 10, 50]


def test_a_move_redraws_no_lobby_and_no_bell(monkeypatch, ann, bill):
    game_id, heard = new_game(ann, bill), []
    monkeypatch.setattr(live, "announce", lambda *topics: heard.extend(topics))

    play_on(game_id, 12)

    assert {topic.partition(":")[0] for topic in heard} == {"game", "player", "turn"}
    assert {turn_topic(game_id, user.player_id) for user in (ann, bill)} <= set(heard)


def test_the_bell_counts_notices_and_a_visit_reads_a_challenge(browser_of, ann, bill, cara):
    game_id = new_game(ann, cara)
    page = challenges.challenge(bill.player, ann.player, Terms()).get_absolute_url()
    client = browser_of(ann)

    state = client.get("/bell/", {"page": page}).json()
    assert (state["unread"], state["isAboutPage"], state["latest"]["url"]) == (1, True, page)
    assert [game["isMyTurn"] for game in state["games"]] == [state_of(game_id).turn == 0]
    assert client.get("/bell/", {"page": f"/games/{game_id}/"}).json()["games"] == []
    assert browser_of(bill).get("/bell/").json()["games"] == []

    assert client.post("/bell/?page=/").json()["unread"] == 1
    assert client.post(f"/bell/?page={page}").json()["unread"] == 0
    assert Notice.objects.get().is_read


def test_even_a_private_club_can_go_on_a_home_screen(browser_of, ann):
    Club.objects.update_or_create(id=1, defaults={"name": "The Capets", "members_only": True})

    manifest = browser_of(None).get("/manifest.webmanifest").json()

    assert (manifest["name"], manifest["display"]) == ("The Capets", "standalone")
    for icon in manifest["icons"]:
        with Image.open(finders.find(icon["src"].removeprefix("/static/"))) as image:
            assert f"{image.width}x{image.height}" == icon["sizes"]
