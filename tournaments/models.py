from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from games.eventlog.projections import Projected
from games.models import Game, Text, Withheld
from piquet_site.core import ids
from tournaments.formats import FORMATS

from .leagues import models as _leagues  # noqa: F401

VENUES = {"online": _("Online"), "paper": _("With real cards"), "mixed": _("Mixed, by table")}


def name_formats() -> dict[str, str]:
    """Give each format's name by its key. As a function, it lets a format be added with no migration."""
    return {key: gettext(each.label) for key, each in FORMATS.items()}


class TournamentManager(models.Manager["Tournament"]):
    def get_queryset(self) -> models.QuerySet["Tournament"]:
        return super().get_queryset().exclude(id__in=Withheld.objects.values("key")).select_related("title")


class Tournament(Projected):
    """A tournament's row, for lists and deadlines. Its own pages read its state instead."""

    class Status(models.TextChoices):
        OPEN = "open", _("Open for entries")
        RUNNING = "running", _("In play")
        FINISHED = "finished", pgettext_lazy("tournament", "Finished")
        CANCELLED = "cancelled", pgettext_lazy("tournament", "Cancelled")

    id = models.CharField(primary_key=True, max_length=ids.LENGTH)
    slug = models.SlugField(unique=True, max_length=60)
    title = models.ForeignKey(Text, models.PROTECT, related_name="+", verbose_name=_("name"))
    parent = models.CharField(max_length=40, blank=True, db_index=True)
    format = models.CharField(_("format"), max_length=20, choices=name_formats)
    venue = models.CharField(
        pgettext_lazy("online or with real cards", "played"), max_length=10, choices=VENUES
    )
    rule_set = models.CharField(_("rules"), max_length=20)
    status = models.CharField(_("status"), max_length=10, choices=Status, db_index=True)
    #: When it starts or started; failing that, when it was made.
    date = models.DateTimeField(_("date"), db_index=True)
    players = models.PositiveIntegerField(_("players"))
    round = models.PositiveIntegerField(_("round"))
    due_at = models.DateTimeField(null=True, db_index=True)

    objects = TournamentManager()

    class Meta:
        verbose_name = _("tournament")
        verbose_name_plural = _("tournaments")
        ordering = ["-date", "id"]

    def __str__(self) -> str:
        return str(self.title)

    def get_absolute_url(self) -> str:
        return reverse("tournament", args=[self.slug])

    def name_venue(self) -> str:
        is_arranged = self.parent or FORMATS[self.format].stage.takes_challenges
        return gettext("Arranged by the players") if is_arranged else self.get_venue_display()


class EntryManager(models.Manager["Entry"]):
    def get_queryset(self) -> models.QuerySet["Entry"]:
        return super().get_queryset().exclude(tournament_id__in=Withheld.objects.values("key"))


class Entry(Projected):
    id = models.CharField(primary_key=True, max_length=30)
    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="entries", db_index=False)
    player = models.ForeignKey(Player, models.PROTECT, related_name="entries")
    status = models.CharField(max_length=10)
    # Once the tournament has finished. Points are in hundredths.
    rank = models.PositiveIntegerField(null=True)
    points = models.IntegerField(null=True)

    objects = EntryManager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["tournament", "player"], name="one_entry_a_player")]


class Director(Projected):
    id = models.CharField(primary_key=True, max_length=30)
    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="directors")
    player = models.ForeignKey(Player, models.PROTECT, related_name="+")


class Section(Projected):
    """A tournament that is held together with others. `slug` and `title` are the festival's."""

    tournament = models.OneToOneField(Tournament, models.CASCADE, primary_key=True, related_name="section")
    festival = models.CharField(max_length=ids.LENGTH, db_index=True)
    slug = models.SlugField(max_length=60)
    title = models.ForeignKey(Text, models.PROTECT, related_name="+")
    number = models.PositiveIntegerField()


class OpenMatchQuerySet(models.QuerySet["OpenMatch"]):
    def of(self, player_id: str) -> "OpenMatchQuerySet":
        mine = self.filter(Q(first_id=player_id) | Q(second_id=player_id))
        mine = mine.exclude(tournament_id__in=Withheld.objects.values("key"))
        return mine.select_related("tournament__title", "first", "second", "game")


class OpenMatch(Projected):
    """A match that has no result yet, for "your next match"."""

    id = models.CharField(primary_key=True, max_length=30)
    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="+")
    round = models.PositiveIntegerField()
    table = models.PositiveIntegerField()
    first = models.ForeignKey(Player, models.PROTECT, related_name="+")
    second = models.ForeignKey(Player, models.PROTECT, related_name="+")
    game = models.ForeignKey(Game, models.DO_NOTHING, null=True, related_name="+", db_constraint=False)

    objects = OpenMatchQuerySet.as_manager()

    class Meta:
        ordering = ["round", "id"]

    @property
    def players(self) -> tuple[Player, Player]:
        return self.first, self.second
