from django.db import models

from accounts.players.models import Player


class Claim(models.Model):
    """A member says that a record without a login is theirs, and waits for an organiser to agree."""

    record = models.ForeignKey(Player, models.CASCADE, related_name="+")
    claimant = models.ForeignKey(Player, models.CASCADE, related_name="claims")

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["record", "claimant"], name="one_claim_a_record")]
