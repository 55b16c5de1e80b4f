"""A tournament's knockout, or its playoff, worked out afresh from the results. Pure."""

from collections.abc import Sequence

from tournaments import pairing
from tournaments.pairing import BracketState, Decision, Seed, Status

from .events import Reseating
from .matches import Match
from .state import TournamentState


def find_bracket(t: TournamentState) -> BracketState | None:
    """None until the bracket's first round is published."""
    return resolve(t, seeds) if (seeds := t.bracket_seeds) else None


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


def find_reseatings(t: TournamentState, seeds: Sequence[str] = ()) -> list[Reseating]:
    """Published matches whose players are no longer the ones that the results, or new `seeds`, put there.

    A later match that waits on one of them has no players until that is played.
    """
    if t.ended_early or not t.bracket_seeds:
        return []
    published = {match.slot: match for match in t.matches}
    changes, to_replay = [], set()
    for state in resolve(t, seeds or t.bracket_seeds).slots:
        match, (first, second) = published.get(state.slot.id), state.players
        if state.status is Status.WAITING:
            differs = any(not isinstance(feed, Seed) and feed.slot in to_replay for feed in state.slot.feeds)
        else:
            differs = {first, second} != set(match.players) if match else state.status is Status.READY
        if differs:
            to_replay.add(state.slot.id)
        if differs and match:
            known = (first, second) if first and second and state.status is not Status.WAITING else None
            changes.append(Reseating(match.round, match.table, known))
    return sorted(changes, key=lambda change: (change.round, change.table))
