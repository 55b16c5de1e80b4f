"""Drawing lots. What is drawn goes into an event, so it is never drawn again."""

import random
from collections.abc import Sequence

from tournaments.domain.state import TournamentState

_TICKETS = 10**9


def draw_ticket(t: TournamentState) -> int:
    """Draw a new entrant's place among those of equal rating. A league seeds its own divisions."""
    return 0 if t.parent else 1 + _chance(t).randrange(_TICKETS)


def draw_players(t: TournamentState, players: Sequence[str], count: int) -> list[str]:
    return _chance(t).sample(players, count)


def _chance(t: TournamentState) -> random.Random:
    return random.Random(f"{t.plan.seed} {len(t.entries)}") if t.plan.seed else random.SystemRandom()
