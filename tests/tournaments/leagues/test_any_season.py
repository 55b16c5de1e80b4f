"""Players, the desk and the clock act at random. The league must keep up, and drop no agreed time in silence."""

import random
from contextlib import suppress

import pytest
from django.utils import timezone

from accounts.models import Notice
from games.services.paper import report_result
from games.services.play import say_ready
from piquet_site.core.errors import Refusal
from tests.support.background import assert_log_is_sound, run_sweeps
from tests.support.leagues import DAY, league_of, new_league, open_next
from tests.support.tournaments import tournament_of
from tournaments.leagues.services import fixtures
from tournaments.services import ending, entries, results, rounds

HOUR = DAY / 24


def choose_action(chance, league_id, users, clock):
    league = league_of(league_id)
    fixture = chance.choice([*league.open_fixtures * 3, *league.fixtures.values()])
    ids, place = (league_id, fixture.id), (fixture.division, fixture.round, fixture.table)
    t, seat, now = tournament_of(fixture.division), chance.randrange(2), timezone.now()
    user, other = (users[fixture.players[each]] for each in (seat, 1 - seat))
    match, time = t.match_at(*place[1:]), now + chance.choice([HOUR, 2 * DAY])
    game_id = match.games[-1].id if match and match.games else "none"

    def agree():
        fixtures.make_offer(*ids, by=other, times=[time], paper=chance.random() < 0.4, slow=True)
        fixtures.accept_offer(*ids, chance.choice([time, time, None]), by=user)

    weighted = [
        (6, agree),
        (1, lambda: fixtures.make_offer(*ids, by=user, times=[time])),
        (1, lambda: fixtures.back_out(*ids, by=user)),
        (2, lambda: fixtures.play_on_paper(*ids, by=user)),
        (2, lambda: report_result(game_id, user.player_id, (104, 60))),
        (2, lambda: say_ready(game_id, user.player_id)),
        (1, lambda: fixtures.extend(*ids, max(now, fixture.closes_at) + DAY, by=None, reason="Snow")),
        (1, lambda: results.enter_result(*place, (104, 60), by=None, reason="The slip")),
        (1, lambda: results.clear_result(*place, game_id, by=None, reason="The wrong table")),
        (1, lambda: results.forfeit(*place, seat, by=None, reason="Absent")),
        (1, lambda: results.lift_forfeit(*place, by=None, reason="Present")),
        (2, lambda: rounds.take_back_round(t.id, len(t.rounds), by=None)),
        (2, lambda: rounds.start_round(t.id, len(t.rounds) + 1, by=None)),
        (0.3, lambda: entries.withdraw(t.id, user.player_id, by=None)),
        (0.1, lambda: ending.finish(t.id, "Summer", by=None)),
        (5, lambda: clock.shift(chance.choice([HOUR, 2 * DAY]))),
    ]
    weights, actions = zip(*weighted, strict=True)
    return chance.choices(actions, weights)[0]


@pytest.mark.parametrize("seed", range(2))
def test_fixtures_keep_up_with_their_division(seed, olga, ann, bill, cara, clock):
    chance, users = random.Random(seed), {user.player_id: user for user in (olga, ann, bill, cara)}
    for rating, user in enumerate(users.values(), 1500):  # So that no lot decides the pairings.
        user.player.starting_rating = rating
        user.player.save()
    league_id = new_league(list(users.values()), window_days=5, games=1 + seed % 2, rated=False)
    (division,) = open_next(league_id).tournaments

    for _step in range(30):
        agreed = [fixture for fixture in league_of(league_id).open_fixtures if fixture.appointment]
        earlier = list(Notice.objects.values_list("id", flat=True))
        for _action in range(chance.randint(1, 2)):
            with suppress(Refusal):
                choose_action(chance, league_id, users, clock)()
        run_sweeps()

        league, t = league_of(league_id), tournament_of(division)
        waiting = {(fixture.round, fixture.table): fixture for fixture in league.open_fixtures}
        assert waiting.keys() == {match.key for match in t.unfinished}
        assert all(t.match_at(*key).open_game for key, fixture in waiting.items() if fixture.is_online)
        news = Notice.objects.exclude(id__in=earlier)
        for old in agreed:
            now = league.fixtures[old.id]
            if (now.settled or now.appointment != old.appointment) and not t.withdrawn >= set(old.players):
                assert news.filter(url__contains=old.id).exists()

    assert_log_is_sound()
