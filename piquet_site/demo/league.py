"""A league in its second season, in which the visitor has a fixture to arrange; and a series of club nights."""

import random
from datetime import datetime, time, timedelta

from django.utils import timezone

from accounts.club.models import current_club
from games.eventlog import store
from tournaments.conduct import results, rounds
from tournaments.conduct.stream import TOURNAMENT
from tournaments.leagues import fixtures, flow, organising, seasons
from tournaments.leagues.plan import LeaguePlan
from tournaments.leagues.stream import LEAGUE
from tournaments.models import Tournament
from tournaments.simulation import made_up_totals
from tournaments.standings import SeasonMethod

from .cast import Cast


def populate(cast: Cast) -> None:
    _run_divisions(cast)
    _count_nights(cast)


def _run_divisions(cast: Cast) -> None:
    by, chance = cast.organiser, random.Random(1)
    today, plan = timezone.localdate(timezone=current_club().zone), LeaguePlan(division_size=4)
    league_id = organising.create_league("Club League", plan, by=by).id
    organising.join(league_id, [cast.player.player, *cast.members[:7]], by=by)
    seasons.open_season(league_id, 1, today, by=by)
    for division in store.load(LEAGUE, league_id).seasons[0].tournaments:
        for number in (1, 2, 3):
            rounds.start_round(division, number, by=by)
        _enter_results(division, cast, chance)

    # Only the two logins can arrange a match, so they share a division, which plays on until they meet.
    organising.leave(league_id, cast.members[6], by=by)
    organising.join(league_id, [by.player], by=by)
    pair = {cast.player.player_id, by.player_id}
    top, bottom = seasons.preview_season(store.load(LEAGUE, league_id)).divisions
    moves = {cast.player.player_id: 2, bottom[0]: 1} if cast.player.player_id in top else {}
    seasons.open_season(league_id, 2, today, by=by, moves=moves)
    first, second = store.load(LEAGUE, league_id).seasons[1].tournaments
    for number in (1, 2, 3):
        for division in (first, second):
            rounds.start_round(division, number, by=by)
        if any(set(match.players) == pair for match in store.load(TOURNAMENT, second).unfinished):
            break
        for division in (first, second):
            _enter_results(division, cast, chance)
    flow.advance(league_id)

    fixture = next(each for each in store.load(LEAGUE, league_id).open_fixtures if set(each.players) == pair)
    evening = datetime.combine(today, time(19, 30), current_club().zone)
    times = [evening + timedelta(days=days) for days in (2, 4, 7)]
    fixtures.make_offer(league_id, fixture.id, by=by, times=times, slow=True)


def _enter_results(division: str, cast: Cast, chance: random.Random) -> None:
    t = store.load(TOURNAMENT, division)
    for match in t.unfinished:
        results.enter_result(t.id, *match.key, made_up_totals(t.plan.terms, chance), by=cast.organiser)


def _count_nights(cast: Cast) -> None:
    nights = Tournament.objects.filter(parent="", venue="paper").order_by("date")
    plan = LeaguePlan(kind="nights", method=SeasonMethod.BEST, best=2)
    league_id = organising.create_league("Club Nights", plan, by=cast.organiser).id
    seasons.open_season(league_id, 1, nights[0].date.date(), by=cast.organiser)
    for night in nights:
        seasons.count_night(league_id, night, by=cast.organiser)
