from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from accounts.models import Player
from games.eventlog.projections import Projected
from games.models import Text
from piquet_site.core import ids

KINDS = {"divisions": _("Divisions"), "nights": _("Club nights")}
STAGES = {
    "unarranged": _("To be arranged"),
    "offered": _("Offer made"),
    "agreed": _("Time agreed"),
    "playing": _("In play"),
    "paper": _("Awaiting the result"),
    "overdue": _("Overdue"),
    "settled": pgettext_lazy("fixture", "Settled"),
}


class LeagueManager(models.Manager["League"]):
    def get_queryset(self) -> models.QuerySet["League"]:
        return super().get_queryset().select_related("title")


class _ListedLeagues(LeagueManager):
    def get_queryset(self) -> models.QuerySet["League"]:
        return super().get_queryset().exclude(kind="ladder")


class League(Projected):
    """For lists and deadlines. A league's own pages read its state."""

    id = models.CharField(primary_key=True, max_length=ids.LENGTH)
    slug = models.SlugField(unique=True, max_length=60)
    title = models.ForeignKey(Text, models.PROTECT, related_name="+", verbose_name=_("name"))
    kind = models.CharField(_("kind"), max_length=10, choices=KINDS)
    season = models.PositiveIntegerField(_("season"))
    in_season = models.BooleanField(_("in play"))
    members = models.PositiveIntegerField(_("members"))
    due_at = models.DateTimeField(null=True, db_index=True)

    objects = _ListedLeagues()
    #: Also the streams in which ladders' challenges are arranged, which have fixtures and nothing else.
    with_ladders = LeagueManager()

    class Meta:
        verbose_name = _("league")
        verbose_name_plural = _("leagues")
        ordering = ["-in_season", "slug"]

    def __str__(self) -> str:
        return str(self.title)

    @property
    def is_ladder(self) -> bool:
        return self.kind == "ladder"

    def get_absolute_url(self) -> str:
        return reverse("league", args=[self.slug])


class OpenFixtureQuerySet(models.QuerySet["OpenFixture"]):
    def with_names(self) -> "OpenFixtureQuerySet":
        return self.select_related("league__title", "first", "second")

    def of(self, *player_ids: str) -> "OpenFixtureQuerySet":
        return self.filter(Q(first__in=player_ids) | Q(second__in=player_ids)).with_names()


class OpenFixture(Projected):
    """A fixture that has no result yet."""

    id = models.CharField(primary_key=True, max_length=30)
    league = models.ForeignKey(League, models.CASCADE, related_name="open_fixtures")
    round = models.PositiveIntegerField()
    first = models.ForeignKey(Player, models.PROTECT, related_name="+")
    second = models.ForeignKey(Player, models.PROTECT, related_name="+")
    stage = models.CharField(max_length=10, choices=STAGES)
    starts_at = models.DateTimeField(null=True)
    closes_at = models.DateTimeField()

    objects = OpenFixtureQuerySet.as_manager()

    class Meta:
        ordering = ["closes_at", "id"]

    def __str__(self) -> str:
        return f"{self.first} – {self.second}"

    def get_absolute_url(self) -> str:
        return reverse("fixture", args=[self.league.slug, self.id])
