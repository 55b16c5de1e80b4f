"""A player's skill apart from luck, from the reviews of their finished games."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime
from typing import Any, cast

import msgspec
from django.db.models import Q

from games.domain.review.skill import DealCosts, Sitting, Skill, add_up
from games.eventlog.events import Value
from games.services.costs import list_counted_games


class PlayerSkill(Value, frozen=True):
    #: Points differ between rule sets, so each is added up alone. The most played is first.
    rule_sets: list[Skill]
    #: Finished games that are left out until they have been reviewed.
    games_waiting: int


def collect_skill(player_ids: Sequence[str]) -> Any:
    """For the player's download."""
    return msgspec.to_builtins(read_skill(player_ids).rule_sets)


def read_skill(player_ids: Sequence[str]) -> PlayerSkill:
    """Add up the games of a player's records, in one query. A game between two of them is left out."""
    as_first, as_second = Q(first_id__in=player_ids), Q(second_id__in=player_ids)
    games = list_counted_games().filter(as_first | as_second).exclude(as_first & as_second)
    rows = games.order_by("played_at", "id").values_list("first_id", "rule_set", "played_at", "costs__deals")
    sittings, waiting = defaultdict[str, list[Sitting]](list), 0
    for first, rule_set, at, deals in rows:
        waiting += deals is None
        for costs in msgspec.convert(deals or [], list[DealCosts]):
            sittings[rule_set].append(Sitting(cast(datetime, at), 0 if first in player_ids else 1, costs))
    found = [add_up(rule_set, each) for rule_set, each in sittings.items()]
    return PlayerSkill(sorted(found, key=lambda skill: (-skill.deals, skill.rule_set)), waiting)
