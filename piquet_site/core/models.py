from datetime import timedelta

from django.db import models
from django.utils import timezone


class Uptime(models.Model):
    """A stretch of time during which the site was answering. The gaps between them are outages."""

    start = models.DateTimeField()
    end = models.DateTimeField(db_index=True)
    #: How often the clock had been set back before this stretch.
    era = models.PositiveIntegerField(default=0)
    #: How much of the gap before it was the clock being set forward.
    skipped = models.DurationField(default=timedelta)
    #: The sum of the jumps, forward and back, that came in quick succession before it.
    ahead = models.DurationField(default=timedelta)
    #: The latest time at which a deadline was counted in the outage that followed.
    counted_at = models.DateTimeField(null=True)
    #: Whether the work that follows an interruption has been done: see `interruptions`.
    caught_up = models.BooleanField(default=False)


class Submission(models.Model):
    """A request that has been acted on, and what it was answered: see `once`."""

    key = models.CharField(primary_key=True, max_length=32)
    answer = models.TextField()
    at = models.DateTimeField(default=timezone.now, db_index=True)


class OutboxRow(models.Model):
    """Work that waits for a sweep: see `outbox`."""

    outbox = models.CharField(max_length=20)
    subject = models.CharField(max_length=40, blank=True)
    detail = models.CharField(max_length=40, blank=True)

    class Meta:
        indexes = [models.Index(fields=["outbox", "subject"], name="outbox_subjects")]


class Presence(models.Model):
    """Who follows what in one web process: see `presence`."""

    source = models.CharField(primary_key=True, max_length=64)
    #: JSON: for each topic, the ids of the players who follow it.
    players = models.TextField()
    until = models.DateTimeField()
