from fractions import Fraction

import pytest
from django.utils import timezone
from msgspec.structs import replace

from accounts.models import Player, User
from accounts.personal.erasure import erase_account
from games.domain.decisions import SetTotals
from games.eventlog import maintenance, store
from games.models import StoredEvent
from games.services.disputes import Proposal, give_ruling
from piquet_site.core.errors import Conflict, NotFound, Refusal
from tests.support.background import assert_log_is_sound, run_sweeps
from tests.support.desk import filled_in
from tests.support.html import read_form
from tests.support.leagues import (
    DAY,
    enter_results,
    league_of,
    names_by_division,
    new_league,
    open_next,
    play_season,
)
from tests.support.tournaments import new_players, new_tournament, play_rounds
from tournaments.leagues.models import League
from tournaments.leagues.presenters import personal, tables
from tournaments.leagues.services import divisions, organising, seasons
from tournaments.leagues.services.fixtures import make_offer
from tournaments.models import Tournament
from tournaments.services import ending

pytestmark = pytest.mark.django_db


def numbers(league_id, season):
    return [[int(name[1:]) for name in table] for table in names_by_division(league_id, season)]


def test_three_seasons_of_twenty_players_equal_their_rebuild(olga, wait_until):
    players = dict(enumerate(new_players(23), 1))
    league_id = new_league([players[n] for n in range(1, 21)], division_size=4, window_days=7, rated=False)
    last = User.objects.create(username="p20", player=players[20])
    User.objects.create(username="p19", player=players[19])

    def fixture_of(*pair):
        ids = {players[n].id for n in pair}
        return next(
            (f for f in reversed(league_of(league_id).fixtures.values()) if set(f.players) == ids), None
        )

    def run_season(unplayed=()):
        open_next(league_id)
        for number in (1, 2, 3):
            fixtures = league_of(league_id).open_fixtures
            assert [fixture.round for fixture in fixtures] == [number] * 10
            skipped = fixture_of(*unplayed)
            if skipped in fixtures:
                make_offer(league_id, skipped.id, by=last, times=[timezone.now() + DAY])
            enter_results(fixture for fixture in fixtures if fixture != skipped)
            wait_until(timezone.now() + 7 * DAY)

    # The weakest player is given a match that the opponent never answered about.
    run_season(unplayed=(19, 20))
    first = [[1, 2, 3, 4], [5, 6, 7, 8], [9, 10, 11, 12], [13, 14, 15, 16], [17, 18, 20, 19]]
    assert numbers(league_id, 1) == first
    ruled_game = divisions.load_match(fixture_of(1, 2))[1].games[0].id
    totals = (60, 105) if fixture_of(1, 2).players[0] == players[1].id else (105, 60)

    for leaver, joiner in [(3, 21), (13, 22)]:
        organising.leave(league_id, players[leaver], by=olga)
        organising.join(league_id, [players[joiner]], by=olga)
    run_season()
    second = [[1, 2, 4, 5], [6, 7, 8, 9], [10, 11, 12, 14], [15, 16, 17, 18], [19, 20, 21, 22]]
    assert numbers(league_id, 2) == second

    organising.leave(league_id, players[22], by=olga)
    organising.join(league_id, [players[23]], by=olga)
    run_season()
    third = [[1, 2, 4, 6], [5, 7, 8, 10], [9, 11, 12, 15], [14, 16, 17, 19], [18, 20, 21, 23]]
    assert numbers(league_id, 3) == third
    seasons.close_season(league_id, 3, by=olga)

    give_ruling(ruled_game, olga, Proposal(SetTotals(totals), "The sheet was read the wrong way round"))
    run_sweeps()
    assert [numbers(league_id, n) for n in (1, 2, 3)] == [[[2, 1, 3, 4], *first[1:]], second, third]
    assert [(f.season, f.level, f.rank) for f in personal.list_finishes([players[2].id])] == [
        (3, 1, 2),
        (2, 1, 2),
        (1, 1, 1),
    ]
    assert league_of(league_id).open_fixtures == []
    assert_log_is_sound()
    League.objects.update(season=9)
    assert maintenance.rebuild_stream(f"league:{league_id}", check=True) != []


def test_a_league_grows_from_two_divisions_to_three(olga, browser_of):
    players = new_players(11)
    league_id = new_league(players[:8], division_size=4)
    open_next(league_id)
    with pytest.raises(Conflict, match="must finish"):
        open_next(league_id)
    play_season(league_id)
    organising.join(league_id, players[8:], by=olga)

    browser, url = browser_of(olga), f"/admin/tournaments/league/{league_id}/next-season/"
    events = StoredEvent.objects.count()
    shown = browser.get(url).context
    preview = [sorted(int(player.name[1:]) for player, *_ in division) for division in shown["divisions"]]
    assert preview == [[1, 2, 5], [3, 4, 6, 7], [8, 9, 10, 11]]
    assert StoredEvent.objects.count() == events

    opening = read_form(browser.get(url).text, "Close season 1 and open")[1]
    browser.post(url, opening)
    assert numbers(league_id, 2) == preview
    events = StoredEvent.objects.count()
    browser.post(url, opening)
    assert StoredEvent.objects.count() == events
    assert numbers(league_id, 1) == [[1, 2, 3, 4], [5, 6, 7, 8]]


