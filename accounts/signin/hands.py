"""Refusing links, claims and resets while they would open an account that can see hidden cards."""

from django.utils.translation import gettext as _

from accounts import registries
from accounts.players.models import Player
from piquet_site.core.errors import Forbidden

from .models import User


def refuse_if_cards_exposed(organiser: Player, player: Player) -> None:
    """Refuse what would open the player's account, if it would show cards that the organiser may not look at."""
    hands = _hidden_hands(player, organiser)
    if rivalled := [hand for hand in hands if hand.is_rival]:
        text = _(
            "This would show %(organiser)s the cards of %(name)s in %(game)s. It must wait until that is "
            "over, or be done by an organiser who is not playing."
        )
    elif hands:
        text = _(
            "This would show %(organiser)s the cards of %(name)s in %(game)s. It must wait until that game is "
            "over, or until the opponent calls the director."
        )
    else:
        return
    game = (rivalled or hands)[0].game
    raise Forbidden("hidden-hand", text % {"organiser": organiser, "name": player, "game": game})


def may_reset_by_mail(user: User) -> bool:
    """Whether a reset may be mailed. An organiser who used a link could have left their own address here."""
    issuers = Player.objects.filter(id__in=user.player.links.exclude(used_at=None).values("issued_by"))
    return not any(hand.is_rival for issuer in issuers for hand in _hidden_hands(user.player, issuer))


def _hidden_hands(player: Player, onlooker: Player) -> list[registries.HiddenHand]:
    return [hand for find in registries.hidden_hands.values() for hand in find(player, onlooker)]
