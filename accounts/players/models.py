from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from piquet_base import ids, live

NAME_LENGTH = 80


class Player(models.Model):
    """Somebody who plays. The log knows a player by this id alone, so a row is never deleted."""

    id = models.CharField(primary_key=True, max_length=ids.LENGTH, default=ids.new_id, editable=False)
    name = models.CharField(_("name"), max_length=NAME_LENGTH, db_index=True)
    email = models.EmailField(_("email address"), blank=True)
    starting_rating = models.PositiveSmallIntegerField(
        _("starting rating"), null=True, blank=True, help_text=_("From elsewhere, on the 1500 scale.")
    )
    #: The program that plays for a computer player; empty for a person.
    bot = models.CharField(_("computer player"), max_length=20, blank=True, editable=False)
    joined_at = models.DateTimeField(_("joined"), auto_now_add=True)

    class Meta:
        verbose_name = _("player")
        verbose_name_plural = _("players")
        ordering = ["name", "id"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("player", args=[self.id])

    @property
    def topic(self) -> str:
        return live.player_topic(self.id)
