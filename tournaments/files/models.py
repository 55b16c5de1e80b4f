from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from games.eventlog.projections import Projected
from games.models import Text
from piquet_site.core import ids


class Import(Projected):
    class Status(models.TextChoices):
        RUNNING = "running", _("Being imported")
        DONE = "done", _("Imported")
        UNDONE = "undone", _("Undone")
        FAILED = "failed", _("Failed")

    id = models.CharField(primary_key=True, max_length=ids.LENGTH)
    name = models.ForeignKey(Text, models.PROTECT, related_name="+")
    by = models.ForeignKey(Player, models.PROTECT, null=True, related_name="+")
    at = models.DateTimeField()
    status = models.CharField(max_length=10, choices=Status)
    events = models.PositiveIntegerField()
    games = models.PositiveIntegerField()
    #: Those who were new to the club.
    players = models.PositiveIntegerField()
    steps = models.PositiveIntegerField()

    class Meta:
        ordering = ["-at", "id"]

    def __str__(self) -> str:
        return str(self.name)

    def get_absolute_url(self) -> str:
        return reverse("import", args=[self.id])

    @property
    def can_be_undone(self) -> bool:
        return self.status in (self.Status.RUNNING, self.Status.DONE)

    @property
    def progress(self) -> int:
        """In per cent."""
        left = (
            ImportStep.objects.filter(import_id=self.id).count() if self.status == self.Status.RUNNING else 0
        )
        return 100 - -(-100 * left // max(self.steps, 1))


class ImportStep(models.Model):
    """What one short transaction has still to write. That transaction deletes the row, so none is done twice."""

    import_id = models.CharField(max_length=ids.LENGTH, db_index=True)
    work = models.TextField()


class NameAnswer(models.Model):
    """An organiser has said that this spelling, in a file, is that member."""

    key = models.CharField(primary_key=True, max_length=300)
    spelling = models.CharField(max_length=100)
    player = models.ForeignKey(Player, models.CASCADE, related_name="+")


class ListChange(models.Model):
    """What a list of players changed in a member's record. It is personal, so it is kept outside the log."""

    import_id = models.CharField(max_length=ids.LENGTH, db_index=True)
    player = models.ForeignKey(Player, models.CASCADE, related_name="+")
    #: By field, its value before and after.
    values = models.JSONField()
