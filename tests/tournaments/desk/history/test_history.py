import html

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils.html import strip_tags
from msgspec.structs import replace

from games.eventlog.events import EVENT_TYPES
from tests.support.tournaments import (
    finish_round,
    new_players,
    new_tournament,
    play_rounds,
    start_next,
    tournament_of,
)
from tournaments.desk.history.scene import describe_event
from tournaments.desk.history.timeline import load_timeline
from tournaments.services import ending, entries, organising, results, rounds

pytestmark = pytest.mark.django_db

HISTORY = "/admin/history/winter-cup/"


@pytest.fixture
def read(browser_of, olga):
    client = browser_of(olga)

    def read(**query):
        page = client.get(HISTORY, query)
        assert page.status_code == 200
        return " ".join(html.unescape(strip_tags(page.text.replace("><", "> <"))).split())

    return read


def test_every_kind_of_event_has_a_sentence():
    kinds = {cls for name, cls in EVENT_TYPES.items() if name.startswith("tournament.")}
    assert len(kinds) > 20
    assert kinds - describe_event.registry.keys() == set()


def test_every_override_shows_who_why_before_and_after(read, olga, ann, bill):
    """Scenario 16."""
    key = new_tournament([ann, bill], rounds=2)
    one, other = (
        ("Ann", "Bill") if start_next(key).matches[1].players[0] == ann.player_id else ("Bill", "Ann")
    )
    results.enter_result(key, 1, 1, (101, 70), by=None)
    results.enter_result(key, 1, 1, (70, 101), by=olga, reason="Slip <misread>")
    results.forfeit(key, 1, 1, 0, by=olga, reason="Marked cards")
    results.lift_forfeit(key, 1, 1, by=olga, reason="They were not")
    organising.change_plan(key, replace(tournament_of(key).plan, rounds=3), by=olga, title="Spring Cup")
    text = read(changes="on")
    for override in [
        f"Before {one} won 101–70. After {other} won 101–70. Who Olga Why Slip <misread>",
        f"Before {other} won 101–70. After {one} won by forfeit. Who Olga Why Marked cards",
        f"Before {one} won by forfeit. After {other} won 101–70. Who Olga Why They were not",
        "Before Format: Swiss, 2 rounds After Format: Swiss, 3 rounds Who Olga",
        "Before Winter Cup After Spring Cup Who Olga",
    ]:
        assert override in text
    assert "entered." not in text


@pytest.mark.parametrize(
    ("replay", "shown"), [(True, "put other players"), (False, "After Going through: P1")]
)
def test_a_ruling_on_a_bracket_is_told(read, olga, replay, shown):
    key = new_tournament(4, format="knockout")
    t = play_rounds(key)
    upset = (60, 105) if t.winner_of(t.match_at(1, 1)) == t.match_at(1, 1).players[0] else (105, 60)
    results.enter_result(key, 1, 1, upset, by=olga, reason="Wrong way round")
    results.rule_on_bracket(key, replay=replay, by=olga, reason="Both agree")
    assert shown in (text := read(round=2 if replay else 1))
    assert "Who Olga Why Both agree" in text


def test_an_evening_reads_as_sentences_by_player_and_by_round(read, olga):
    *field, late = new_players(5)
    key, (p1, p2, p3, p4) = new_tournament(field), (player.id for player in field)
    entries.check_in(key, p1, by=olga)
    entries.keep_apart(key, p1, p4, by=olga)
    entries.request_bye(key, p4, 2, "half-bye", by=olga)
    rounds.draft_round(key, 1, by=olga)
    rounds.swap_players(key, p1, p2, by=olga, reason="They came together")
    start_next(key)
    rounds.take_back_round(key, 1, by=olga)
    start_next(key)
    finish_round(key)
    entries.withdraw(key, p3, by=olga)
    entries.admit(key, [field[2], late], by=olga)
    ending.cancel(key, "Fire alarm", by=olga)

    text = read()
    for sentence in ["P1 checked in.", "to be kept apart.", "P5 entered late.", "Round 1 was taken back"]:
        assert sentence in text
    assert "changed by hand. Before Table" in text
    assert "cancelled. Who Olga Why Fire alarm" in text
    assert "P3 returned." in (own := read(player=p3))
    assert "P5 entered" not in own
    assert "P4 was given a half bye for round 2." in (second := read(round=2))
    assert "published" not in second
    assert "Select a valid choice" in read(round="x", player="nobody", at="9" * 50, page="-1")


def test_the_standings_are_shown_as_of_any_event(read):
    key = new_tournament(4, rounds=3)
    play_rounds(key, 1)
    then = load_timeline(key).length
    play_rounds(key)
    assert " P1 1 0 45 " in read(at=then)
    assert " P1 3 " in read(at=load_timeline(key).length)


def test_only_organisers_and_the_tournaments_directors_may_read_it(browser_of, olga, ann, bill):
    organising.name_directors(new_tournament(2), [ann.player_id], by=olga)
    assert [browser_of(who).get(HISTORY).status_code for who in (ann, bill, None)] == [200, 403, 302]


def test_a_longer_history_takes_no_more_queries(browser_of, olga):
    client, key, counts = browser_of(olga), new_tournament(4, rounds=3), []
    for _ in range(2):
        play_rounds(key, 1)
        with CaptureQueriesContext(connection) as queries:
            client.get(reverse("tournament-history", args=["winter-cup"]))
        counts.append(len(queries))
    assert counts[0] == counts[1]
