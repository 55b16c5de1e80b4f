"""What an organiser does to one player. Each is run with the organiser and the player, and says what was done."""

from collections.abc import Callable
from typing import Any, ClassVar

from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise
from rest_framework import serializers as s

from accounts.codes.services import replace_code
from accounts.personal.erasure import decline, erase_player
from accounts.players.models import Player
from accounts.signin.access import require_organiser
from accounts.signin.models import Role, User
from accounts.signin.roles import set_role
from piquet_site.core.actions import Action
from piquet_site.core.api.parsing import IdField
from piquet_site.core.errors import NotFound

from . import services
from .models import Claim


class PlayerAction(Action):
    service: ClassVar[Callable[..., None]]
    done: ClassVar[StrOrPromise]

    def perform(self, by: User, player: Player, **values: Any) -> str:
        require_organiser(by)
        said = self.done % {"name": player}  # First, since erasure takes the name.
        type(self).service(by, player, **values)
        return said


class Approve(PlayerAction):
    """Make a member of somebody who awaits approval."""

    service, done = services.approve, _("%(name)s is now a member.")


class Decline(PlayerAction):
    """Turn away somebody who awaits approval, and erase their details."""

    service, done = decline, _("%(name)s was declined, and their details are erased.")


class Suspend(PlayerAction):
    """Stop a player from signing in, using their code and being entered."""

    service, done = services.suspend, _("%(name)s is suspended.")


class Reinstate(PlayerAction):
    """Lift a suspension."""

    service, done = services.reinstate, _("%(name)s is a member again.")


class Separate(PlayerAction):
    """Undo the merging of this record into another."""

    service, done = services.separate, _("%(name)s is a record of its own again.")


class ReplaceCode(PlayerAction):
    """Give the player a new personal code."""

    done = _("%(name)s has a new code.")

    @staticmethod
    def service(by: User, player: Player) -> None:
        replace_code(player)


class RemoveSecondFactor(PlayerAction):
    """Turn off the player's two-factor sign-in. For owners."""

    service, done = services.remove_second_factor, _("%(name)s now signs in by password alone.")


class ErasePlayer(PlayerAction):
    """Erase, for good, somebody who cannot sign in to do it."""

    service, done = erase_player, _("%(name)s has been erased.")


class SetRole(PlayerAction):
    """Change the role of the player's login. For owners."""

    role = s.ChoiceField(Role.choices)

    service, done = set_role, _("The role of %(name)s is changed.")


class MergePlayer(Action):
    """Count this record's games as another's. `separate` undoes it."""

    main = s.PrimaryKeyRelatedField(
        queryset=Player.objects.people().listed(), pk_field=IdField(), help_text="The record to keep."
    )

    def perform(self, by: User, alias: Player, main: Player) -> str:
        services.merge(by, alias, main)
        if main.merged_into_id:  # It went the other way, and took the login along.
            alias, main = main, alias
        return _("%(alias)s is merged into %(main)s.") % {"alias": alias, "main": main}


class SettleClaim(Action):
    """Agree that a record is its claimant's, which merges the two, or refuse."""

    grant = s.BooleanField()

    def perform(self, by: User, claim_id: int, grant: bool) -> str:
        if (claim := Claim.objects.filter(id=claim_id).first()) is None:
            raise NotFound("no-such-claim", _("That claim has been settled already."))
        (services.grant_claim if grant else services.refuse_claim)(by, claim)
        return str(_("The two records are merged.") if grant else _("The claim is refused."))


#: By the name in their addresses, on pages and in the API.
PLAYER_ACTIONS: dict[str, type[Action]] = {
    "approve": Approve,
    "decline": Decline,
    "suspend": Suspend,
    "reinstate": Reinstate,
    "merge": MergePlayer,
    "separate": Separate,
    "new-code": ReplaceCode,
    "remove-second-factor": RemoveSecondFactor,
    "role": SetRole,
    "erase": ErasePlayer,
}
