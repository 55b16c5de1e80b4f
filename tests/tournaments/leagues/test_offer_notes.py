from datetime import timedelta

from django.utils import timezone

from accounts.models import Remark
from accounts.talk.silences import set_silence
from tests.support.ladders import Ladder
from tests.support.leagues import Pair, league_of
from tournaments.leagues.services.fixtures import make_offer


def test_a_note_is_for_the_two_players_and_the_next_offer_replaces_it(ann, bill, olga, api_of, browser_of):
    pair = Pair([ann, bill])
    url, times = f"/api/v1{pair.url}", [timezone.now() + timedelta(days=1)]
    for note in ("At mine", "At the <café>", "At the <café>"):
        assert api_of(ann).post(f"{url}offer/", {"times": times, "note": note}).status_code == 200
    assert [each.typed for each in Remark.objects.all()] == ["", "At the <café>"]
    assert "At the <café>" in api_of(bill).get(url).json()["notes"]
    assert "At the &lt;café&gt;" in browser_of(bill).get(pair.url).text
    assert api_of(olga).get(url).json()["notes"] == ["", ""]
    assert "café" not in browser_of(olga).get(pair.url).text

    set_silence(bill.player_id, ann.player_id, "blocked")
    assert "café" not in browser_of(bill).get(pair.url).text
    refused = browser_of(ann).post(
        pair.url, {"where": "online", "time_0": f"{times[0]:%Y-%m-%dT%H:%M}", "note": "Why?"}
    )
    assert "turned off" in refused.text
    assert 'value="Why?"' in refused.text
    assert api_of(ann).post(f"{url}offer/", {"times": times}).status_code == 200


def test_an_offer_on_a_ladder_takes_a_note(ann, bill, browser_of):
    ladder = Ladder([ann, bill])
    fixture = ladder.fixture(ladder.challenge("Bill", "Ann"))
    make_offer(ladder.id, fixture.id, by=bill, times=[timezone.now() + timedelta(days=1)], note="Any evening")
    assert (
        "Any evening"
        in browser_of(ann).get(f"/leagues/{league_of(ladder.id).slug}/fixtures/{fixture.id}/").text
    )
