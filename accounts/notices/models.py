from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.players.models import Player
from piquet_site.core import ids


class Kind(models.TextChoices):
    PAIRING = "pairing", _("Your pairing")
    YOUR_TURN = "your-turn", _("Your turn in a slow game")
    REMINDER = "reminder", _("Reminder")
    CONFIRM = "confirm", _("A result to confirm")
    RULING = "ruling", _("Disputes and rulings")
    RECEIPT = "receipt", _("Your receipt for a game")
    CHALLENGE = "challenge", _("A challenge")
    FIXTURE = "fixture", _("Your league fixture")
    NEWS = "news", _("Announcements")
    #: What was done to the player's account. These cannot be turned off.
    ACCOUNT = "account", _("Your account")


class Notice(models.Model):
    id = models.CharField(primary_key=True, max_length=ids.LENGTH, default=ids.new_id)
    player = models.ForeignKey(Player, models.PROTECT, related_name="notices")
    kind = models.CharField(max_length=10, choices=Kind)
    #: Names the occasion, so that telling of it again tells nobody twice.
    key = models.CharField(max_length=200)
    #: The stored name of a `Message`, and its fields.
    message = models.CharField(max_length=60, default="written")
    values = models.JSONField(default=dict)
    url = models.CharField(max_length=300, blank=True)
    created_at = models.DateTimeField(default=timezone.now)
    is_read = models.BooleanField(default=False)

    #: Set by `wording.word_notices`.
    text: str

    class Meta:
        ordering = ["-created_at", "id"]
        constraints = [models.UniqueConstraint(fields=["player", "key"], name="one_notice_an_occasion")]
        indexes = [models.Index(fields=["player"], condition=models.Q(is_read=False), name="unread_notices")]

    @property
    def headline(self) -> str:
        """The first paragraph, which is all that a list or a mail's subject shows."""
        return self.text.partition("\n\n")[0]

    @property
    def detail(self) -> str:
        return self.text.partition("\n\n")[2]
