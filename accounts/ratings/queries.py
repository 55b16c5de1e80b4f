"""Ratings as they are shown."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace

from django.db.models import Sum
from django.utils import timezone
from django.utils.translation import gettext

from accounts.players.models import Player

from .model import Belief, aged, chance, newcomer
from .models import Rating, list_rule_sets
from .parameters import PROVISIONAL_ABOVE, RATED_RULE_SETS
from .plans import starting_ratings


@dataclass(frozen=True)
class Standing:
    """A player's rating today."""

    player: Player
    rule_set: str
    belief: Belief
    #: It began from a rating that the player had elsewhere.
    is_imported: bool = False

    @property
    def rule_set_label(self) -> str:
        return gettext(RATED_RULE_SETS[self.rule_set].label)

    @property
    def rating(self) -> int:
        return self.belief.rating

    @property
    def deviation(self) -> int:
        return self.belief.deviation

    @property
    def games(self) -> int:
        return self.belief.games

    @property
    def is_provisional(self) -> bool:
        return self.deviation > PROVISIONAL_ABOVE

    @property
    def is_ranked(self) -> bool:
        """Whether it takes a place in the club's list."""
        return self.is_imported or not self.is_provisional

    def __str__(self) -> str:
        return f"{self.rating}?" if self.is_provisional else str(self.rating)


def ratings_of(players: Collection[Player], rule_set: str) -> dict[str, Standing]:
    """Read these players' ratings, by id, in two queries.

    Somebody with no rated game stands at their starting rating, or 1500.
    """
    parameters = RATED_RULE_SETS[rule_set].parameters
    now, main_ids = timezone.now(), {player.main_id for player in players}
    stored = {r.player_id: r.belief for r in Rating.objects.filter(rule_set=rule_set, player_id__in=main_ids)}
    starting = starting_ratings(main_ids)

    def belief(main_id: str) -> Belief:
        return aged(parameters, stored.get(main_id) or newcomer(parameters, starting.get(main_id)), now)

    return {player.id: Standing(player, rule_set, belief(player.main_id)) for player in players}


def standings_of(player: Player) -> list[Standing]:
    """List the player's rating in each rule set that they have played, the most played first."""
    return _standings(player.ratings.order_by("-games", "rule_set"))


def ranking(rule_set: str) -> list[Standing]:
    """Rank the members who have a rating: those that take a place first, then the other provisional ones.

    An imported rating ranks its player from the start, and games then move it.
    """
    members, starting = Player.objects.members(), starting_ratings()
    rated = Rating.objects.filter(rule_set=rule_set, player__in=members).select_related("player")
    standings = [replace(each, is_imported=each.player.id in starting) for each in _standings(rated)]
    standings += [
        Standing(each, rule_set, newcomer(RATED_RULE_SETS[rule_set].parameters, starting[each.id]), True)
        for each in (members.exclude(ratings__rule_set=rule_set) if starting else ())
        if each.id in starting
    ]
    return sorted(standings, key=lambda each: (not each.is_ranked, -each.belief.mean, each.player.name_key))


def find_played_rule_sets() -> dict[str, str]:
    """Give the label of each rule set with a rated game, the most played first. With none, give the default's."""
    totals = Rating.objects.values("rule_set").annotate(total=Sum("games")).order_by("-total", "rule_set")
    labels = dict(list_rule_sets())
    return {name: labels[name] for name in [row["rule_set"] for row in totals] or list(labels)[:1]}


def chance_of(first: Standing, second: Standing, dealt: int = 0) -> int:
    """Give the first player's chance of winning, in per cent."""
    return round(100 * chance(RATED_RULE_SETS[first.rule_set].parameters, first.belief, second.belief, dealt))


def _standings(ratings: Iterable[Rating]) -> list[Standing]:
    now = timezone.now()
    return [
        Standing(
            each.player, each.rule_set, aged(RATED_RULE_SETS[each.rule_set].parameters, each.belief, now)
        )
        for each in ratings
    ]
