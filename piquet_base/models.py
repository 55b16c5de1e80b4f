from django.db import models
from django.utils import timezone


class Uptime(models.Model):
    """A stretch of time during which the site was answering. The gaps between them are outages."""

    start = models.DateTimeField()
    end = models.DateTimeField(db_index=True)


class Submission(models.Model):
    """A request that has been acted on, and what it was answered: see `once`."""

    key = models.CharField(primary_key=True, max_length=32)
    answer = models.TextField()
    at = models.DateTimeField(default=timezone.now, db_index=True)
