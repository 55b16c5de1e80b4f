import zoneinfo
from typing import Any, Self

from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from accounts.club.models import time_zones
from piquet_site.core import ids, live
from piquet_site.core.fields import NameColumn, NameKeyColumn
from piquet_site.core.languages import languages

from .computers import translate_name

NAME_LENGTH = 80
PHONE_LENGTH = 60
NOTES_LENGTH = 2000
#: What a person sets for themselves. It moves with their login, is in their download, and goes on erasure.
PREFERENCES = [
    *("time_zone", "language", "browsed_language"),
    *("unwanted_mail", "plays_forced_moves", "appears_offline"),
]


class Status(models.TextChoices):
    MEMBER = "member", _("Member")
    WAITING = "waiting", _("Awaiting approval")
    SUSPENDED = "suspended", _("Suspended")
    ERASED = "erased", _("Erased")
    #: Made by an import that is unfinished or was undone.
    UNLISTED = "unlisted", _("Not in the club")


def bell_topic(player_id: str) -> str:
    """Name the topic of a player's notices, challenges and list of games. A move in a quick game leaves it alone."""
    return f"bell:{player_id}"


class PlayerQuerySet(models.QuerySet["Player"]):
    def people(self) -> "PlayerQuerySet":
        return self.filter(bot="")

    def active(self) -> "PlayerQuerySet":
        """Those who can be entered or challenged, computer players among them."""
        return self.filter(status=Status.MEMBER, merged_into=None)

    def members(self) -> "PlayerQuerySet":
        """The people whom the club lists as its own: `listed`, without visitors."""
        return self.people().listed().filter(is_visitor=False)

    def listed(self) -> "PlayerQuerySet":
        """Those whom the club's lists show. A suspension is not announced, so it hides nobody."""
        return self.filter(status__in=[Status.MEMBER, Status.SUSPENDED], merged_into=None)


class Player(models.Model):
    """Somebody who plays. The log knows a player by this id alone, so a row is never deleted."""

    id = models.CharField(primary_key=True, max_length=ids.LENGTH, default=ids.new_id, editable=False)
    name = NameColumn(_("name"), max_length=NAME_LENGTH, db_index=True)
    #: Order by this, never by `name`. It follows `save` and `bulk_create`, but not `update`.
    name_key = NameKeyColumn(default=b"")
    email = models.EmailField(_("email address"), blank=True)
    starting_rating = models.PositiveSmallIntegerField(
        _("starting rating"), null=True, blank=True, help_text=_("From elsewhere, on the 1500 scale.")
    )
    #: The program that plays for a computer player; empty for a person.
    bot = models.CharField(_("computer player"), max_length=20, blank=True, editable=False)
    joined_at = models.DateTimeField(_("joined"), auto_now_add=True)
    status = models.CharField(_("status"), max_length=10, choices=Status, default=Status.MEMBER)
    #: The main record of the same person. It is never itself merged into another.
    merged_into = models.ForeignKey(
        "self", models.PROTECT, null=True, blank=True, related_name="aliases", verbose_name=_("merged into")
    )
    #: If the merge moved a login: the record that had it, on that record and on those that were merged into it.
    came_with = models.ForeignKey("self", models.PROTECT, null=True, editable=False, related_name="+")
    time_zone = models.CharField(_("time zone"), max_length=64, choices=time_zones, blank=True)
    #: Empty to follow the browser.
    language = models.CharField(_("language"), max_length=15, choices=languages, blank=True)
    #: What their browser last asked for, which mail follows while `language` is empty.
    browsed_language = models.CharField(max_length=15, blank=True, editable=False)
    #: The kinds of notice that are shown on the site but not mailed.
    unwanted_mail = models.JSONField(default=list, blank=True)
    plays_forced_moves = models.BooleanField(
        _("make my move when I have no choice"),
        default=False,
        help_text=_("The server makes it for you, at your own pace, even when your page is closed."),
    )
    appears_offline = models.BooleanField(
        _("appear offline"), default=False, help_text=_("You are left out of the list of who is online.")
    )
    #: Plays in the club's events, but is not listed or written to as a member.
    is_visitor = models.BooleanField(_("visitor"), default=False)
    # Set these through `details.set_details`, and read a person's tags with `details.tags_of`.
    tags = models.JSONField(_("tags"), default=list, blank=True)
    # Only organisers and the player see these three.
    phone = models.CharField(_("phone"), max_length=PHONE_LENGTH, blank=True)
    notes = models.TextField(_("notes"), blank=True)
    #: Further columns of an imported list, by their headings.
    columns = models.JSONField(default=dict, blank=True)

    objects = PlayerQuerySet.as_manager()

    class Meta:
        verbose_name = _("player")
        verbose_name_plural = _("players")
        ordering = ["name_key", "id"]
        constraints = [models.CheckConstraint(condition=~Q(merged_into=models.F("id")), name="not_own_alias")]

    def __str__(self) -> str:
        return self.name

    def save(self, **options: Any) -> None:
        if "name" in (fields := options.get("update_fields") or ()):
            options["update_fields"] = [*fields, "name_key"]
        super().save(**options)

    def get_absolute_url(self) -> str:
        return reverse("player", args=[self.main_id])

    @classmethod
    def from_db(cls, *args: Any, **kwargs: Any) -> Self:
        player = super().from_db(*args, **kwargs)
        # Read from `vars`, so that a column which was left out is not fetched.
        if vars(player).get("bot") and "name" in vars(player):
            player.name = translate_name(player.bot, player.name)
        return player

    @property
    def main_id(self) -> str:
        return self.merged_into_id or self.id

    @property
    def is_active(self) -> bool:
        """Whether the player can be entered or challenged."""
        return self.status == Status.MEMBER and self.merged_into_id is None

    @property
    def can_be_claimed(self) -> bool:
        return self.is_active and not self.bot and not hasattr(self, "user")

    @property
    def further_columns(self) -> list[tuple[str, str]]:
        """For templates, in which `columns.items` would find a column that is headed "items"."""
        return list(self.columns.items())

    def listed_notices(self) -> models.QuerySet[Any]:
        """A receipt is only mailed: the game's page shows it."""
        return self.notices.exclude(kind="receipt")

    def count_unread_notices(self) -> int:
        return self.listed_notices().filter(is_read=False).count()

    @property
    def zone(self) -> zoneinfo.ZoneInfo | None:
        """The player's own time zone, or None to use the club's."""
        return zoneinfo.ZoneInfo(self.time_zone) if self.time_zone else None

    @property
    def topic(self) -> str:
        return live.player_topic(self.id)

    @property
    def bell_topic(self) -> str:
        return bell_topic(self.id)
