"""The stamp by which a table's page knows to fetch again the parts that the server words."""

from games.domain.state import GameState
from piquet_site.core.digests import digest


def stamp_notes(game: GameState) -> str:
    return digest(list_facts(game, 0))


def list_facts(game: GameState, refreshes: int) -> tuple[object, ...]:
    """List all that those parts depend on. `refreshes` counts changes outside the game's own events."""
    # A ruling holds hidden cards, which no digest may be made of, so rulings are only counted.
    cases = [(case.stage, len(case.looks)) for case in game.disputes.cases]
    closing = game.closing and game.closing.sequence
    ends = (game.status == "held", closing, bool(game.outcome), game.paused_until)
    return *ends, cases, len(game.disputes.rulings), game.seed_hash, refreshes
