from django.db import models
from django.db.models import F, Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.players.models import Player

TEXT_LENGTH = 200

#: What one tap says. Only the key is stored, so each reader has it in their own language. Never rename a key.
PHRASES = {
    "hello": _("Hello!"),
    "good-luck": _("Good luck!"),
    "well-played": _("Well played!"),
    "one-moment": _("One moment."),
    "thanks": _("Thank you."),
    "good-game": _("Good game!"),
}


class Remark(models.Model):
    """A line of a table's chat, or the note on an offer."""

    class Kind(models.TextChoices):
        SAID = "said"
        #: In a game that can still be disputed, `typed` is kept for a director.
        ERASED = "erased"
        #: Its author is a director, who has read the lines before it.
        READ = "read"

    #: Where it was said, such as "game:ID".
    place = models.CharField(max_length=80, db_index=True)
    kind = models.CharField(max_length=10, choices=Kind, default=Kind.SAID)
    author = models.ForeignKey(Player, models.PROTECT, related_name="+", db_index=False)
    typed = models.CharField(max_length=TEXT_LENGTH, blank=True)
    phrase = models.CharField(max_length=20, blank=True)
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["id"]
        indexes = [models.Index(fields=["author", "at"], name="remarks_of_an_author")]

    @property
    def text(self) -> str:
        """What it says, in the reader's language."""
        if self.kind == self.Kind.ERASED:
            return str(_("This message was erased."))
        if self.kind == self.Kind.READ:
            return _("%(name)s, a director, read this chat for a dispute.") % {"name": self.author}
        return str(PHRASES[self.phrase]) if self.phrase else self.typed

    @property
    def text_for_director(self) -> str:
        if self.kind == self.Kind.ERASED and self.typed:
            return _("Erased by its author: %(text)s") % {"text": self.typed}
        return self.text


class Silence(models.Model):
    """One player's choice not to hear from another."""

    class Level(models.TextChoices):
        MUTED = "muted", _("Muted")
        BLOCKED = "blocked", _("Blocked")

    by = models.ForeignKey(Player, models.PROTECT, related_name="+", db_index=False)
    player = models.ForeignKey(Player, models.PROTECT, related_name="+")
    level = models.CharField(max_length=10, choices=Level)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["by", "player"], name="one_silence_a_pair"),
            models.CheckConstraint(condition=~Q(by=F("player")), name="silence_has_two_players"),
        ]
