import html
import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from accounts.models import Club
from games.records import MAX_BYTES, score_record
from games.rulesets import find_rule_sets

pytestmark = pytest.mark.django_db

SAMPLE = find_rule_sets()["classic"].sample
HANDS = {
    "rule_set": "classic",
    "elder": ["AS", "KS", "QS", "JS", "TS", "9S", "AH", "KH", "8D", "7D", "8C", "7C"],
    "younger": ["8S", "7S", "QH", "JH", "9H", "8H", "AD", "KD", "9D", "AC", "KC", "9C"],
}

YOUNGERS_THIRTY = ["1-ruff-6", "1-sequences-19", "1-sets-3", "1-tricks-2"]


def text_of(response):
    assert response.status_code == 200
    return " ".join(html.unescape(re.sub("<[^>]+>", " ", response.text)).split())


def settle(client, *entered, **more):
    return client.get("/score/points/", {"entered": entered, **more}, follow=True)


def test_a_pasted_record_is_explained_point_by_point(client):
    response = client.post("/score/", {"record": SAMPLE.replace("Ann", "<i>Ann")})
    text = text_of(response)
    assert "<i>Ann" not in response.text
    assert "<i>Ann is ahead by 48 to 13." in text
    assert "Bill scores 3: sequence of 3 to the jack." in text
    assert "No pique for <i>Ann, who reached 30 only after Bill had scored (Sequences)." in text


@pytest.mark.parametrize(
    ("line", "verdict"),
    [
        ("End: Ann ran out of time", "Bill wins: Ann ran out of time."),
        ("End: annulled", "The game was annulled."),
        ("Adjustment: Bill +35", "The players are level at 48."),
        ("Pique: declared", "a pique was declared but not earned"),
    ],
)
def test_the_verdict_tells_how_the_game_stands(client, line, verdict):
    assert verdict in text_of(client.post("/score/", {"record": SAMPLE + line}))


def test_a_faulty_file_is_put_in_the_box_with_its_line_named(client):
    faulty = "\n" + SAMPLE.replace("Trick: AH 8H", "Trick: AH AC")
    response = client.post("/score/", {"file": SimpleUploadedFile("a.piquet", faulty.encode("utf-16"))})
    assert "Line 14: A player must follow suit if he can: A♣ does not follow A♥. Trick: AH AC" in text_of(
        response
    )
    assert response.context["form"]["record"].value() == faulty


@pytest.mark.parametrize(
    ("content", "message"),
    [(b"#" * (MAX_BYTES + 1), "may be 1 MB at most"), (b"\x89PNG\x00", "is not text"), (b"", "is empty")],
    ids=["huge", "binary", "empty"],
)
def test_a_file_that_is_no_record_is_refused_and_what_was_typed_is_kept(client, content, message):
    response = client.post("/score/", {"record": "Deal: 7", "file": SimpleUploadedFile("a", content)})
    assert message in text_of(response)
    assert response.context["form"]["record"].value() == "Deal: 7"


@pytest.mark.parametrize(
    ("record", "message"),
    [(" ", "Paste a record"), ("a\0", "Null characters"), ("#" * 3 * MAX_BYTES, "may be 1 MB at most")],
    ids=["nothing", "nul", "huge"],
)
def test_a_paste_that_is_no_record_is_refused(client, record, message):
    assert message in client.post("/score/", {"record": record}).text


def test_picked_hands_offer_only_legal_cards_and_make_a_record(client):
    response = client.get("/score/cards/", HANDS | {"played": ["AS"], "younger_name": "Bill"})
    assert "The lead: ace of spades. What did Bill play?" in text_of(response)
    assert [card for card, played in response.context["turn"]["cards"] if played] == ["8S", "7S"]
    assert score_record(response.context["form"].record).view.totals == (28, 0)


@pytest.mark.parametrize(
    ("more", "told"),
    [
        ({}, "Elder is ahead by 60 to 0. Elder scores a pique"),
        ({"passed": "on"}, "by 30 to 0. No pique for Elder, who earned one but did not declare it."),
        ({"elder_total": 70}, "Elder wins by 100 to 0. No pique for Elder: the game ended before"),
        ({"house_pique": "tricks"}, "only points made in the tricks count"),
        ({"rule_set": "rubicon"}, "Elder is ahead by 24 to 0."),
    ],
)
def test_picked_cards_settle_a_pique(client, more, told):
    assert told in text_of(client.get("/score/cards/", HANDS | {"played": ["AS", "7S", "KS"]} | more))


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"elder": ["AS", "AS"]}, "Pick twelve cards, not 1."),
        ({"younger": ["AS"]}, "In both hands: A♠."),
        ({"rule_set": "rubicon", "elder": ["6H"]}, "without sixes: take out 6♥."),
        ({"played": ["AS", "QH"]}, "must follow suit"),
        ({"played": ["XX"]}, "XX is not one of the available choices"),
        ({"younger_total": 100}, "The game would already be over"),
        ({"house_target": 150, "house_deals": 2, "elder": ["XX"]}, "not both"),
    ],
)
def test_impossible_picks_are_refused_and_kept(client, change, message):
    response = client.get("/score/cards/", HANDS | change)
    assert message in text_of(response)
    assert re.search('value="(KS|8S)" checked', response.text)


