"""A drop-in under way, a cup with groups, and a match against another club."""

import random
from datetime import datetime, timedelta

from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Player
from games.eventlog import store
from tournaments.domain.evolve import TOURNAMENT
from tournaments.domain.plan import Plan
from tournaments.domain.teams import as_teams
from tournaments.formats.drop_in import DROP_IN
from tournaments.formats.groups import GROUPS
from tournaments.formats.round_robin import ROUND_ROBIN
from tournaments.services import drop_in, entries, results, rounds, teams
from tournaments.services.organising import create_tournament, describe
from tournaments.services.simulation import made_up_totals

from .cast import Cast
from .past import back_at
from .tournaments import play_on_paper

_GAME = timedelta(minutes=25)


def populate(cast: Cast) -> None:
    now = timezone.now()
    _play_groups(cast, now - timedelta(days=7))
    _play_a_club_match(cast, now - timedelta(days=3))
    _open_a_drop_in(cast, now - 2 * _GAME)


def _play_groups(cast: Cast, start: datetime) -> None:
    plan = Plan(format=GROUPS.key, groups=2, qualify=2, third_place=True, venue="paper", pace="manual")
    with back_at(start):
        t = create_tournament(_("Winter Trophy"), plan, by=cast.organiser)
        entries.admit(t.id, [cast.player.player, *cast.members[:6]], by=cast.organiser)
    play_on_paper(t.id, cast, start, None)


def _play_a_club_match(cast: Cast, start: datetime) -> None:
    """The visitor is the captain, and has brought on a substitute."""
    plan = as_teams(Plan(format=ROUND_ROBIN.key, venue="paper", pace="manual"), 4)
    home = [cast.player.player, *cast.members[:4]]
    names = [_("Kit Linden"), _("Lou Maple"), _("Mo Medlar"), _("Nia Olive")]
    guests = Player.objects.bulk_create(Player(name=name, is_visitor=True) for name in names)
    with back_at(start):
        t = create_tournament(_("Match against Orchard Lane"), plan, by=cast.organiser)
        team = teams.enter_team(t.id, _("Sample Club"), home, home[0].id, by=cast.organiser)
        teams.enter_team(t.id, _("Orchard Lane"), guests, guests[0].id, by=cast.organiser)
        rounds.start_round(t.id, 1, by=cast.organiser)
        teams.set_line_up(t.id, 1, team, [each.id for each in (*home[:3], home[4])], by=cast.player)
    play_on_paper(t.id, cast, start, None)


def _open_a_drop_in(cast: Cast, start: datetime) -> None:
    """One player is left waiting, so a visitor who joins in is paired at once."""
    chance = random.Random(7)
    plan = Plan(format=DROP_IN.key, venue="paper", starts_at=start)
    with back_at(start):
        t = create_tournament(_("Monday drop-in"), plan, by=cast.organiser)
        describe(
            t.id,
            description=_("Come when you can, and **play whoever is free**. Beginners are welcome."),
            place=_("The Reading Room"),
            fee=_("£2, with tea"),
            by=cast.organiser,
        )
        entries.admit(t.id, cast.members[:7], by=cast.organiser)
        drop_in.pair_now(t.id, by=cast.organiser)
    for number in range(6):
        with back_at(start + _GAME + number * _GAME / 6):
            match = store.load(TOURNAMENT, t.id).unfinished[0]
            results.enter_result(t.id, *match.key, made_up_totals(plan.terms, chance), by=cast.organiser)
