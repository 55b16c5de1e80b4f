"""Which games are rated, and how each came out, for `accounts.ratings`."""

import math
from collections import defaultdict
from collections.abc import Collection, Iterator
from datetime import datetime
from itertools import groupby

from django.db.models import QuerySet

from accounts.ratings.history import Correction, Result
from accounts.ratings.model import Score
from accounts.ratings.services import request_update
from games.domain.events import GameClosed
from games.domain.outcome import Outcome
from games.domain.play import GAME, result_changed
from games.domain.state import GameState
from games.eventlog import store
from games.eventlog.streams import Change
from games.models import Game

from . import contexts

_ON_POINTS = ("played", "entered")
_COLUMNS = (
    *("id", "rule_set", "first_id", "second_id", "played_at"),
    *("ending", "winner_seat", "first_total", "second_total"),
    *("tally__dealt", "tally__length", "tally__deals"),
)


def request_rating_update(change: Change[GameState]) -> None:
    game = change.after
    is_redated = game.outcome and change.before and change.before.played_at != game.played_at
    if game.setup.rated and (result_changed(change) or is_redated):
        request_update(game.id)


def _score(outcome: Outcome, dealt: int, length: float, *, was_dealt: bool) -> Score | None:
    margin = margin_of(outcome, was_dealt=was_dealt)
    return None if margin is None else Score(margin, dealt, length, outcome.has_margin)


def margin_of(outcome: Outcome, *, was_dealt: bool) -> float | None:
    """Find the first seat's margin, or None if the outcome is not rated. Giving up before a card is a forfeit."""
    if outcome.ending in _ON_POINTS:
        return outcome.totals[0] - outcome.totals[1]
    if not outcome.has_score or not (was_dealt or any(outcome.totals)):
        return None
    return 0 if outcome.winner is None else (math.inf, -math.inf)[outcome.winner]


def read_results(game_ids: Collection[str] | None) -> Iterator[Result]:
    games = Game.objects.filter(rated=True, tally__isnull=False).order_by()
    if game_ids is not None:
        games = games.filter(id__in=game_ids)
    closings = _read_closings(games.filter(tally__may_be_corrected=True))
    duplicates = read_duplicate_results(games)
    for row in games.values_list(*_COLUMNS):
        game_id, rule_set, first, second, at, ending, winner, one, other, dealt, length, deals = row
        outcomes = closings.get(game_id) or [(at, Outcome(ending, winner, (one, other), 0))]
        if game_id in duplicates:
            # Comparing the tables has already taken out the worth of dealing first.
            outcomes, dealt = duplicates[game_id], 0
        scores = [(when, _score(outcome, dealt, length, was_dealt=deals > 0)) for when, outcome in outcomes]
        # A ruling that leaves the margin as it was corrects nothing here.
        versions = [Correction(*next(same)) for _, same in groupby(scores, key=lambda each: each[1])]
        if versions[0].score or versions[1:]:
            yield Result(game_id, rule_set, (first, second), at, versions[0].score, tuple(versions[1:]))


def read_duplicate_results(games: QuerySet[Game]) -> dict[str, list[tuple[datetime, Outcome]]]:
    """Ask their tournaments for every result that the duplicate matches among these games have had."""
    results: dict[str, list[tuple[datetime, Outcome]]] = {}
    for context in games.filter(boards__isnull=False).order_by().values_list("context", flat=True).distinct():
        home, key = contexts.find(context)
        results |= home.rated_outcomes(key)
    return results


def _read_closings(games: QuerySet[Game]) -> dict[str, list[tuple[datetime, Outcome]]]:
    """Read every result that these games have had."""
    closings = defaultdict(list)
    for recorded, closed in store.find_events(GAME, games, GameClosed):
        closings[recorded.stream_id].append((recorded.at, closed.outcome))
    return closings
