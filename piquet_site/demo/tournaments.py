"""Past events with real cards and online, a club night under way, and one that waits for the visitor."""

import random
from datetime import datetime, timedelta
from typing import Any

from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.club.models import current_club
from accounts.models import Player
from accounts.players.services import computer_players
from games.domain.terms import Terms, TimeControl
from games.eventlog import store
from games.services.computer import play_computer_turns
from games.services.paper import report_result
from tournaments.domain.duplicate import as_duplicate
from tournaments.domain.evolve import TOURNAMENT
from tournaments.domain.plan import Plan
from tournaments.formats.knockout import DOUBLE_KNOCKOUT, KNOCKOUT
from tournaments.models import Tournament
from tournaments.services import entries, results, rounds
from tournaments.services.advance import advance
from tournaments.services.organising import create_tournament
from tournaments.services.simulation import made_up_totals

from .cast import SECOND_RULES, Cast
from .past import back_at

_ROUND = timedelta(minutes=30)


def populate(cast: Cast) -> None:
    now = timezone.localtime(timezone=current_club().zone)
    evening = now.replace(hour=19, minute=30, second=0, microsecond=0)
    everyone = [cast.player.player, *cast.members]

    def club_night(
        title: str, players: list[Player], days_ago: int, results_in: int | None = None, **plan: Any
    ) -> str:
        starts_at = evening - timedelta(days=days_ago) if days_ago else now - _ROUND * 2
        made = Plan(venue="paper", pace="manual", starts_at=starts_at, **plan)
        with back_at(starts_at):
            t = create_tournament(title, made, by=cast.organiser)
            entries.admit(t.id, players, by=cast.organiser)
        play_on_paper(t.id, cast, starts_at, results_in)
        return t.id

    club_night(_("Autumn Swiss"), everyone, 28, rounds=4)
    club_night(
        _("Founders' Cup"), everyone[:8], 14, format=KNOCKOUT.key, third_place=True, terms=Terms(SECOND_RULES)
    )
    club_night(_("Second Chance Plate"), cast.members[-7:], 1, results_in=7, format=DOUBLE_KNOCKOUT.key)
    tonight = club_night(_("Tonight's club night"), everyone, 0, results_in=8, rounds=3, review=True)
    _disagree(tonight, cast)

    duplicate = as_duplicate(Plan(rounds=2, interval=0, limit=6), 2)
    robots = create_tournament(_("Computers' duplicate"), duplicate, by=None)
    # Computers of one kind play a board alike, so three of each could make every table the same, and drawn.
    entries.admit(robots.id, [*computer_players("club", 4), *computer_players("random", 2)], by=None)
    while unfinished := store.load(TOURNAMENT, robots.id).unfinished:
        for match in unfinished:
            play_computer_turns(match.games[-1].id)
        advance(robots.id)

    next_week = Plan(starts_at=evening + timedelta(days=7), terms=Terms(clock=TimeControl(600, 5)))
    entries.admit(
        create_tournament(_("Next week's online Swiss"), next_week, by=cast.organiser).id,
        computer_players("club", 3),
        by=None,
    )


def keep_a_place_open() -> None:
    """Make sure of a tournament that starts as soon as the visitor enters it."""
    title = _("Beat the computers")
    if not Tournament.objects.filter(title__body=title, status=Tournament.Status.OPEN).exists():
        t = create_tournament(
            title, Plan(rounds=3, interval=10, limit=6, appear_within=3600, rated=False), by=None
        )
        entries.admit(t.id, [*computer_players("club", 3), *computer_players("random", 2)], by=None)


def _disagree(tournament_id: str, cast: Cast) -> None:
    """Have two players report different totals: a dispute whose ruling reaches the standings."""
    unfinished = store.load(TOURNAMENT, tournament_id).unfinished
    match = next(each for each in unfinished if cast.player.player_id not in each.players)
    for player_id, totals in zip(match.players, [(103, 98), (98, 103)], strict=True):
        report_result(match.games[-1].id, player_id, totals)


def play_on_paper(tournament_id: str, cast: Cast, starts_at: datetime, results_in: int | None) -> None:
    """Enter so many results, or all."""
    chance = random.Random(results_in)
    while results_in != 0 and (t := store.load(TOURNAMENT, tournament_id)).status != "finished":
        with back_at(starts_at + _ROUND * len(t.rounds)):
            if not t.unfinished:
                rounds.start_round(t.id, len(t.rounds) + 1, by=cast.organiser)
                continue
            totals = made_up_totals(t.plan.terms, chance)
            results.enter_result(t.id, *t.unfinished[-1].key, totals, by=cast.organiser)
        results_in = results_in and results_in - 1
