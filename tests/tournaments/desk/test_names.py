"""Adding players at the desk loses and invents nobody, and a mistake can be mended there."""

import pytest

from accounts.models import Player
from tests.support.background import assert_log_is_sound
from tests.support.desk import DeskClient
from tests.support.games import new_game
from tests.support.tournaments import finish_round, start_next
from tournaments.models import Tournament
from tournaments.services import entries, organising

API = "/api/v1/organise/tournaments/winter-cup/"


def entered(desk):
    return [Player.objects.get(id=each).name for each in desk.t.entries]


def guests():
    return sorted(Player.objects.listed().filter(user=None).values_list("name", flat=True))


def id_of(name):
    return Player.objects.get(name=name).id


@pytest.fixture
def directed(desk_of, olga, ann, browser_of):
    """Ann, who is no organiser, at the desk."""
    desk = desk_of(0)
    organising.name_directors(desk.id, [ann.player_id], by=olga)
    return DeskClient(browser_of(ann), desk.id)


def test_every_name_of_a_paste_is_entered_and_its_title_is_named(desk_of, olga, api_of):
    desk = desk_of(0)
    names = "Club night, 12 March\nAnn Lee, Bob Ray, Cat Day\nDan Fox, Eve Oak, Fay Elm"
    answer = api_of(olga).post(f"{API}admit/", {"names": names}).json()
    assert entered(desk) == guests() == ["Ann Lee", "Bob Ray", "Cat Day", "Dan Fox", "Eve Oak", "Fay Elm"]
    assert "“Club night, 12 March” was left out" in answer["message"]


def test_a_list_in_doubt_enters_nobody_until_its_preview_is_sent_back(desk_of, olga, api_of):
    desk, names = desk_of(0), "Hatfield Open\nSmit, Yan, yan@example.org\nvan Dijk, Piet"
    refusal = api_of(olga).post(f"{API}admit/", {"names": names}).json()
    assert (refusal["error"]["code"], len(refusal["doubts"]), guests()) == ("doubtful-names", 3, [])
    assert refusal["exact"] == "Yan Smit <yan@example.org>\nPiet van Dijk"
    assert "Piet van Dijk Enter these players" in desk.refused("admit", names=names)
    # A correction that is refused comes back as it was typed.
    assert "Jo Jo Enter these players" in desk.refused("admit", names=names, exact="Jo\nJo")
    desk.do("admit", names=names, exact=refusal["exact"] + "\nTom Night")
    assert entered(desk) == ["Yan Smit", "Piet van Dijk", "Tom Night"]
    assert Player.objects.get(name="Yan Smit").email == "yan@example.org"


@pytest.mark.parametrize("name", ["Ann Lee, Bob Ray", "Ann and Bob", "Ann Lee Bob Ray Cat Day", "\uffff"])
def test_the_box_for_one_name_takes_no_list(desk_of, name):
    desk_of(0).refused("admit", name=name)
    assert guests() == []


def test_players_added_to_a_check_in_event_after_round_1_are_in_or_named(desk_of, olga, api_of):
    desk = desk_of(0, check_in=True)
    assert "Not paired until they check in: Al, Bo." in desk.do("admit", names="Al\nBo")
    desk.do("check-in", players=list(desk.t.entries))
    start_next(desk.id)
    finish_round(desk.id)
    assert 'name="checked_in" value="true" checked' in desk.get("desk-add-players").text
    api_of(olga).post(f"{API}admit/", {"names": "Cy\nDi"})
    assert "Not paired until they check in: Ed." in desk.do("admit", names="Ed", checked_in="false")
    preview = desk.client.post(desk.url("desk-import"), {"pasted": "Flo\nGus"}).context
    desk.client.post(desk.url("desk-import"), {"upload": preview["upload"], "confirm": preview["seen"]})
    desk.do("draft-round", round=2)
    assert set(desk.t.draft.sheet.players) == set(map(id_of, ["Al", "Bo", "Cy", "Di", "Flo", "Gus"]))


