import zoneinfo
from datetime import date, datetime
from functools import cache

from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from piquet_site.core.fields import NameColumn
from piquet_site.core.languages import languages

#: The live topic of the front door, and the audience of announcements to the whole club.
CLUB_TOPIC = "club"


@cache
def time_zones() -> list[tuple[str, str]]:
    names = (name for name in zoneinfo.available_timezones() if "/" in name and not name.startswith("Etc/"))
    return [(name, name.replace("_", " ")) for name in ["UTC", *sorted(names)]]


class Joining(models.TextChoices):
    OPEN = "open", _("Anybody may join")
    APPROVAL = "approval", _("An organiser approves each newcomer")
    INVITATION = "invitation", _("By invitation only")


class Club(models.Model):
    """One installation serves one club, so this table has one row."""

    id = models.PositiveSmallIntegerField(primary_key=True, default=1, editable=False)
    name = NameColumn(_("club's name"), max_length=80, default="Piquet")
    time_zone = models.CharField(_("time zone"), max_length=64, choices=time_zones, default="UTC")
    language = models.CharField(_("language"), max_length=15, choices=languages, default="en-gb")
    joining = models.CharField(_("joining"), max_length=10, choices=Joining, default=Joining.OPEN)
    members_only = models.BooleanField(
        _("for members only"),
        default=False,
        help_text=_("Visitors see no players, games or results. Pair this with approval or invitation."),
    )
    description = models.TextField(_("description"), max_length=4000, blank=True)
    meeting_place = NameColumn(_("where you meet"), max_length=200, blank=True)
    meeting_time = NameColumn(_("when you meet"), max_length=200, blank=True)
    contact = NameColumn(_("contact"), max_length=200, blank=True)
    #: What new events and games start from: a rule set's name, or nothing for the default, and its house rules.
    rule_set = models.CharField(max_length=20, blank=True)
    house = models.JSONField(default=dict, blank=True)
    #: Names the present `ClubPicture`, so that browsers can keep it. Empty if there is none.
    picture_digest = models.CharField(max_length=32, blank=True, editable=False)

    class Meta:
        verbose_name = verbose_name_plural = _("club settings")
        constraints = [models.CheckConstraint(condition=models.Q(id=1), name="one_club")]

    def __str__(self) -> str:
        return self.name

    @property
    def picture_url(self) -> str:
        return self.picture_digest and reverse("club-picture", query={"v": self.picture_digest})

    @property
    def zone(self) -> zoneinfo.ZoneInfo:
        return zoneinfo.ZoneInfo(self.time_zone)

    def day_of(self, moment: datetime) -> date:
        """Give the date at the club. Use it for a date that is stored, exported or judged, whoever is reading."""
        return moment.astimezone(self.zone).date()


class ClubPicture(models.Model):
    """In the database, so that every backup holds it; apart from the club, which every request reads."""

    club = models.OneToOneField(Club, models.CASCADE, primary_key=True, related_name="+")
    webp = models.BinaryField()


def club_language_column() -> models.Subquery:
    """Lets the query that finds a login read the club's language too."""
    return models.Subquery(Club.objects.values("language"))


def current_club() -> Club:
    """Return the club, or an unsaved one with the defaults until it has been set up."""
    return Club.objects.first() or Club()
