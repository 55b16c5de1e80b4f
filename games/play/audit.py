"""What `verify` checks in a game beyond its chain and the legality of each move. Pure."""

from collections.abc import Sequence

from games.eventlog.chain import Fault
from games.eventlog.events import Recorded

from . import events as e
from . import shuffle
from .state import GameState, begin, evolve


def audit(events: Sequence[Recorded]) -> GameState:
    """Raise `Fault` unless every pack came from its seed and every result from the play."""
    seeds = {
        shuffle.commitment(r.event.seed): r.event.seed for r in events if isinstance(r.event, e.SeedRevealed)
    }
    game = begin(events[0])
    for recorded in events[1:]:
        if problem := _find_problem(game, recorded, seeds.get(game.seed_hash)):
            raise Fault(recorded.stream, recorded.sequence, problem)
        game = evolve(game, recorded)
    if game.verdict != game.outcome or (game.outcome and game.seed_hash and not game.seed):
        raise Fault(events[-1].stream, len(events) + 1, "it is missing: the game ended but was not closed")
    return game


def _find_problem(game: GameState, recorded: Recorded, seed: str | None) -> str | None:
    match recorded.event:
        case e.SeedCommitted() if game.seed_hash and not game.seed:
            return "the seed was replaced without being revealed"
        case e.SeatReady(seat) if game.entropy[seat] or not game.seed_hash:
            return "a seat's randomness must come once, after the seed's hash"
        case e.SeatReady(seat, entropy, filled_in=True) if entropy != shuffle.fill_in(game.seed_hash, seat):
            return "the server chose the randomness that it filled in"
        case e.CardsCut(cards) | e.CardsDealt(cards):
            return _check_cards(game, cards, seed)
        case e.Moved(seat, number) if (seat, number) != (game.turn, game.number):
            return "the move is out of turn"
        case e.Moved(seat) | e.Resigned(seat) | e.SeatReady(seat) if (
            recorded.actor != game.setup.players[seat]
        ):
            return "somebody else acted for this seat"
        case e.TimeRanOut(seat) if seat != game.turn or game.deadline is None or recorded.at < game.deadline:
            return "the player's time had not run out"
        case e.GameClosed(outcome) if outcome != game.verdict:
            return "the recorded result is not the one that the play gives"
        case e.SeedRevealed(revealed) if shuffle.commitment(revealed) != game.seed_hash:
            return "the seed is not the one that was committed to"
    return None


def _check_cards(game: GameState, cards: tuple[str, ...], seed: str | None) -> str | None:
    if game.status != "playing" or game.seed:
        return "cards were drawn while the game was not in play"
    # A running game's seed is still secret, so its packs are checked once it is over.
    if (
        seed
        and shuffle.shuffled(game.cards.rules.pack, seed, game.entropy, game.draws)[: len(cards)] != cards
    ):
        return "these cards did not come from the seed"
    return None
