"""A tournament's knockout, or its playoff, worked out afresh from the results. Pure."""

from collections.abc import Sequence

from tournaments import pairing
from tournaments.pairing import BracketState, Decision, Status

from .events import Reseating
from .matches import Match
from .state import TournamentState


def find_bracket(t: TournamentState) -> BracketState | None:
    """None until the bracket's first round is published."""
    first = next((each for each in t.rounds if each.in_bracket), None)
    return resolve(t, first.sheet.seeds) if first else None


def resolve(t: TournamentState, seeds: Sequence[str]) -> BracketState:
    if t.plan.format == "double-knockout":
        slots = pairing.build_double_knockout(len(seeds))
    else:
        slots = pairing.build_knockout(len(seeds), third_place=t.plan.third_place)
    decisions = {
        match.slot: decision for match in t.matches if match.slot and (decision := _decide(t, match))
    }
    # A player who has withdrawn is paired and forfeits, so that each walkover is on record.
    return pairing.resolve_bracket(slots, seeds, decisions)


def _decide(t: TournamentState, match: Match) -> Decision | None:
    if match.slot in t.upheld:
        return Decision(match.players, t.upheld[match.slot])
    return Decision(match.players, t.winner_of(match)) if t.result_of(match) else None


def find_reseatings(t: TournamentState) -> list[Reseating]:
    """Published matches whose players are no longer the ones that the results put there."""
    bracket = find_bracket(t)
    slots = {state.slot.id: state for state in bracket.slots} if bracket else {}
    changes = []
    for match in t.matches:
        state = slots.get(match.slot)
        if state and state.status is not Status.WAITING and set(state.players) != set(match.players):
            first, second = state.players
            changes.append(Reseating(match.round, match.table, (first, second) if first and second else None))
    return changes
