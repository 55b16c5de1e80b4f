from django.db import models
from django.utils import timezone

from accounts.players.models import Player
from piquet_site.core import ids

TEXT_LENGTH = 2000
AUDIENCE_LENGTH = 40


class Announcement(models.Model):
    id = models.CharField(primary_key=True, max_length=ids.LENGTH, default=ids.new_id)
    #: "club", or a kind and an id, as in "tournament:ID". It is also the live topic of the pages that show it.
    audience = models.CharField(max_length=AUDIENCE_LENGTH, db_index=True)
    #: Markdown.
    text = models.TextField()
    author = models.ForeignKey(Player, models.PROTECT, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["-created_at", "id"]
