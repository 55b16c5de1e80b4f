import pytest

from tests.support.tournaments import new_tournament, play_rounds, start_next

pytestmark = pytest.mark.django_db

CUP = "/api/v1/tournaments/winter-cup/"


def test_a_player_does_everything_through_the_api(api_of, ann):
    key, api = new_tournament(1, venue="online"), api_of(ann)
    assert api.get(CUP).json()["your_entry"] is None
    assert api.post(f"{CUP}enter/").json()["status"] == "in"
    assert api.post(f"{CUP}check-in/").json()["checked_in"] is True
    assert api.put(f"{CUP}byes/2/").json()["byes"] == [2]
    assert api.delete(f"{CUP}byes/2/").json()["byes"] == []
    game = start_next(key).matches[1].open_game.id
    (match,) = api.get("/api/v1/me/matches/").json()["results"]
    assert (match["tournament"], match["round"], match["game"]) == ("winter-cup", 1, game)
    assert {player["name"] for player in match["players"]} == {"Ann", "P1"}
    detail = api.get(CUP).json()
    assert (detail["name"], detail["status"], detail["round"], detail["rounds"]) == (
        "Winter Cup",
        "running",
        1,
        4,
    )
    assert api.post(f"{CUP}withdraw/").json()["status"] == "withdrawn"
    (match,) = api.get(f"{CUP}rounds/").json()["results"][0]["matches"]
    assert (match["status"], match["score"]) == ("forfeited", None)
    assert [entry["status"] for entry in api.get(f"{CUP}entries/").json()["results"]] == ["in", "withdrawn"]


def test_anybody_reads_results_and_standings_a_page_at_a_time(api_of):
    play_rounds(new_tournament(5, rounds=2))
    new_tournament(0, "Spring Cup")
    api = api_of(None)
    listed = api.get("/api/v1/tournaments/?status=finished").json()["results"]
    assert [each["slug"] for each in listed] == ["winter-cup"]
    page = api.get(f"{CUP}standings/?page_size=2").json()
    assert (page["count"], len(page["results"])) == (5, 2)
    leader = page["results"][0]
    assert (leader["rank"], leader["player"]["name"], leader["points"]) == (1, "P1", 2)
    margin = leader["tie_breaks"][1]
    assert (margin["name"], margin["value"], [term["value"] for term in margin["terms"]]) == (
        "margin",
        90,
        [45, 45],
    )
    first = api.get(f"{CUP}rounds/").json()["results"][0]
    assert (sorted(first["matches"][0]["score"]), first["matches"][0]["winner"]) == (
        [60, 105],
        leader["player"]["id"],
    )
    assert first["sit_outs"][0]["reason"] == "bye"


def test_refusals_name_their_rule(api_of, ann):
    start_next(new_tournament(2, format="knockout"))
    answers = [
        api_of(None).post(f"{CUP}enter/"),
        api_of(ann).post(f"{CUP}enter/"),
        api_of(ann).post(f"{CUP}withdraw/"),
        api_of(ann).put(f"{CUP}byes/2/"),
        api_of(ann).get("/api/v1/tournaments/nowhere/standings/"),
    ]
    assert [(answer.status_code, answer.json()["error"]["code"]) for answer in answers] == [
        (401, "not-authenticated"),
        (409, "entries-closed"),
        (404, "not-entered"),
        (409, "no-such-round"),
        (404, "not-found"),
    ]
