from typing import cast

import msgspec
from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from games.eventlog.projections import Projected
from piquet_base import ids

from .outcome import UNPLAYED, BoardScores, Ending, Outcome

ENDINGS = {
    "played": _("Played out"),
    "entered": _("Played, result entered"),
    "resigned": _("Resigned"),
    "time": _("Lost on time"),
    "no-show": _("Not played"),
    "awarded": _("Awarded by a director"),
    "annulled": _("Annulled"),
}


class GameQuerySet(models.QuerySet["Game"]):
    def of(self, *player_ids: str) -> "GameQuerySet":
        return self.filter(Q(first_id__in=player_ids) | Q(second_id__in=player_ids))

    def with_a_score(self) -> "GameQuerySet":
        return self.exclude(ending__in=["", *UNPLAYED])

    def unfinished(self) -> "GameQuerySet":
        return self.filter(status__in=[Game.Status.WAITING, Game.Status.PLAYING, Game.Status.HELD])

    def with_players(self) -> "GameQuerySet":
        return self.select_related("first", "second")


class Game(Projected):
    """For lists and deadlines. It holds nothing hidden: no cards, and no score until the game is closed."""

    class Status(models.TextChoices):
        WAITING = "waiting", _("Waiting for the players")
        PLAYING = "playing", _("In play")
        HELD = "held", _("Waiting for the other tables")
        CLOSED = "closed", _("Finished")

    id = models.CharField(primary_key=True, max_length=ids.LENGTH)
    first = models.ForeignKey(Player, models.PROTECT, related_name="+", verbose_name=_("first player"))
    second = models.ForeignKey(Player, models.PROTECT, related_name="+", verbose_name=_("second player"))
    rule_set = models.CharField(_("rules"), max_length=20)
    context = models.CharField(max_length=60, db_index=True)
    rated = models.BooleanField(_("rated"))
    paper = models.BooleanField(_("on paper"))
    status = models.CharField(_("status"), max_length=10, choices=Status, db_index=True)
    to_move = models.ForeignKey(Player, models.PROTECT, null=True, related_name="+", db_index=False)
    created_at = models.DateTimeField(_("created"), db_index=True)
    started_at = models.DateTimeField(null=True)
    played_at = models.DateTimeField(null=True)

    ending = models.CharField(max_length=10, choices=ENDINGS, blank=True)
    winner_seat = models.PositiveSmallIntegerField(null=True)
    first_total = models.IntegerField(null=True)
    second_total = models.IntegerField(null=True)
    value = models.IntegerField(null=True)
    boards = models.JSONField(null=True)
    # The event that last closed it; 0 and empty while it runs.
    closing_sequence = models.PositiveIntegerField()
    closing_hash = models.CharField(max_length=64, blank=True)

    # One player's report of a paper game's totals, while it waits for the other's word.
    reported_seat = models.PositiveSmallIntegerField(null=True)
    reported_first = models.IntegerField(null=True)
    reported_second = models.IntegerField(null=True)
    disputed = models.BooleanField(_("disputed"), default=False)
    # An organiser who played in the game entered its result.
    entered_by_player = models.BooleanField(default=False)

    due_at = models.DateTimeField(null=True, db_index=True)
    bot_turn_since = models.DateTimeField(null=True, db_index=True)

    objects = GameQuerySet.as_manager()

    class Meta:
        verbose_name = _("game")
        verbose_name_plural = _("games")
        ordering = ["-created_at", "id"]

    def __str__(self) -> str:
        return f"{self.first} – {self.second}"

    def get_absolute_url(self) -> str:
        return reverse("game", args=[self.id])

    @property
    def players(self) -> tuple[Player, Player]:
        return self.first, self.second

    @property
    def winner(self) -> Player | None:
        return None if self.winner_seat is None else self.players[self.winner_seat]

    @property
    def reporter(self) -> Player | None:
        return None if self.reported_seat is None else self.players[self.reported_seat]

    @property
    def outcome(self) -> Outcome | None:
        if not self.ending:
            return None
        totals = (self.first_total or 0, self.second_total or 0)
        boards = msgspec.convert(self.boards, BoardScores) if self.boards else None
        return Outcome(cast(Ending, self.ending), self.winner_seat, totals, self.value or 0, boards)


class Seed(models.Model):
    """A game's secret, which waits here, outside the log, until the game closes."""

    hash = models.CharField(primary_key=True, max_length=64)
    secret = models.CharField(max_length=64)
