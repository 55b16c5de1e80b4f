"""The organisers' one list of players and their logins."""

from django.db.models import Q
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from accounts.signin.models import Role
from piquet_site.core.names import plain_name

from .models import Player, PlayerQuerySet, Status

_MEMBER = Q(status__in=[Status.MEMBER, Status.SUSPENDED], merged_into=None, is_visitor=False)
#: The parts of the list, by the name in its address.
GROUPS = {
    "all": (pgettext_lazy("players", "All"), Q()),
    "members": (_("Members"), _MEMBER),
    "no-login": (_("Without a login"), _MEMBER & Q(user=None)),
    "organisers": (_("Organisers"), Q(user__role__in=[Role.ORGANISER, Role.OWNER])),
    "visitors": (_("Visitors"), Q(is_visitor=True, merged_into=None)),
    "waiting": (_("Awaiting approval"), Q(status=Status.WAITING)),
}


def list_records(group: str = "all") -> PlayerQuerySet:
    records = Player.objects.people().exclude(status__in=[Status.ERASED, Status.UNLISTED])
    return records.filter(GROUPS[group][1]).select_related("user", "merged_into")


def search_records(records: PlayerQuerySet, query: str) -> list[Player]:
    """Find those with this in a name, username, address, phone or tag. SQL cannot ignore accents."""
    wanted = plain_name(query) or query
    return [each for each in records if any(wanted in plain_name(text) for text in _searched(each))]


def _searched(player: Player) -> list[str]:
    return [player.name, str(getattr(player, "user", "")), player.email, player.phone, *player.tags]
