"""A small open in two sections: one has given its prizes, and the other is in its last round."""

from datetime import timedelta

from django.utils import timezone

from accounts.announcements.services import announce
from accounts.models import Player
from tournaments.domain.plan import Plan
from tournaments.formats.round_robin import ROUND_ROBIN
from tournaments.services import entries
from tournaments.services.festivals import Wanted, hold_together
from tournaments.services.organising import create_tournament
from tournaments.services.prizes import TypedPrize, set_prizes

from .cast import Cast
from .past import back_at
from .tournaments import play_on_paper

_GUESTS = {
    "Oz Pine": ["junior"],
    "Quin Quince": ["junior"],
    "Rae Rowan": ["veteran"],
    "Sol Spruce": [],
    "Tam Teak": ["veteran"],
    "Uma Willow": ["junior"],
    "Val Yew": [],
}


def populate(cast: Cast) -> None:
    by, start = cast.organiser, timezone.now() - timedelta(hours=2)
    guests = Player.objects.bulk_create(
        Player(name=name, tags=tags, is_visitor=True) for name, tags in _GUESTS.items()
    )
    places = [TypedPrize("First prize, £30"), TypedPrize("Second prize, £15", 2)]
    with back_at(start):
        major = create_tournament("Major", Plan(rounds=3, venue="paper", pace="manual"), by=by)
        minor = create_tournament("Minor", Plan(format=ROUND_ROBIN.key, venue="paper", pace="manual"), by=by)
        festival = hold_together("Orchard Open", [Wanted(major.id), Wanted(minor.id)], by=by)
        entries.admit(major.id, [*cast.members[7:], *guests[2:5]], by=by)
        entries.admit(minor.id, [*guests[:2], *guests[5:]], by=by)
        set_prizes(major.id, [*places, TypedPrize("Best veteran", tag="veteran")], by=by)
        set_prizes(minor.id, [TypedPrize("The Minor Cup"), TypedPrize("Best junior", tag="junior")], by=by)
    play_on_paper(minor.id, cast, start, None)
    play_on_paper(major.id, cast, start, 7)
    announce(by, festival.topic, "The prizes are given as soon as the Major ends.")
