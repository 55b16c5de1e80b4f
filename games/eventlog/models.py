from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext

from piquet_site.core import ids


class StoredEvent(models.Model):
    """A row of the log. Only `store.write` adds one; the database refuses to change or remove it."""

    stream = models.CharField(max_length=40)
    sequence = models.PositiveIntegerField()
    type = models.CharField(max_length=60)
    version = models.PositiveSmallIntegerField()
    # Text, not JSON: it is hashed as stored, and jsonb would reorder it.
    payload = models.TextField()
    actor = models.CharField(max_length=ids.LENGTH, blank=True)
    at = models.DateTimeField()
    request_key = models.CharField(max_length=64, blank=True)
    hash = models.CharField(max_length=64)

    class Meta:
        db_table = "event_log"
        constraints = [
            models.UniqueConstraint(fields=["stream", "sequence"], name="one_event_a_place"),
            models.UniqueConstraint(
                fields=["stream", "actor", "request_key"],
                condition=~Q(request_key=""),
                name="one_event_a_request",
            ),
        ]


class Head(models.Model):
    """The last event written to a stream, kept apart because a chain cannot show that its own end is gone.

    A trigger keeps it (see `guard`). It is not a projection: the log is checked against it.
    """

    stream = models.CharField(primary_key=True, max_length=40)
    sequence = models.PositiveIntegerField()
    hash = models.CharField(max_length=64)

    class Meta:
        db_table = "event_head"


class AcceptedFault(models.Model):
    """Damage to the log that the club has chosen to live with. `verify` still lists it, but passes."""

    stream = models.CharField(max_length=40)
    description = models.TextField()
    at = models.DateTimeField(default=timezone.now)


class Text(models.Model):
    """Something that a person typed. Events hold its id and salted hash, so erasing it changes no event."""

    id = models.CharField(primary_key=True, max_length=ids.LENGTH, default=ids.new_id)
    author = models.CharField(max_length=ids.LENGTH, blank=True, db_index=True)
    body = models.TextField(blank=True)
    salt = models.CharField(max_length=32, blank=True)

    def __str__(self) -> str:
        return gettext("[erased]") if self.is_erased else self.body

    @property
    def is_erased(self) -> bool:
        return not self.salt