def test_a_director_renames_a_guest_but_not_a_member_or_an_outsider(directed, bill):
    directed.do("admit", names="Yan Smti\nBill")
    yan, outsider = id_of("Yan Smti"), Player.objects.create(name="Outsider")
    for _ in range(2):
        assert (
            directed.do("rename-player", player=yan, name=" Yan  Smit", was="Yan Smti")
            == "The name is now Yan Smit."
        )
    assert "meanwhile been renamed" in directed.refused(
        "rename-player", player=yan, name="Jan", was="Yan Smti"
    )
    assert "already has bill" in directed.refused("rename-player", player=yan, name="bill")
    for other in (bill.player_id, outsider.id):
        directed.refused("rename-player", player=other, name="Mallory")
    assert entered(directed) == ["Yan Smit", "Bill"]
    offered = ['name="was"' in directed.get("desk-player", each).text for each in (yan, bill.player_id)]
    assert offered == [True, False]


def test_removing_a_mistaken_name_takes_it_out_of_the_club_too(directed):
    directed.do("admit", names="Hatfield Irregulars\nAl Lee")
    mistake = id_of("Hatfield Irregulars")
    assert 'name="from_club" value="true" checked' in directed.get("desk-player", mistake).text
    assert "and from the club's list" in directed.do("remove-player", player=mistake)
    directed.do("remove-player", player=mistake)
    assert entered(directed) == guests() == ["Al Lee"]
    assert_log_is_sound()


def test_an_older_record_leaves_the_club_only_when_an_organiser_says_so(olga, browser_of, request):
    old = Player.objects.create(name="Old Hand")
    directed = request.getfixturevalue("directed")
    directed.do("admit", players=old.id)
    assert "from the club's list" not in directed.read("desk-player", old.id)
    directed.refused("remove-player", player=old.id, from_club="true")
    desk = DeskClient(browser_of(olga), directed.id)
    for each in (directed, desk):
        each.do("admit", players=old.id)
        each.do("remove-player", player=old.id)
        assert (entered(desk), guests()) == ([], ["Old Hand"])
    desk.do("admit", players=old.id)
    desk.do("remove-player", player=old.id, from_club="true")
    assert guests() == []


def test_a_record_that_anything_rests_on_stays_in_the_club(desk_of, ann):
    desk = desk_of(0)
    desk.do("admit", names="Played Once\nEntered Twice\nAnn")
    new_game(ann, Player.objects.get(name="Played Once"), paper=True, totals=(100, 0))
    entries.admit(desk_of(0).id, [Player.objects.get(name="Entered Twice")], by=None)
    for player in list(desk.t.entries):
        assert "cannot be taken out" in desk.refused("remove-player", player=player, from_club="true")
        desk.do("remove-player", player=player)
    assert (entered(desk), guests()) == ([], ["Entered Twice", "Played Once"])


def test_a_player_in_a_published_round_is_not_removed(desk_of):
    desk = desk_of(0)
    desk.do("admit", names="Al\nBo\nCy")
    start_next(desk.id)
    for player in desk.t.entries:
        assert "Withdraw them instead" in desk.refused("remove-player", player=player)
        assert "Remove from" not in desk.read("desk-player", player)
    assert guests() == ["Al", "Bo", "Cy"]


def test_the_api_names_what_it_shows_and_removes_an_unplayed_event(directed, olga, ann, api_of):
    directed.do("admit", names="Al\nBo")
    api = api_of(olga)
    draft = api.post(f"{API}draft-round/", {"round": 1}).json()
    assert (draft["tie"], draft["round"]["matches"][0]["seen"]) == (None, "")
    published = api.post(f"{API}publish-round/", {"round": 1, "seen": draft["round"]["seen"]}).json()
    forfeit = {"round": 1, "table": 1, "winner": 0, "seen": published["round"]["matches"][0]["seen"]}
    assert api.post(f"{API}forfeit/", forfeit).status_code == 200
    assert api.post(f"{API}forfeit/", forfeit).json()["error"]["code"] == "changed"
    assert [api_of(user).post(f"{API}remove/").status_code for user in (ann, olga)] == [403, 204]
    assert (api.get(API).status_code, Tournament.objects.exists()) == (404, False)


def test_only_the_new_names_of_a_list_become_visitors(desk_of, ann):
    said = desk_of(0).do("admit", names=f"{ann.player}\nVera Guest", visitors="true")
    assert "New visitors: Vera Guest." in said
    assert [str(each) for each in Player.objects.filter(is_visitor=True)] == ["Vera Guest"]
