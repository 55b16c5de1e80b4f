"""A league in its second season, in which the visitor has a fixture to arrange; and a series of club nights."""

import random
from datetime import datetime, time, timedelta

from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.club.models import current_club
from games.eventlog import store
from tournaments.domain.evolve import TOURNAMENT
from tournaments.leagues.domain.evolve import LEAGUE
from tournaments.leagues.domain.plan import LeaguePlan
from tournaments.leagues.services import advance, fixtures, organising, seasons
from tournaments.models import OpenMatch, Tournament
from tournaments.services import results, rounds
from tournaments.services.simulation import made_up_totals
from tournaments.standings import SeasonMethod

from .cast import Cast
from .past import back_at


def populate(cast: Cast) -> None:
    _run_divisions(cast)
    _count_nights(cast)


def _run_divisions(cast: Cast) -> None:
    by, chance = cast.organiser, random.Random(1)
    today, plan = timezone.localdate(timezone=current_club().zone), LeaguePlan(division_size=4)
    evening = datetime.combine(today, time(19, 30), current_club().zone)
    window = timedelta(days=plan.window_days)
    began = evening - 4 * window
    with back_at(began):
        league_id = organising.create_league(_("Club League"), plan, by=by).id
        organising.join(league_id, [cast.player.player, *cast.members[:7]], by=by)
        seasons.open_season(league_id, 1, began.date(), by=by)
    for division in store.load(LEAGUE, league_id).seasons[0].tournaments:
        for number in (1, 2, 3):
            with back_at(began + (number - 1) * window):
                rounds.start_round(division, number, by=by)
                _enter_results(division, cast, chance)

    # Only the two logins can arrange a match, so the organiser takes a leaver's place in the visitor's division.
    pair = {cast.player.player_id, by.player_id}
    preview = seasons.preview_season(store.load(LEAGUE, league_id))
    levels = {player: level for level, players in enumerate(preview.divisions, 1) for player in players}
    leaver = next(each for each in cast.members if levels.get(each.id) == levels[cast.player.player_id])
    organising.leave(league_id, leaver, by=by)
    organising.join(league_id, [by.player], by=by)
    levels[by.player_id] = levels.pop(leaver.id)
    seasons.open_season(league_id, 2, today, by=by, moves=levels)
    divisions = store.load(LEAGUE, league_id).seasons[1].tournaments
    for number in (1, 2, 3):
        for division in divisions:
            rounds.start_round(division, number, by=by)
        if OpenMatch.objects.filter(tournament__in=divisions, first__in=pair, second__in=pair).exists():
            break
        for division in divisions:
            _enter_results(division, cast, chance)
    advance.advance(league_id)

    fixture = next(each for each in store.load(LEAGUE, league_id).open_fixtures if set(each.players) == pair)
    times = [evening + timedelta(days=days) for days in (2, 4, 7)]
    fixtures.make_offer(league_id, fixture.id, by=by, times=times, slow=True)


def _enter_results(division: str, cast: Cast, chance: random.Random) -> None:
    t = store.load(TOURNAMENT, division)
    for match in t.unfinished:
        results.enter_result(t.id, *match.key, made_up_totals(t.plan.terms, chance), by=cast.organiser)


def _count_nights(cast: Cast) -> None:
    nights = Tournament.objects.filter(parent="", venue="paper").order_by("date")
    plan = LeaguePlan(kind="nights", method=SeasonMethod.BEST, best=2)
    league_id = organising.create_league(_("Club Nights"), plan, by=cast.organiser).id
    seasons.open_season(league_id, 1, nights[0].date.date(), by=cast.organiser)
    for night in nights:
        seasons.count_night(league_id, night, by=cast.organiser)