def test_a_season_opens_only_as_previewed_and_moved():
    players = new_players(6)
    league_id = new_league(players[:5], division_size=3)
    mark = seasons.preview_season(league_of(league_id)).mark
    organising.join(league_id, players[5:], by=None)
    with pytest.raises(Conflict, match="Look again"):
        open_next(league_id, mark=mark)
    with pytest.raises(Refusal, match="from 2 to 24"):
        open_next(league_id, moves={players[0].id: 2, players[1].id: 2})
    assert not Tournament.objects.exists()
    open_next(league_id, moves={players[5].id: 1})
    assert numbers(league_id, 1) == [[1, 2, 3, 6], [4, 5]]


def test_a_suspended_member_gets_no_place_and_a_merged_one_keeps_theirs():
    players = new_players(5)
    league_id = new_league(players[:4], division_size=2)
    open_next(league_id)
    play_season(league_id)
    Player.objects.filter(id=players[0].id).update(merged_into=players[4])
    Player.objects.filter(id=players[3].id).update(status="suspended")
    preview = seasons.preview_season(league_of(league_id))
    assert preview.divisions == ((players[4].id, players[2].id, players[1].id),)
    assert preview.leavers == (players[3].id,)


def test_a_strong_player_who_misses_two_nights_of_five_wins_on_best_nights_or_average(browser_of):
    strong, steady, *others = new_players(4)
    league_id = new_league([], kind="nights")
    open_next(league_id)
    for night in range(5):
        field = [strong, steady, *others] if night < 3 else [steady, *others]
        played = play_rounds(new_tournament(field, f"Night {night}", format="round-robin"))
        seasons.count_night(league_id, Tournament.objects.get(id=played.id), by=None)

    def leaders(**plan):
        organising.change_league(league_id, "Nights", replace(league_of(league_id).plan, **plan), by=None)
        places = tables.read_nights(league_of(league_id).seasons[0]).places
        return [(place.player, place.row.value) for place in places[:2]]

    assert leaders(method="total") == [(steady, 10), (strong, 9)]
    assert leaders(method="average", min_nights=4) == [(steady, 2), (others[0], 1)]
    assert leaders(method="average", min_nights=3) == [(strong, 3), (steady, Fraction(2))]
    assert leaders(method="best", best=3) == [(strong, 9), (steady, 6)]
    assert browser_of(None).get("/leagues/town-league/").text.count("<s>") == 6

    seasons.close_season(league_id, 1, by=None)
    assert leaders(method="total") == [(strong, 9), (steady, 6)]
    assert "Champion" in browser_of(None).get(strong.get_absolute_url()).text
    assert_log_is_sound()


def test_erasure_locks_a_league_before_its_divisions(pair, ann, monkeypatch):
    """The sweep takes them in that order, so the other would deadlock on PostgreSQL."""
    locked, write = [], store.write

    def noting(kind, *args, **options):
        locked.append(kind.name)
        return write(kind, *args, **options)

    monkeypatch.setattr(store, "write", noting)

    erase_account(ann)

    assert locked.index("league") < locked.index("tournament")


def test_a_night_that_was_removed_after_it_was_looked_up_is_not_counted(olga):
    league_id = new_league([], kind="nights")
    open_next(league_id)
    night = Tournament.objects.get(id=new_tournament([]))
    ending.remove(night.id, by=olga)

    with pytest.raises(NotFound):
        seasons.count_night(league_id, night, by=None)
    assert league_of(league_id).open_season.nights == ()


def test_the_copy_of_a_counted_night_counts_and_a_ladder_is_not_offered_as_a_night(olga, browser_of):
    league_id, client = new_league([], kind="nights"), browser_of(olga)
    open_next(league_id)
    counted, other = (Tournament.objects.get(id=new_tournament([], name)) for name in ("Monday", "Cup"))
    seasons.count_night(league_id, counted, by=None)
    new_tournament([], "Ladder", format="ladder")

    def copy(night):
        url = f"/admin/tournaments/tournament/add/?copy={night.slug}"
        return client.post(url, filled_in(client.get(url), title=f"Next {night}"), follow=True).text

    assert "This night counts in" in copy(counted)
    assert "This night counts in" not in copy(other)
    league = league_of(league_id)
    nights = Tournament.objects.filter(id__in=league.open_season.nights)
    assert set(map(str, nights)) == {"Monday", "Next Monday"}
    assert set(map(str, tables.present_to_organiser(league, olga)["nights_on_offer"])) == {"Cup", "Next Cup"}
