import pytest

from tests.support.tournaments import new_tournament
from tournaments.ladders.actions import ALL_DESK_ACTIONS as ACTIONS
from tournaments.models import Tournament

ROOT = "/api/v1/organise/tournaments/"


def test_an_evening_is_run_through_the_api(olga, ann, api_of):
    settings = {
        "venue": "paper",
        "pace": "manual",
        "rounds": 1,
        "scheme": {"win": 3, "half_bye": 0.29},
        "tie_breaks": ["margin"],
    }
    made = api_of(olga).post(ROOT, {"name": "By API", "settings": settings, "directors": [ann.player_id]})
    assert (made.status_code, made.json()["step"]) == (201, "add-players")
    assert made.json()["settings"]["scheme"] == {"win": 3, "draw": 0.5, "bye": 1, "half_bye": 0.29}

    director = api_of(ann)

    def do(action, **body):
        return director.post(f"{ROOT}by-api/{action}/", body).json()

    assert [each["player"]["name"] for each in do("admit", names="A\nB\nC")["entries"]] == ["A", "B", "C"]
    draft = do("draft-round", round=1)["round"]
    assert (draft["draft"], [each["reason"] for each in draft["sit_outs"]]) == (True, ["bye"])
    assert do("publish-round", round=1)["step"] == "results"
    assert do("enter-result", round=1, table=1, first=1040, second=80)["error"]["code"] == "doubtful-totals"
    ended = do("enter-result", round=1, table=1, first=104, second=80)
    assert (ended["status"], ended["round"]["matches"][0]["score"]) == ("finished", [104, 80])
    (public,) = director.get("/api/v1/tournaments/by-api/rounds/").json()["results"][0]["matches"]
    assert public.items() <= ended["round"]["matches"][0].items()
    assert director.get("/api/v1/tournaments/by-api/standings/").json()["results"][0]["points"] == 3


def test_a_patch_changes_only_what_it_names(olga, api_of):
    new_tournament(2, limit=8, seed="a secret")
    api, url = api_of(olga), f"{ROOT}winter-cup/"
    before = api.get(url)
    changes = {"rounds": 6, "starts_at": "2031-01-10T19:00:00Z", "round_times": ["2031-01-10T20:00:00Z"]}
    after = api.patch(url, {"name": "Spring Cup", "settings": changes}).json()
    assert (after["name"], after["settings"]) == ("Spring Cup", before.json()["settings"] | changes)
    assert "a secret" not in before.text


@pytest.mark.parametrize(
    "body",
    [
        [],
        {"name": ""},
        {"name": "x", "directors": ["nobody", {}]},
        {"name": "x", "settings": {"scheme": {"win": "NaN"}}},
        {"name": "x", "settings": {"scheme": {"win": 0.001}}},
        {"name": "x", "settings": {"interval": 10**20}},
        {"name": "x", "settings": {"starts_at": "9999-12-31T23:59:59Z"}},
        {"name": "x", "settings": {"format": "knockout", "playoff": 4}},
        {"name": "x", "settings": {"terms": {"house": {"target": "many"}}}},
    ],
)
def test_bad_settings_make_nothing(olga, api_of, body):
    assert api_of(olga).post(ROOT, body).status_code == 400
    assert not Tournament.objects.exists()


def test_it_is_closed_to_players_and_visitors(ann, api_of):
    new_tournament([ann])
    for api, status in ((api_of(ann), 403), (api_of(None), 401)):
        answers = [
            api.post(ROOT, {"name": "Mine"}),
            api.get(f"{ROOT}winter-cup/"),
            api.patch(f"{ROOT}winter-cup/"),
        ]
        answers += [api.post(f"{ROOT}winter-cup/{name}/") for name in ACTIONS]
        assert {answer.status_code for answer in answers} == {status}
