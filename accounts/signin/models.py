from datetime import datetime
from typing import Any, ClassVar

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.contrib.auth.validators import UnicodeUsernameValidator
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.players.models import Player
from piquet_site.core.transactions import writing


class Role(models.TextChoices):
    PLAYER = "player", _("Player")
    ORGANISER = "organiser", _("Organiser")
    OWNER = "owner", _("Owner")


class UserManager(BaseUserManager["User"]):
    def create_user(
        self,
        username: str,
        password: str | None = None,
        *,
        name: str = "",
        email: str = "",
        role: str = Role.PLAYER,
    ) -> "User":
        user = User(username=username.lower(), email=email.lower(), role=role)
        user.set_password(password)
        with writing():
            user.player = Player.objects.create(name=name or username, email=user.email)
            user.save()
        return user

    def create_superuser(self, username: str, password: str | None = None, **details: str) -> "User":
        return self.create_user(username, password, role=Role.OWNER, **details)

    def list_organisers(self) -> list[str]:
        """List the players' ids of the organisers and owners who may sign in."""
        organisers = self.filter(role__in=[Role.ORGANISER, Role.OWNER], is_active=True)
        return list(organisers.values_list("player_id", flat=True))


class User(AbstractBaseUser):
    """A login. Its role is all that decides what it may do; there are no groups or single permissions."""

    player = models.OneToOneField(Player, models.PROTECT, related_name="user", verbose_name=_("player"))
    username = models.CharField(
        _("username"), max_length=40, unique=True, validators=[UnicodeUsernameValidator()]
    )
    email = models.EmailField(_("email address"), blank=True)
    role = models.CharField(_("role"), max_length=10, choices=Role, default=Role.PLAYER)
    #: Follows the player's own; see `membership.services.changing`.
    is_active = models.BooleanField(_("may sign in"), default=True)
    #: The secret in the address of the calendar feed; empty until one is asked for.
    calendar_key = models.CharField(max_length=32, blank=True, db_index=True)
    #: When it was last created, opened by a link or promoted: by sign-up, a link, a merge or a change of role.
    handed_over_at = models.DateTimeField(null=True, editable=False)

    #: Read with the login of a request, by the same query. None until the club is set up.
    club_language: str | None = None

    objects: ClassVar[UserManager] = UserManager()

    USERNAME_FIELD = "username"
    EMAIL_FIELD = "email"

    class Meta:
        verbose_name = _("login")
        verbose_name_plural = _("logins")

    @property
    def is_organiser(self) -> bool:
        return self.is_active and self.role in (Role.ORGANISER, Role.OWNER)

    @property
    def is_owner(self) -> bool:
        return self.is_active and self.role == Role.OWNER

    def is_handed_over_since(self, moment: datetime) -> bool:
        """Whether this login has changed hands or role since then, so that a player of that game could be using it."""
        return self.handed_over_at is not None and self.handed_over_at >= moment

    # What Django's admin asks of a user.

    is_staff = is_organiser
    is_superuser = is_owner

    def has_perm(self, perm: str, obj: Any = None) -> bool:
        return self.is_organiser

    def has_module_perms(self, app_label: str) -> bool:
        return self.is_organiser


def note_handover(player_id: str) -> None:
    User.objects.filter(player_id=player_id).update(handed_over_at=timezone.now())


def login_of(player: Player) -> User | None:
    return getattr(player, "user", None)
