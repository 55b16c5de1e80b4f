"""Keeping an organiser out of a rival's account between the rounds of an online tournament."""

from collections.abc import Iterator

from accounts.models import Player
from accounts.players.services import records_of
from accounts.registries import HiddenHand
from tournaments.models import Tournament


def find_coming_hands(player: Player, onlooker: Player) -> Iterator[HiddenHand]:
    """Find the running online tournaments that both are in.

    Divisions are left out: they run for months, during which a sole organiser could help no rival sign in.
    """
    running = Tournament.objects.filter(status=Tournament.Status.RUNNING, parent="").exclude(venue="paper")
    shared = running.filter(entries__player=player).filter(entries__player__in=records_of(onlooker))
    for tournament in shared.distinct():
        yield HiddenHand(str(tournament), is_rival=True)
