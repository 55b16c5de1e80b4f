"""Rating a duplicate match by its result, since its game's own points depend mostly on the cards."""

from datetime import datetime
from functools import lru_cache

from msgspec.structs import replace

from accounts.ratings.services import request_update
from games.domain.outcome import Outcome, unplayed
from games.eventlog import store
from games.eventlog.models import Head
from games.eventlog.streams import Change
from tournaments.domain.events import BoardsCommitted
from tournaments.domain.evolve import TOURNAMENT
from tournaments.domain.state import Round, TournamentState


def read_rated_outcomes(tournament_id: str) -> dict[str, list[tuple[datetime, Outcome]]]:
    """Return, by game, each result that its duplicate match has had, oldest first. Callers must not alter it."""
    head = Head.objects.filter(stream=TOURNAMENT.stream(tournament_id)).values_list("hash", flat=True).first()
    return _fold_outcomes(tournament_id, head)


# A player's page asks about every duplicate event of theirs, and an answer holds until the event's log grows.
@lru_cache(maxsize=512)
def _fold_outcomes(tournament_id: str, head: str | None) -> dict[str, list[tuple[datetime, Outcome]]]:
    found: dict[str, dict[datetime, Outcome]] = {}
    board_sets: set[str] = set()
    t: TournamentState | None = None
    for recorded in store.history(TOURNAMENT, tournament_id):
        before, t = t, TOURNAMENT.step(t, recorded)
        if isinstance(recorded.event, BoardsCommitted) and recorded.event.rates_result:
            board_sets.add(recorded.event.hash)
        for each in _changed_rounds(before, t):
            if each.board_set in board_sets:
                for game_id, outcome in _find_outcomes(t, each).items():
                    # The events of one write share a time, and only what the last of them leaves counts.
                    found.setdefault(game_id, {})[recorded.at] = outcome
    return {game_id: list(outcomes.items()) for game_id, outcomes in found.items()}


def rate_again(change: Change[TournamentState]) -> None:
    """Ask for new ratings for a whole duplicate round, since a ruling at one table can change every result."""
    t = change.after
    for each in _changed_rounds(change.before, t) if t.plan.rated else ():
        for game_id in _find_outcomes(t, each):
            request_update(game_id)


def _changed_rounds(before: TournamentState | None, after: TournamentState) -> list[Round]:
    """List the duplicate rounds that differ, among those whose boards have been released."""
    return [each for each in after.rounds if each.boards_seed and not (before and each in before.rounds)]


def _find_outcomes(t: TournamentState, each: Round) -> dict[str, Outcome]:
    outcomes = {}
    for match in each.matches.values():
        result = t.result_of(match)
        for game in match.games:
            if game.outcome is None or result is None:
                continue
            if game.outcome.ending != "played":  # It was cut short, and counts as any such game does.
                outcomes[game.id] = game.outcome
            elif result.lead is None:  # A forfeit has set it aside, so it has no duplicate result.
                outcomes[game.id] = unplayed("annulled")
            else:
                outcomes[game.id] = replace(game.outcome, winner=result.winner, totals=result.scores)
    return outcomes
