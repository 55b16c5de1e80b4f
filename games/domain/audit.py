"""What `verify` checks in a game beyond its chain: that the services could have written every event."""

from collections.abc import Sequence

from games.eventlog.chain import Fault
from games.eventlog.events import Event, Recorded

from . import events as e
from . import shuffle
from .play import check, due, evolve
from .state import GameState, begin


def audit(events: Sequence[Recorded]) -> GameState:
    """Raise `Fault` unless every pack came from its seed, every move was legal and every result follows."""
    seeds = {
        shuffle.commitment(r.event.seed): r.event.seed for r in events if isinstance(r.event, e.SeedRevealed)
    }
    recorded = events[0]
    try:
        game = begin(recorded)
        for recorded in events[1:]:
            check(game, recorded.event, recorded.actor, recorded.at)
            if problem := _find_seed_problem(game, recorded.event, seeds.get(game.seed_hash)):
                raise Fault(recorded.stream, recorded.sequence, problem)
            game = evolve(game, recorded)
    except (ValueError, LookupError, OverflowError) as error:
        problem = f"{recorded.event.type} cannot have happened here: {error}"
        raise Fault(recorded.stream, recorded.sequence, problem) from error
    if missing := due(game):
        raise Fault(recorded.stream, recorded.sequence + 1, f"it is missing: {missing.type} must follow")
    return game


def _find_seed_problem(game: GameState, event: Event, seed: str | None) -> str | None:
    """Check the server's own honesty, which is no part of `check`."""
    match event:
        case e.SeatReady(seat, entropy, filled_in=True) if entropy != shuffle.fill_in(game.seed_hash, seat):
            return "the server chose the randomness that it filled in"
        # A running game's seed is still secret, so its packs are checked once it is over.
        case e.CardsCut(cards) | e.CardsDealt(cards) if seed and game.next_pack(seed)[: len(cards)] != cards:
            return "these cards did not come from the seed"
        case e.SeedCommitted(seed_hash) if game.setup.board_set not in ("", seed_hash):
            return "the seed is not that of the round's boards"
        case e.SeedRevealed(revealed) if shuffle.commitment(revealed) != game.seed_hash:
            return "the seed is not the one that was committed to"
    return None
