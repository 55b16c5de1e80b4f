"""The choices that the forms for a dispute and a ruling offer: only what the game allows."""

from typing import Any

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.domain import decisions as d
from games.domain.events import Moved
from games.domain.play import GAME
from games.domain.replay import SEAT_ANGLES, Angle, unfold
from games.domain.rulings import allows
from games.domain.state import GameState
from games.engine import Seat
from games.eventlog import store
from games.labels.disputes import describe_decision
from games.presenters.replay_sentences import describe_step
from games.services.names import names_of

#: The choice of winner that stands for a draw.
DRAW = -1
#: Each kind of ruling's name, and what it does.
KINDS = {
    "stand": (_("Let it stand"), _("Nothing changes.")),
    "totals": (_("Set the totals"), _("Give the result of a game with real cards.")),
    "adjust": (_("Adjust a score or give a penalty"), _("Add points to one player, or take some away.")),
    "take-back": (_("Take back moves"), _("Go back to an earlier move of this deal, with the same cards.")),
    "void": (_("Void a deal"), _("That deal and any after it are played again, with new cards.")),
    "void-board": (_("Void a board"), _("It counts for nothing at this table.")),
    "time": (_("Give back time"), _("Add to one player's clock.")),
    "reopen": (_("Reopen the game"), _("Play goes on, as if it had not been resigned or lost on time.")),
    "award": (_("Award the game"), _("End it as a win for one player, or as a draw.")),
    "annul": (_("Annul the game"), _("It counts for nothing, in standings or in ratings.")),
    "reverse": (_("Reverse a ruling"), _("Undo an earlier ruling. Both stay on record.")),
}


def list_moves(game: GameState, angle: Angle) -> list[tuple[int, int, str]]:
    """List each move's event, deal and description, the latest first."""
    names = names_of(game)
    return [
        (step.sequence, step.before.cards.number, f"{step.sequence}. {describe_step(step, angle, names, '')}")
        for step in reversed(unfold(store.history(GAME, game.id)))
        if isinstance(step.recorded.event, Moved)
    ]


def list_subjects(game: GameState, seat: Seat) -> list[tuple[str, Any]]:
    """List what a player can dispute, grouped by deal. Empty if no cards have been dealt."""
    groups: dict[int, list[tuple[str, str]]] = {game.cards.number: []} if game.cards.deal else {}
    for sequence, deal, text in list_moves(game, SEAT_ANGLES[seat]):
        groups.setdefault(deal, []).append((f"event-{sequence}", text))
    choices: list[tuple[str, Any]] = [("", gettext("The game as a whole"))] if groups else []
    for deal, moves in groups.items():
        whole = (f"deal-{deal}", gettext("All of deal %(number)s") % {"number": deal})
        choices.append((gettext("Deal %(number)s") % {"number": deal}, [whole, *moves]))
    return choices


def list_kinds(game: GameState) -> dict[str, Any]:
    """List the kinds of ruling that the game allows now."""
    samples: dict[str, list[d.Decision]] = {
        "stand": [d.LetStand()] if game.verdict or not game.setup.paper else [],
        "totals": [d.SetTotals((0, 0))],
        "adjust": [d.AdjustScore(0, 1)],
        "take-back": [d.TakeBack(sequence) for sequence in game.deal_moves],
        "void": [d.Redeal(1)],
        "void-board": [d.VoidBoard(deal) for deal in range(1, game.draws + 1)],
        "time": [d.GiveTime(0, 1)],
        "reopen": [d.Reopen(0)],
        "award": [d.Award(None)],
        "annul": [d.Annul()],
        "reverse": [d.Reverse(ruling.number) for ruling in game.disputes.rulings],
    }
    return {kind: KINDS[kind] for kind in KINDS if any(allows(game, each) for each in samples[kind])}


def list_choices(game: GameState, kind: str) -> list[tuple[int, str]]:
    """List the moves, deals, rulings or players among which this kind of ruling chooses."""
    names = names_of(game)
    match kind:
        case "take-back":
            return [(at, text) for at, _deal, text in list_moves(game, "spectator") if at in game.deal_moves]
        case "void":
            return [(n, str(n)) for n in range(game.cards.number, 0, -1) if allows(game, d.Redeal(n))]
        case "void-board":
            return [(n, str(n)) for n in range(1, game.draws + 1) if allows(game, d.VoidBoard(n))]
        case "reverse":
            return [
                (ruling.number, f"{ruling.number}. {describe_decision(ruling.decision, names)}")
                for ruling in reversed(game.disputes.rulings)
                if allows(game, d.Reverse(ruling.number))
            ]
        case "award":
            return [*enumerate(names), (DRAW, gettext("A draw"))]
    return list(enumerate(names))
