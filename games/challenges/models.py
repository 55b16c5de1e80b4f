import msgspec
from django.db import models
from django.db.models import F, Q
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from games.play.terms import Terms
from piquet_base import ids


class ChallengeQuerySet(models.QuerySet["Challenge"]):
    def of(self, player_id: str) -> "ChallengeQuerySet":
        mine = self.filter(Q(challenger_id=player_id) | Q(opponent_id=player_id))
        return mine.select_related("challenger", "opponent")

    def open(self) -> "ChallengeQuerySet":
        return self.filter(status=Challenge.Status.OPEN)


class Challenge(models.Model):
    """An offer of a casual game. It names games by id, since their rows belong to the log."""

    class Status(models.TextChoices):
        OPEN = "open", _("Waiting for an answer")
        ACCEPTED = "accepted", _("Accepted")
        DECLINED = "declined", _("Declined")
        WITHDRAWN = "withdrawn", _("Withdrawn")

    id = models.CharField(primary_key=True, max_length=ids.LENGTH, default=ids.new_id, editable=False)
    challenger = models.ForeignKey(Player, models.PROTECT, related_name="+")
    opponent = models.ForeignKey(Player, models.PROTECT, related_name="+")
    stored_terms = models.JSONField()
    rated = models.BooleanField()
    status = models.CharField(max_length=10, choices=Status, default=Status.OPEN)
    game_id = models.CharField(max_length=ids.LENGTH, blank=True, db_index=True)
    rematch_of = models.CharField(max_length=ids.LENGTH, blank=True, db_index=True)
    created_at = models.DateTimeField(auto_now_add=True)

    objects = ChallengeQuerySet.as_manager()

    class Meta:
        ordering = ["-created_at", "id"]
        constraints = [
            models.CheckConstraint(condition=~Q(challenger=F("opponent")), name="challenge_has_two_players"),
            models.UniqueConstraint(
                fields=["challenger", "opponent"],
                condition=Q(status="open"),
                name="one_open_challenge_a_pair",
            ),
        ]

    def get_absolute_url(self) -> str:
        if self.status == self.Status.ACCEPTED:
            return reverse("game", args=[self.game_id])
        return reverse("challenge", args=[self.id])

    @property
    def terms(self) -> Terms:
        return msgspec.convert(self.stored_terms, Terms)
