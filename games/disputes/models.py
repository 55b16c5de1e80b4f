from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from games.eventlog.projections import Projected, Rows
from games.play.models import Game
from games.play.state import GameState


class DisputeQuerySet(models.QuerySet["Dispute"]):
    def waiting(self) -> "DisputeQuerySet":
        """Those that need a ruling: tables that have stopped for one first, then the oldest."""
        found = self.filter(stage=Dispute.Stage.OPEN).select_related(
            "game__first", "game__second", "raised_by"
        )
        return found.order_by(models.F("paused_until").asc(nulls_last=True), "raised_at")


class Dispute(Projected):
    """For the organisers' queue. What was said is in the game's stream."""

    class Stage(models.TextChoices):
        OPEN = "open", _("Waiting for a ruling")
        RULED = "ruled", _("Ruled on")
        WITHDRAWN = "withdrawn", _("Withdrawn")
        SETTLED = "settled", _("Settled")

    id = models.CharField(primary_key=True, max_length=20)
    game = models.ForeignKey(Game, models.CASCADE, related_name="disputes", verbose_name=_("game"))
    number = models.PositiveSmallIntegerField()
    raised_by = models.ForeignKey(Player, models.PROTECT, related_name="+", verbose_name=_("raised by"))
    raised_at = models.DateTimeField(_("raised"))
    stage = models.CharField(_("state"), max_length=10, choices=Stage, db_index=True)
    director = models.ForeignKey(
        Player, models.PROTECT, null=True, related_name="+", verbose_name=_("named director")
    )
    paused_until = models.DateTimeField(_("play stopped until"), null=True)

    objects = DisputeQuerySet.as_manager()

    class Meta:
        verbose_name = _("dispute")
        verbose_name_plural = _("disputes")
        ordering = ["-raised_at", "id"]

    def __str__(self) -> str:
        return str(self.game)

    def get_absolute_url(self) -> str:
        return reverse("disputes", args=[self.game_id])


def dispute_rows(game: GameState) -> Rows:
    return {
        f"{game.id}-{case.number}": {
            "game_id": game.id,
            "number": case.number,
            "raised_by_id": game.setup.players[case.seat],
            "raised_at": case.at,
            "stage": case.stage,
            "director_id": case.director or None,
            "paused_until": game.paused_until if game.docket.paused_for == case.number else None,
        }
        for case in game.docket.cases
    }
