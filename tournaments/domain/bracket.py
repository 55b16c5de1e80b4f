"""A tournament's knockout, or its playoff, worked out afresh from the results."""

from tournaments import pairing
from tournaments.pairing import BracketState, Seed, Status

from .events import Reseating
from .frozen import cached_per_state
from .stages import view_current_stage
from .state import TournamentState


def find_bracket(t: TournamentState) -> BracketState | None:
    """Give None until the bracket's first round is published."""
    return _resolve(t, seeds) if (seeds := t.bracket_seeds) else None


@cached_per_state
def _resolve(t: TournamentState, seeds: tuple[str, ...]) -> BracketState:
    view = view_current_stage(t)
    return pairing.resolve_bracket(view.stage.build_slots(len(seeds)), seeds, view.decisions)


def find_reseatings(t: TournamentState, seeds: tuple[str, ...] = ()) -> list[Reseating]:
    """Find published matches whose players are not those whom the results, or new `seeds`, put there.

    A later match that waits on one of them has no players until that is played.
    """
    if t.ended_early or not t.bracket_seeds:
        return []
    published = {
        match.slot: match for each in view_current_stage(t).rounds for match in each.meetings.values()
    }
    changes, to_replay = [], set()
    for state in _resolve(t, seeds or t.bracket_seeds).slots:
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
