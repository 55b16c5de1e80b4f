import zoneinfo
from functools import cache

from django.db import models
from django.utils.translation import gettext_lazy as _


@cache
def time_zones() -> list[tuple[str, str]]:
    names = (name for name in zoneinfo.available_timezones() if "/" in name and not name.startswith("Etc/"))
    return [(name, name.replace("_", " ")) for name in ["UTC", *sorted(names)]]


class Club(models.Model):
    """One installation serves one club, so this table has one row."""

    id = models.PositiveSmallIntegerField(primary_key=True, default=1, editable=False)
    name = models.CharField(_("club's name"), max_length=80, default="Piquet")
    time_zone = models.CharField(_("time zone"), max_length=64, choices=time_zones, default="UTC")

    class Meta:
        verbose_name = verbose_name_plural = _("club settings")
        constraints = [models.CheckConstraint(condition=models.Q(id=1), name="one_club")]

    def __str__(self) -> str:
        return self.name

    @property
    def zone(self) -> zoneinfo.ZoneInfo:
        return zoneinfo.ZoneInfo(self.time_zone)


def current_club() -> Club:
    """The defaults stand in until the club has been set up."""
    return Club.objects.first() or Club()
