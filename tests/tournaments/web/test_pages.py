import csv
import io
import re
from datetime import UTC, datetime

import openpyxl
import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils.html import strip_tags

from accounts.models import Club, Player
from games.services import play as games
from tests.support.tournaments import finish_round, new_tournament, play_rounds, start_next, tournament_of
from tournaments.domain import standings
from tournaments.presenters.scores import score_of
from tournaments.services import entries, results
from tournaments.services.advance import advance
from tournaments.standings import TieBreak

pytestmark = pytest.mark.django_db


def url(name="tournament", *more):
    return reverse(name, args=["winter-cup", *more])


def words(response):
    assert response.status_code == 200
    return " ".join(strip_tags(response.text.replace("><", "> <")).split())


def test_a_player_enters_checks_in_sits_out_withdraws_and_returns(browser_of, ann):
    key, client = new_tournament(3, check_in=True), browser_of(ann)

    def entry():
        return tournament_of(key).entries[ann.player_id]

    assert "Sign in to enter" in words(browser_of(None).get(url()))
    assert "Check in when you are here" in words(client.post(url("tournament-enter"), follow=True))
    assert "You are in." in words(client.post(url("tournament-check-in"), follow=True))
    asked = client.post(url("tournament-bye"), {"round": 2, "wanted": "on"}, follow=True)
    assert "Round 2 Sitting out" in words(asked)
    client.post(url("tournament-bye"), {"round": 2})
    assert entry().byes == {}
    assert "can still come back" in words(client.post(url("tournament-withdraw"), follow=True))
    client.post(url("tournament-enter"))
    assert entry().status == "in"


def test_bad_requests_get_a_reason_and_change_nothing(browser_of, ann):
    key, client = new_tournament([ann]), browser_of(ann)
    before = tournament_of(key)
    for number, reason in [("\0", "Choose a round"), ("9" * 30, "still to come")]:
        assert reason in words(
            client.post(url("tournament-bye"), {"round": number, "wanted": 1}, follow=True)
        )
    assert "You were not signed in" in words(browser_of(None).post(url("tournament-withdraw"), follow=True))
    assert client.get(url("tournament-withdraw")).status_code == 405
    assert client.get(url("tournament-card", "nobody")).status_code == 404
    assert client.get(url("tournament-file", "results", "pdf")).status_code == 404
    assert tournament_of(key) == before


def test_the_entry_that_starts_a_tournament_leads_straight_to_the_table(browser_of, ann, bill):
    key = new_tournament([bill], venue="online", pace="interval", limit=2, rounds=1)
    answer = browser_of(ann).post(url("tournament-enter"))
    table = reverse("game", args=[tournament_of(key).unfinished[0].open_game.id])
    assert answer.url == table
    for path in ("/", url(), url("tournament-rounds")):
        page = browser_of(bill).get(path)
        assert "Round 1: you play Ann" in words(page)
        assert f'href="{table}"' in page.text


def test_each_number_opens_to_terms_that_add_up_to_it(client):
    """Scenario 18."""
    play_rounds(new_tournament(5, rounds=3, tie_breaks=tuple(TieBreak), margin_cap=30))
    links = re.findall(r'href="([^"]+)#(\w+)" data-terms>([^<]+)<', client.get(url()).text)
    assert len(links) == 5 * (1 + len(TieBreak))
    cards = {path: client.get(path).text for path in {path for path, _, _ in links}}

    def number(text):
        return float(text.replace("½", ".5").replace("−", "-"))

    for path, anchor, shown in links:
        section = cards[path].partition(f'id="{anchor}"')[2].partition("</section>")[0]
        terms = re.findall(r'<td class="number">([^<]+)</td>', section)
        assert sum(map(number, terms)) == number(shown), anchor
    for note in ("Capped from 45.", "Left out.", "imaginary opponent"):
        assert note in "".join(cards.values())


def test_no_page_takes_more_queries_for_a_larger_field(browser_of, ann):
    client, counts = browser_of(ann), []
    for size in (4, 40):
        key = new_tournament(size, title=f"Field {size}")
        entries.enter(key, by=ann)
        start_next(key)
        results.enter_result(key, 1, 1, (100, 50), by=None)
        counts.append({})
        for name in ("tournament", "tournament-rounds", "tournament-crosstable", "tournament-screen"):
            with CaptureQueriesContext(connection) as queries:
                assert client.get(reverse(name, args=[f"field-{size}"])).status_code == 200
            counts[-1][name] = len(queries)
    assert counts[0] == counts[1]
    assert max(counts[1].values()) <= 10


def test_pairings_show_the_expected_result_and_then_the_real_one(client):
    field = Player.objects.bulk_create(
        Player(name=name, starting_rating=rating)
        for name, rating in [("Hi", 1700), ("Mid", 1500), ("Lo", 1300)]
    )
    key = new_tournament(field)
    match = start_next(key).matches[1]
    page = client.get(url("tournament-rounds"))
    chances = dict(zip(match.players, map(int, re.findall(r"(\d+)%", words(page))), strict=True))
    assert 60 < chances[field[0].id] == 100 - chances[field[1].id]
    assert "Lo Bye" in words(page)
    assert reverse("game", args=[match.games[0].id]) in page.text
    results.enter_result(key, 1, 1, (88, 101), by=None)
    assert "88–101" in (after := words(client.get(url("tournament-round", 1))))
    assert "%" not in after


