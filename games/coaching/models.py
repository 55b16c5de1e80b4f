import msgspec
from django.db import models
from django.db.models import Q
from django.utils import timezone

from accounts.models import Player
from games.domain.review.puzzles import NEAR, Solution
from games.models import DealReview, Game
from piquet_site.core import ids


class Search(models.Model):
    """Marks a reviewed deal that has been searched for puzzles."""

    review = models.OneToOneField(DealReview, models.CASCADE, primary_key=True, related_name="search")
    #: Set if the search failed.
    retry_at = models.DateTimeField(null=True, db_index=True)


class PuzzleQuerySet(models.QuerySet["Puzzle"]):
    def shown(self) -> "PuzzleQuerySet":
        """Keep those whose cards are public. A duplicate game is not closed until its boards are released."""
        return self.filter(game__status=Game.Status.CLOSED).exclude(game__ending="annulled")


class Puzzle(models.Model):
    """A costly decision with a clear answer: a drill for its player, and perhaps a deal of the week.

    It names the decision; the position is read from the log.
    """

    id = models.CharField(primary_key=True, max_length=ids.LENGTH, default=ids.new_id, editable=False)
    game = models.ForeignKey(Game, models.CASCADE, related_name="+", db_index=False)
    sequence = models.PositiveIntegerField()
    player = models.ForeignKey(Player, models.PROTECT, related_name="+")
    deal = models.PositiveSmallIntegerField()
    #: 0 for a discard.
    trick = models.PositiveSmallIntegerField()
    cost = models.FloatField()
    stored_solution = models.JSONField()
    #: The Monday of the week whose deal it is.
    week = models.DateField(null=True, unique=True)

    objects = PuzzleQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "sequence"], name="one_puzzle_a_decision")]

    @property
    def solution(self) -> Solution:
        return msgspec.convert(self.stored_solution, Solution)


class Answer(models.Model):
    puzzle = models.ForeignKey(Puzzle, models.CASCADE, related_name="answers")
    player = models.ForeignKey(Player, models.PROTECT, related_name="+")
    #: Given to the deal of the week, and so shown to other members.
    weekly = models.BooleanField()
    cards = models.JSONField()
    loss = models.FloatField()
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["at", "id"]
        constraints = [
            models.UniqueConstraint(
                fields=["puzzle", "player"], condition=Q(weekly=True), name="one_answer_a_week"
            )
        ]

    @property
    def is_right(self) -> bool:
        return self.loss <= NEAR
