"""What the table's socket says to a page beside the view."""

from typing import Any

from accounts.models import User
from games.domain.state import GameState
from games.services.seats import TableView
from piquet_site.core.digests import digest


def describe_page(
    game: GameState, table: TableView, user: User | None, kept: dict[str, Any]
) -> dict[str, Any]:
    """Give a stamp that changes whenever the parts that the server words do. This runs for every push."""
    if kept.pop("refresh", False) and game.outcome:  # The ratings have changed, or a rematch is offered.
        kept["refreshes"] = kept.get("refreshes", 0) + 1
    facts = _list_facts(game, kept.get("refreshes", 0))
    if kept.get("facts") != facts:
        kept.update(facts=facts, notes=digest(facts))
    return {"notes": kept["notes"]}


def stamp_notes(game: GameState) -> str:
    return digest(_list_facts(game, 0))


def _list_facts(game: GameState, refreshes: int) -> tuple[object, ...]:
    # A ruling holds hidden cards, which no digest may be made of, so rulings are only counted.
    cases = [(case.stage, len(case.looks)) for case in game.disputes.cases]
    closing = game.closing and game.closing.sequence
    ends = (game.status == "held", closing, bool(game.outcome), game.paused_until)
    return *ends, cases, len(game.disputes.rulings), game.seed_hash, refreshes
