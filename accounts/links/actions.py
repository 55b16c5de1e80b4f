"""Making one-time links. Each is run with the organiser."""

from typing import Any

from django.utils.translation import gettext as _
from rest_framework import serializers as s

from accounts.players.models import Player
from accounts.signin.models import User
from piquet_site.core import ids
from piquet_site.core.actions import Action
from piquet_site.core.errors import Conflict
from piquet_site.core.network import absolute_url

from .everybody import MOST_AT_ONCE, invite_everybody
from .services import invite, issue_link


class LinkAction(Action):
    """A link is not stored, so a repeat cannot show it again; nor may it replace the one just handed over."""

    def run(self, scope: object, /, *args: Any) -> Any:
        if isinstance(made := super().run(scope, *args), str):
            raise Conflict(
                "made-already", _("That link was made already. Make another only if you missed it.")
            )
        return made


class MakeLink(LinkAction):
    """A link that works once, within seven days. It is shown only now."""

    def perform(self, by: User, player: Player | None = None) -> dict[str, str]:
        return {"url": absolute_url(issue_link(by, player) if player else invite(by))}


class InviteEverybody(LinkAction):
    """A link for each member who has no login. It replaces any earlier link of theirs."""

    by_mail = s.BooleanField(default=False, help_text="Mail the links of those who have an address.")
    players = s.ListField(
        child=s.CharField(max_length=ids.LENGTH),
        max_length=MOST_AT_ONCE,
        required=False,
        help_text="Only these. By default, every member without a login.",
    )

    perform = staticmethod(invite_everybody)
