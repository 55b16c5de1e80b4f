from django.db import models

from games.play.models import Game


class DealReview(models.Model):
    """One deal's findings, asked for or kept. They can always be worked out again from the log."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="+", db_index=False)
    # The event of the deal's last move. If a ruling changes the play, this is no longer the row that is read.
    last_move = models.PositiveIntegerField()
    findings = models.JSONField(null=True)
    # Not `due_at`, which the health check reads: reviews wait their turn, and that is no fault.
    next_try_at = models.DateTimeField(null=True, db_index=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "last_move"], name="one_review_of_a_deal")]