@pytest.mark.parametrize(
    ("entered", "more", "told"),
    [
        (["0-sets-14"], {}, "nobody has reached 30"),
        (["1-sets-13", "0-ruff-11", "0-sequences-19"], {}, "Elder scores a repique"),
        (
            ["0-sets-40", "1-ruff-11"],
            {},
            "No repique for Elder, who reached 30 only after Younger had scored (Ruff)",
        ),
        (["0-sets-28", "0-tricks-2", "1-tricks-1"], {}, "Elder scores a pique"),
        (["0-sets-28", "1-tricks-1", "0-tricks-2"], {}, "only after Younger had scored (Tricks)"),
        (["0-sets-28", "0-tricks-2"], {"passed": "on"}, "did not declare it"),
        (["0-sets-14", "0-tricks-13", "0-cards-40"], {"rule_set": "rubicon"}, "do not count toward one"),
        (["0-sets-28", "0-tricks-2"], {"elder_total": 70}, "the game ended before it could be declared"),
        # The second of the ten points earns the pique, before the run could reach the target.
        (["0-sets-28", "0-tricks-10"], {"elder_total": 65}, "Elder wins by 125 to 0."),
        (["0-ruff-12", "0-sequences-4", "0-sets-13", "0-tricks-2"], {"elder_total": 69}, "wins by 129 to 0."),
        (YOUNGERS_THIRTY, {"rule_set": "rubicon"}, "No pique for Younger"),
        (YOUNGERS_THIRTY, {"rule_set": "rubicon"}, "every lead scores 1, so that point has been added"),
        (YOUNGERS_THIRTY, {"rule_set": "au-cent", "elder_total": 99, "younger_total": 60}, "Elder wins"),
        (["1-sets-27", "1-cards-10"], {}, "Are all the tricks here?"),
        (["1-ruff-9", "0-tricks-16"], {"elder_total": 85}, "Elder wins by 100 to 9."),
        (["1-ruff-9", "0-tricks-16"], {"elder_total": 85}, "one score, for the last trick?"),
        (["1-ruff-9", "0-tricks-16"], {"elder_total": 85, "last_trick": "on"}, "Elder wins by 101 to 9."),
    ],
)
def test_points_alone_settle_a_pique_or_say_why_there_is_none(client, entered, more, told):
    assert told in text_of(settle(client, *entered, **more))


@pytest.mark.parametrize(
    ("part", "points", "message"),
    [
        ("sets", 13, "Only one player can score in a part"),
        ("cards", 40, "The cards score 10, or 60"),
        ("blank", 5, "no court card scores 10"),
        ("ruff", 51, "scores from 8 to 12"),
        ("blank", 10, "Only elder can score for a blank"),
        ("tricks", 26, "25 points at most"),
        ("tricks", "", "how many points"),
        ("tricks", "9" * 30, "less than or equal to 99"),
        ("", 3, "what the points were for"),
    ],
)
def test_an_impossible_score_is_refused_and_the_rest_stand(client, part, points, message):
    response = settle(client, "0-sets-40", seat=1, part=part, points=points, elder_name="Ann")
    assert message in text_of(response)
    assert "Ann scores a repique" in text_of(response)
    assert response.context["entered"] == ["0-sets-40"]


@pytest.mark.parametrize(
    ("query", "message"),
    [
        ({"entered": "2-ruff-1"}, "cannot be read"),
        ({"entered": ["0-ruff-1"] * 41}, "so many scores"),
        ({"rule_set": "whist", "entered": "0-ruff-1"}, "whist is not one of"),
    ],
)
def test_a_damaged_address_is_explained(client, query, message):
    assert message in text_of(client.get("/score/points/", query))


def test_the_api_scores_a_record_with_reasons(api_of):
    body = api_of(None).post("/api/v1/score/", {"record": SAMPLE}).json()
    (deal,) = body["deals"]
    assert {"label": "Sequences", "reason": "sequence of 3 to the jack", "points": [0, 3]} in deal.pop(
        "lines"
    )
    assert deal.pop("notes") == ["No pique for Ann, who reached 30 only after Bill had scored (Sequences)."]
    assert body == score_record(SAMPLE).as_json()


@pytest.mark.parametrize(
    ("data", "code", "line"),
    [
        ({"record": "\n\nDeal: x"}, "bad-value", 3),
        ({"record": "#" * (MAX_BYTES + 1)}, "too-large", 1),
        ([], "invalid", None),
    ],
)
def test_the_api_names_the_line_and_the_rule(api_of, data, code, line):
    response = api_of(None).post("/api/v1/score/", data)
    error = response.json()["error"]
    assert (response.status_code, error["code"], error.get("line")) == (400, code, line)


def test_a_club_for_members_only_leaves_rules_and_scoring_open(client, olga):
    Club.objects.update_or_create(defaults={"members_only": True})
    assert client.get("/players/").status_code == 302
    for path in ("/rules/", "/rules/rubicon/", "/score/", "/score/cards/", "/score/points/"):
        assert client.get(path).status_code == 200, path
    assert client.post("/api/v1/score/", {"record": SAMPLE}, "application/json").status_code == 200
