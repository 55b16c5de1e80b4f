from typing import cast

import msgspec
from django.db import models
from django.db.models import F, Q
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from accounts.models import Player
from accounts.talk.models import Remark
from piquet_site.core import ids

from .domain.outcome import UNPLAYED, BoardScores, Ending, Outcome
from .domain.state import PRACTICE
from .domain.terms import Terms
from .eventlog.models import StoredEvent, Text
from .eventlog.projections import Projected

__all__ = ["Game", "Seed", "StoredEvent", "Text"]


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


class Withheld(Projected):
    """A context whose games are on no list and in no rating: those of an import that is unfinished or undone."""

    context = models.CharField(primary_key=True, max_length=60)
    #: What follows the context's colon, such as a tournament's id.
    key = models.CharField(max_length=ids.LENGTH)
    import_id = models.CharField(max_length=ids.LENGTH, db_index=True)


class _ShownGames(models.Manager["Game"]):
    def get_queryset(self) -> models.QuerySet["Game"]:
        shown = super().get_queryset().exclude(context__startswith=PRACTICE)
        return shown.exclude(context__in=Withheld.objects.values("context"))


GameManager = _ShownGames.from_queryset(GameQuerySet)


class Game(Projected):
    """A game's row, for lists and deadlines. It holds no cards, and no score until the game is closed."""

    class Status(models.TextChoices):
        WAITING = "waiting", _("Waiting for the players")
        PLAYING = "playing", _("In play")
        HELD = "held", _("Waiting for the other tables")
        CLOSED = "closed", pgettext_lazy("game", "Finished")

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

    # One player's report of a paper game's totals, until the other confirms it.
    reported_seat = models.PositiveSmallIntegerField(null=True)
    reported_first = models.IntegerField(null=True)
    reported_second = models.IntegerField(null=True)
    disputed = models.BooleanField(_("disputed"), default=False)
    # An organiser who played in the game entered its result.
    entered_by_player = models.BooleanField(default=False)

    due_at = models.DateTimeField(null=True, db_index=True)
    bot_turn_since = models.DateTimeField(null=True, db_index=True)

    objects = GameManager()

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


class DisputeQuerySet(models.QuerySet["Dispute"]):
    def waiting(self) -> "DisputeQuerySet":
        """List those that need a ruling: tables that have stopped for one first, then the oldest."""
        shown = self.exclude(game__context__in=Withheld.objects.values("context"))
        found = shown.filter(stage=Dispute.Stage.OPEN).select_related(
            "game__first", "game__second", "raised_by"
        )
        return found.order_by(models.F("paused_until").asc(nulls_last=True), "raised_at")


class Dispute(Projected):
    """A dispute's row in the organisers' queue. What was said is in the game's stream."""

    class Stage(models.TextChoices):
        OPEN = "open", _("Waiting for a ruling")
        RULED = "ruled", _("Ruled on")
        WITHDRAWN = "withdrawn", pgettext_lazy("dispute or challenge", "Withdrawn")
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


class ChallengeQuerySet(models.QuerySet["Challenge"]):
    def of(self, player_id: str) -> "ChallengeQuerySet":
        mine = self.filter(Q(challenger_id=player_id) | Q(opponent_id=player_id))
        return mine.select_related("challenger", "opponent", "remark")

    def open(self) -> "ChallengeQuerySet":
        return self.filter(status=Challenge.Status.OPEN)

    def in_lobby(self) -> "ChallengeQuerySet":
        """List those that any member can find and take."""
        posted = self.open().filter(audience=Challenge.Audience.LOBBY, challenger__in=Player.objects.active())
        return posted.select_related("challenger", "opponent", "remark")


class Challenge(models.Model):
    """An offer of a casual game. It names games by id, since their rows belong to the log."""

    class Status(models.TextChoices):
        OPEN = "open", _("Waiting for an answer")
        ACCEPTED = "accepted", _("Accepted")
        DECLINED = "declined", _("Declined")
        WITHDRAWN = "withdrawn", pgettext_lazy("dispute or challenge", "Withdrawn")

    class Audience(models.TextChoices):
        MEMBER = "member", _("One member")
        LOBBY = "lobby", _("Any member")
        LINK = "link", _("Whoever has the link")

    id = models.CharField(primary_key=True, max_length=ids.LENGTH, default=ids.new_id, editable=False)
    challenger = models.ForeignKey(Player, models.PROTECT, related_name="+")
    audience = models.CharField(max_length=10, choices=Audience, default=Audience.MEMBER)
    #: None until somebody takes a challenge that named nobody.
    opponent = models.ForeignKey(Player, models.PROTECT, null=True, related_name="+")
    #: Holds the challenger's note.
    remark = models.ForeignKey(Remark, models.PROTECT, null=True, related_name="+", db_index=False)
    stored_terms = models.JSONField()
    rated = models.BooleanField()
    status = models.CharField(max_length=10, choices=Status, default=Status.OPEN)
    game_id = models.CharField(max_length=ids.LENGTH, blank=True, db_index=True)
    rematch_of = models.CharField(max_length=ids.LENGTH, blank=True, db_index=True)
    created_at = models.DateTimeField(auto_now_add=True)

    objects = ChallengeQuerySet.as_manager()

    class Meta:
        ordering = ["-created_at", "id"]
        indexes = [models.Index(fields=["audience"], condition=Q(status="open"), name="open_challenges")]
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
    def topic(self) -> str:
        return f"challenge:{self.id}"

    @property
    def note(self) -> str:
        return self.remark.typed if self.remark else ""

    @property
    def terms(self) -> Terms:
        return msgspec.convert(self.stored_terms, Terms)


class DealReview(models.Model):
    """One deal's findings, asked for or kept. They can always be worked out again from the log."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="+", db_index=False)
    # The event of the deal's last move. If a ruling changes the play, this is no longer the row that is read.
    last_move = models.PositiveIntegerField()
    findings = models.JSONField(null=True)
    # Not `due_at`, which the health check reads: reviews wait their turn, and that is no fault.
    next_try_at = models.DateTimeField(null=True, db_index=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "last_move"], name="one_review_of_a_deal")]


class GameCosts(models.Model):
    """What a finished game's review adds to its players' skill. It can always be worked out again from the log."""

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="costs")
    #: A `DealCosts` for each deal. None if the review failed; it is tried again at `next_try_at`.
    deals = models.JSONField(null=True)
    next_try_at = models.DateTimeField(null=True)


class Tally(Projected):
    """What ratings and statistics need of a finished game, beyond its `Game` row."""

    game = models.OneToOneField(
        Game, models.DO_NOTHING, primary_key=True, db_constraint=False, related_name="tally"
    )
    #: As in `accounts.ratings.model.Score`.
    dealt = models.SmallIntegerField()
    length = models.FloatField()
    #: False if the game can have closed only once, so that the log need not be asked.
    may_be_corrected = models.BooleanField()

    # Only games whose cards are in the log have these.
    deals = models.PositiveSmallIntegerField()
    first_piques = models.PositiveSmallIntegerField()
    first_repiques = models.PositiveSmallIntegerField()
    first_capets = models.PositiveSmallIntegerField()
    second_piques = models.PositiveSmallIntegerField()
    second_repiques = models.PositiveSmallIntegerField()
    second_capets = models.PositiveSmallIntegerField()