def test_the_higher_score_is_always_the_winners(ann, bill):
    online = new_tournament([ann, bill], venue="online", rounds=1)
    match = start_next(online).matches[1]
    games.resign(match.open_game.id, match.players[0])
    advance(online)
    t = tournament_of(online)
    assert score_of(t, t.match_at(1, 1)) == (0, 1)

    longer = new_tournament(2, games=3, rounds=1)
    start_next(longer)
    for totals in [(100, 99), (10, 120), (100, 99)]:
        results.enter_result(longer, 1, 1, totals, by=None)
    t = tournament_of(longer)
    assert score_of(t, t.match_at(1, 1)) == (2, 1)


@pytest.mark.parametrize(
    ("plan", "first_rows"),
    [
        ({"rounds": 2}, r"1 P1 2 W\d W\d 2 "),
        ({"format": "round-robin"}, "1 P1 3 1 1 1 2 P2 2 0 1 1 3 P3 1 0 0 1"),
    ],
)
def test_the_crosstable_is_by_round_or_by_opponent(client, plan, first_rows):
    play_rounds(new_tournament(4, **plan))
    assert re.search(first_rows, words(client.get(url("tournament-crosstable"))))


def test_a_bracket_shows_byes_scores_and_who_is_still_to_come(client):
    key = new_tournament(3, format="double-knockout")
    play_rounds(key, 1)
    page = client.get(url())
    winners, losers = page.context["trees"]
    assert [tier.name for tier in winners.tiers] == ["Winners' round 1", "Winners' final", "Final"]
    assert [tier.name for tier in losers.tiers] == ["Losers' round 1", "Losers' final"]
    assert "1 P1 Bye 2 P2 105 3 P3 60" in words(page)
    assert "Loser, Winners&#x27; final P3" in words(page)
    play_rounds(key)
    assert "Won by P1" in words(client.get(url()))


def test_the_hall_screen_has_a_qr_code_only_when_phones_can_reach_the_site(client, settings):
    key = new_tournament(43, round_length=1800)
    settings.PIQUET_URL = "http://127.0.0.1:8000"
    assert "data:image/svg" not in client.get(url("tournament-screen")).text
    start_next(key)
    settings.PIQUET_URL = "http://192.168.1.20:8000"
    page = client.get(url("tournament-screen"))
    assert "data:image/svg" in page.text
    assert 1700 < page.context["seconds_left"] <= 1800
    names = [row.first.name for half in page.context["halves"] for kind, row in half if kind == "match"]
    assert (len(names), names) == (42, sorted(names))


def test_exports_keep_names_as_text_and_tell_namesakes_apart(client):
    """Scenario 31."""
    field = [Player.objects.create(name=n, starting_rating=r) for n, r in [("=李+1", 1600), ("=李+1", 1400)]]
    play_rounds(new_tournament(field, rounds=1))
    answer = client.get(url("tournament-file", "standings", "xlsx"))
    assert answer["Content-Disposition"] == 'attachment; filename="winter-cup-standings.xlsx"'
    sheet = openpyxl.load_workbook(io.BytesIO(answer.content)).active
    assert list(sheet.values)[1:] == [(1, "=李+1", 1, 0, 45), (2, "=李+1 (2)", 0, 0, -45)]
    assert sheet["B2"].data_type == "s"
    text = client.get(url("tournament-file", "standings", "csv")).content.decode("utf-8-sig")
    assert list(csv.reader(io.StringIO(text)))[1][1] == "'=李+1"


def test_the_list_puts_what_is_in_play_first_and_honours_reach_a_players_page(browser_of, ann, bill):
    play_rounds(new_tournament([ann, bill], "Old Cup", rounds=1), totals=lambda t, match: (90, 90))
    new_tournament([ann], "Next Cup")
    start_next(new_tournament(2, "This Cup"))
    listed = words(browser_of(ann).get(reverse("tournaments")))
    assert re.search("This Cup .* Round 1 Next Cup .* You are in Past Old Cup", listed)
    assert re.search("Played 1 Won 1 .* Old Cup", words(browser_of(None).get(ann.player.get_absolute_url())))


def test_page_and_calendar_agree_on_rounds_either_side_of_a_clock_change(browser_of, ann, bill, time_machine):
    """Scenario 23: 19:30 in London, on the Tuesdays before and after the clocks go forward."""
    time_machine.move_to(datetime(2031, 3, 20, tzinfo=UTC))
    Club.objects.update_or_create(id=1, defaults={"name": "Club", "time_zone": "Europe/London"})
    first, second = datetime(2031, 3, 25, 19, 30, tzinfo=UTC), datetime(2031, 4, 1, 18, 30, tzinfo=UTC)
    key = new_tournament([ann, bill], rounds=2, pace="times", starts_at=first, round_times=(second,))
    client = browser_of(ann)
    assert "Tue 25 Mar 2031, 19:30 GMT" in words(client.get(url()))
    start_next(key)
    finish_round(key)
    assert "Tue 1 Apr 2031, 19:30 BST" in words(client.get(url()))
    client.post(reverse("new-calendar"))
    ann.refresh_from_db()
    feed = client.get(reverse("calendar", args=[ann.calendar_key])).text
    assert re.findall(r"DTSTART:(\S+Z)", feed) == ["20310325T193000Z", "20310401T183000Z"]


def test_the_field_is_ranked_once_however_many_follow_it(db, client, monkeypatch):
    play_rounds(new_tournament(6), 1)
    rankings, rank_table = [], standings.rank_table
    monkeypatch.setattr(standings, "rank_table", lambda *args: rankings.append(1) or rank_table(*args))
    for name in ("tournament", "tournament", "tournament-crosstable", "tournament-screen"):
        assert client.get(url(name)).status_code == 200
    assert len(rankings) == 1
