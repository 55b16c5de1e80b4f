"""A ladder with two months behind it, on which the visitor can make a challenge; and a game to confirm."""

import random
from datetime import timedelta

from django.utils import timezone
from django.utils.translation import gettext as _

from games.eventlog import store
from games.services.recording import record_game
from tournaments.domain.evolve import TOURNAMENT
from tournaments.domain.ladder import list_opponents
from tournaments.domain.plan import Plan
from tournaments.formats.ladder import LADDER
from tournaments.ladders import services
from tournaments.services import entries, results
from tournaments.services.organising import create_tournament
from tournaments.services.simulation import made_up_totals

from .cast import Cast
from .past import back_at

_CHALLENGES = 12
_BETWEEN = timedelta(days=5)


def populate(cast: Cast) -> None:
    by, chance, began = cast.organiser, random.Random(3), timezone.now() - (_CHALLENGES + 1) * _BETWEEN
    with back_at(began):
        t = create_tournament(_("Club Ladder"), Plan(format=LADDER.key), by=by)
        entries.admit(t.id, [*cast.members[:3], by.player, *cast.members[3:6]], by=by)
    for number in range(1, _CHALLENGES + 1):
        with back_at(began + number * _BETWEEN):
            t = store.load(TOURNAMENT, t.id)
            challenger = chance.choice(t.rungs.order[1:])
            match = services.challenge(
                t.id, challenger, chance.choice(list_opponents(t, challenger)), by=None
            )
            results.enter_result(t.id, *match.key, made_up_totals(t.plan.terms, chance), by=None)
    entries.enter(t.id, by=cast.player)
    first, second = store.load(TOURNAMENT, t.id).rungs.order[:2]
    services.challenge(t.id, second, first, by=None)
    record_game((cast.members[8], cast.player.player), (88, 103), by=cast.members[8])
