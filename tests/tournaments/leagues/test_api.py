from games.models import StoredEvent
from tests.support.background import run_sweeps
from tests.support.tournaments import new_tournament, play_rounds

LEAGUES = "/api/v1/leagues/"
TOWN = f"{LEAGUES}town-league/"
TIME = "2027-01-06T19:00:00Z"


def test_a_season_is_run_through_the_api(olga, ann, bill, api_of):
    organiser, first, second = api_of(olga), api_of(ann), api_of(bill)
    assert organiser.post(LEAGUES, {"name": "Town League", "settings": {"window_days": 7}}).status_code == 201
    first.post(f"{TOWN}join/")
    joined = organiser.post(f"{TOWN}join/", {"player": bill.player_id}).json()
    assert [member["name"] for member in joined["members"]] == ["Ann", "Bill"]
    preview = organiser.get(f"{TOWN}next-season/").json()
    organiser.post(f"{TOWN}seasons/", {"number": 1, "first_day": "2027-01-04", "mark": preview["mark"]})
    run_sweeps()

    (fixture,) = first.get(f"{TOWN}fixtures/", {"player": ann.player_id}).json()["results"]
    assert fixture["closes_at"] == "2027-01-10T23:59:00Z"
    url = f"{TOWN}fixtures/{fixture['id']}/"
    first.post(f"{url}offer/", {"times": ["2027-01-06T14:00:00-05:00"]})
    assert {"times": [TIME], "paper": False, "slow": False} in second.get(url).json()["offers"]
    assert api_of(None).get(url).json()["offers"] == [None, None]
    agreed = second.post(f"{url}accept/", {"time": TIME}).json()
    assert (agreed["stage"], agreed["way"], agreed["starts_at"]) == ("agreed", "live", TIME)
    assert first.post(f"{url}back-out/").json()["stage"] == "unarranged"
    later = {"until": "2027-02-01T00:00:00Z", "reason": "Snow"}
    assert organiser.post(f"{url}extend/", later).json()["closes_at"] == later["until"]
    assert len(first.post(f"{url}paper/").json()["games"]) == 1

    assert organiser.post(f"{TOWN}seasons/1/close/").json()["error"]["code"] == "season-unfinished"
    first.post(f"{TOWN}leave/", {"at_once": True})
    forfeited = first.get(url).json()
    assert (forfeited["status"], forfeited["winner"], forfeited["score"]) == (
        "forfeited",
        bill.player_id,
        None,
    )
    closed = organiser.post(f"{TOWN}seasons/1/close/").json()
    assert closed["closed_at"]
    assert closed["divisions"][0]["places"][0]["player"]["name"] == "Bill"

    changed = organiser.patch(
        TOWN, {"name": "Nights", "settings": {"kind": "nights", "method": "best"}}
    ).json()
    assert changed["name"] == "Nights"
    assert changed["settings"] == joined["settings"] | {"kind": "nights", "method": "best"}
    assert organiser.patch(TOWN, {"settings": changed["settings"]}).json() == changed
    organiser.post(f"{TOWN}seasons/", {"number": 2, "first_day": "2027-01-04"})
    play_rounds(new_tournament([ann, bill], format="round-robin"))
    series = organiser.post(f"{TOWN}nights/", {"tournament": "winter-cup"}).json()["series"]
    assert (series["nights"], [place["value"] for place in series["places"]]) == (["winter-cup"], [1, 0])


def test_a_player_cannot_organise_and_bad_input_changes_nothing(pair, olga, ann, bill, api_of):
    fixture, events = f"{TOWN}fixtures/{pair.fixture.id}/", StoredEvent.objects.count()
    for url, body in [
        (LEAGUES, {"name": "Mine", "settings": {}}),
        (f"{TOWN}leave/", {"player": bill.player_id}),
        (f"{TOWN}seasons/", {"number": 2, "first_day": "2027-01-04"}),
        (f"{TOWN}seasons/1/close/", {}),
        (f"{fixture}extend/", {"until": "2027-02-01T00:00:00Z", "reason": "Snow"}),
    ]:
        assert api_of(ann).post(url, body).status_code == 403, url
    assert api_of(ann).get(f"{TOWN}next-season/").status_code == 403
    for url, body in [
        (LEAGUES, {"name": "a\0b", "settings": {}}),
        (LEAGUES, {"name": "Slow", "settings": {"terms": {"clock": {"seconds": 86400, "per_move": True}}}}),
        (f"{TOWN}join/", {"player": "a\0b"}),
        (f"{TOWN}nights/", {"tournament": "a\0b"}),
        (f"{fixture}extend/", {"until": "9999-12-31T23:59:59-12:00", "reason": "Snow"}),
    ]:
        assert api_of(olga).post(url, body).status_code == 400, body
    assert StoredEvent.objects.count() == events
