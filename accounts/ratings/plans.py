"""Work out what the rating tables should hold. Nothing here writes."""

from collections.abc import Collection
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from django.db.models import Max, Q

from accounts import registries
from accounts.players.models import Player

from .history import History, RatingStep, Result
from .model import Belief, Parameters, newcomer
from .models import Rating, RatingChange
from .parameters import RATED_RULE_SETS, VERSION

RATING_COLUMNS = ("rule_set", "player_id", "mean", "variance", "games", "played_at", "version")
CHANGE_COLUMNS = ("rule_set", *RatingStep._fields)
# Beyond so many new results, looking each one up gains nothing over reading them all.
_MOST_TO_APPEND = 200

Row = tuple[Any, ...]


@dataclass(frozen=True)
class Plan:
    """Rows in the order of the columns above. With `is_whole` they are all there should be; else they are added."""

    is_whole: bool
    ratings: set[Row] = field(default_factory=set)
    changes: set[Row] = field(default_factory=set)


def plan_everything() -> Plan:
    return _replay(Plan(is_whole=True), _read(None), {})


def plan_update(game_ids: Collection[str]) -> Plan:
    """Go on from the stored ratings if these are only new games, later than all others. Else start afresh."""
    if "" in game_ids or len(game_ids) > _MOST_TO_APPEND or are_outdated():
        return plan_everything()
    results = _read(game_ids)
    latest = RatingChange.objects.aggregate(latest=Max("at"))["latest"]
    if RatingChange.objects.filter(game_id__in=game_ids).exists() or any(
        result.corrections or (latest and result.played_at <= latest) for result in results
    ):
        return plan_everything()
    stored = Rating.objects.filter(player_id__in={each for result in results for each in result.players})
    return _replay(Plan(is_whole=False), results, {(r.rule_set, r.player_id): r.belief for r in stored})


def are_outdated() -> bool:
    """Whether the ratings were worked out by a release with other parameters."""
    return Rating.objects.filter(Q(version__lt=VERSION) | Q(version__gt=VERSION)).exists()


def starting_ratings(player_ids: Collection[str] | None = None) -> dict[str, int | None]:
    """Read starting ratings by main record, preferring its own to that of a record merged into it."""
    players = Player.objects.exclude(starting_rating=None).order_by("id")
    if player_ids is not None:
        players = players.filter(Q(id__in=player_ids) | Q(merged_into__in=player_ids))
    rows = list(players.values_list("id", "merged_into_id", "starting_rating"))
    borrowed = {main: rating for _, main, rating in rows if main}
    return borrowed | {own: rating for own, main, rating in rows if not main}


def _read(game_ids: Collection[str] | None) -> list[Result]:
    """Read results under each person's main record, leaving out games between two records of one person."""
    main = dict(Player.objects.exclude(merged_into=None).values_list("id", "merged_into_id"))
    results = []
    for read in registries.results.values():
        for result in read(game_ids):
            one, other = result.players
            if one in main or other in main:
                result = result._replace(players=(main.get(one) or one, main.get(other) or other))
            if result.players[0] != result.players[1]:
                results.append(result)
    return results


def _replay(plan: Plan, results: list[Result], known: dict[tuple[str, str], Belief]) -> Plan:
    starting = starting_ratings()

    def start(rule_set: str, parameters: Parameters, player_id: str) -> Belief:
        return known.get((rule_set, player_id)) or newcomer(parameters, starting.get(player_id))

    for rule_set, rated in RATED_RULE_SETS.items():
        history = History(rated.parameters, partial(start, rule_set, rated.parameters))
        history.add(result for result in results if result.rule_set == rule_set)
        beliefs = history.beliefs.items()
        plan.ratings.update((rule_set, who, *belief, VERSION) for who, belief in beliefs if belief.games)
        plan.changes.update((rule_set, *line) for line in history.lines)
    return plan
