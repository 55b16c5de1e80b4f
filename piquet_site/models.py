from django.db import models
from django.utils import timezone

from accounts.models import Player


class BackupDownload(models.Model):
    """A backup holds every hand and seed, so each download is on record."""

    player = models.ForeignKey(Player, models.PROTECT, related_name="+")
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["-at"]


class Pulse(models.Model):
    """One row: when a worker last ran a task that beat sent."""

    at = models.DateTimeField()
    #: Tells which home that worker had, by its secret key.
    key_hash = models.CharField(max_length=64, default="")
