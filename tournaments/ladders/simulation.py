"""A ladder of computer players, who challenge one another for `simulate`."""

import random

from games.eventlog import store
from tournaments.domain import ladder
from tournaments.domain.evolve import TOURNAMENT
from tournaments.domain.state import TournamentState
from tournaments.services import drop_in

from .services import challenge

#: The ladder closes once there have been so many challenges for each player.
CHALLENGES_EACH = 2


def make_challenges(t: TournamentState) -> None:
    """With no challenge open, let all who can make one, in an order drawn from the seed; or close the ladder."""
    if t.unfinished or t.closed:
        return
    if len(t.rounds) >= CHALLENGES_EACH * len(t.rungs.order):
        drop_in.close(t.id, by=None)
        return
    chance = random.Random(f"{t.plan.seed} {len(t.rounds)}")
    for player in chance.sample(t.rungs.order, len(t.rungs.order)):
        if opponents := ladder.list_opponents(store.load(TOURNAMENT, t.id), player):
            challenge(t.id, player, chance.choice(opponents), by=None)
