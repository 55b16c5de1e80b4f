from django.db import models


class Uptime(models.Model):
    """A stretch of time during which the site was answering. The gaps between them are outages."""

    start = models.DateTimeField()
    end = models.DateTimeField(db_index=True)
