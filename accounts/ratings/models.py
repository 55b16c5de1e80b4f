from django.db import models
from django.utils.translation import gettext

from accounts.players.models import Player
from piquet_site.core import ids

from .model import Belief
from .parameters import RATED_RULE_SETS


def list_rule_sets() -> list[tuple[str, str]]:
    """Give the choices of rule set. As a function, they need no migration when one is added."""
    return [(name, gettext(each.label)) for name, each in RATED_RULE_SETS.items()]


class Rating(models.Model):
    """A projection: only `services` writes it."""

    player = models.ForeignKey(Player, models.PROTECT, related_name="ratings")
    rule_set = models.CharField(max_length=20, choices=list_rule_sets)
    mean = models.FloatField()
    variance = models.FloatField()
    games = models.PositiveIntegerField()
    played_at = models.DateTimeField()
    #: The `parameters.VERSION` that it was worked out with.
    version = models.PositiveSmallIntegerField(db_index=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["rule_set", "player"], name="one_rating_a_rule_set")]

    @property
    def belief(self) -> Belief:
        return Belief(self.mean, self.variance, self.games, self.played_at)


class RatingChange(models.Model):
    """A projection of `history.RatingStep`, which describes the columns."""

    rule_set = models.CharField(max_length=20, choices=list_rule_sets)
    player = models.ForeignKey(Player, models.PROTECT, related_name="rating_changes", db_index=False)
    game_id = models.CharField(max_length=ids.LENGTH, db_index=True)
    correction = models.PositiveSmallIntegerField()
    at = models.DateTimeField(db_index=True)
    opponent_id = models.CharField(max_length=ids.LENGTH, blank=True)
    rating = models.IntegerField()
    deviation = models.PositiveSmallIntegerField()
    change = models.IntegerField()
    expected = models.PositiveSmallIntegerField(null=True)

    class Meta:
        ordering = ["-at", "-correction", "-game_id"]
        indexes = [models.Index(fields=["player", "rule_set", "at"], name="changes_of_a_player")]
