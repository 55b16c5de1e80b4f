from django.db import models
from django.utils import timezone

from accounts.players.models import Player


class OneTimeLink(models.Model):
    """A link's hash. The row stays after use, so that the player can see who issued it."""

    digest = models.CharField(max_length=64, unique=True)
    #: None for an invitation, until it is used.
    player = models.ForeignKey(Player, models.PROTECT, null=True, related_name="links")
    issued_by = models.ForeignKey(Player, models.PROTECT, related_name="+")
    issued_at = models.DateTimeField(default=timezone.now)
    expires_at = models.DateTimeField()
    used_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ["-issued_at"]
