"""A small open in two sections: one has given its prizes, and the other is in its last round."""

from datetime import timedelta

from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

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


def populate(cast: Cast) -> None:
    by, start = cast.organiser, timezone.now() - timedelta(hours=2)
    junior, veteran = pgettext("tag", "junior"), pgettext("tag", "veteran")
    tagged = {
        _("Oz Pine"): [junior],
        _("Quin Quince"): [junior],
        _("Rae Rowan"): [veteran],
        _("Sol Spruce"): [],
        _("Tam Teak"): [veteran],
        _("Uma Willow"): [junior],
        _("Val Yew"): [],
    }
    guests = Player.objects.bulk_create(
        Player(name=name, tags=tags, is_visitor=True) for name, tags in tagged.items()
    )
    places = [TypedPrize(_("First prize, £30")), TypedPrize(_("Second prize, £15"), 2)]
    with back_at(start):
        major = create_tournament(
            pgettext("section", "Major"), Plan(rounds=3, venue="paper", pace="manual"), by=by
        )
        minor = create_tournament(
            pgettext("section", "Minor"), Plan(format=ROUND_ROBIN.key, venue="paper", pace="manual"), by=by
        )
        festival = hold_together(_("Orchard Open"), [Wanted(major.id), Wanted(minor.id)], by=by)
        entries.admit(major.id, [*cast.members[7:], *guests[2:5]], by=by)
        entries.admit(minor.id, [*guests[:2], *guests[5:]], by=by)
        set_prizes(major.id, [*places, TypedPrize(_("Best veteran"), tag=veteran)], by=by)
        set_prizes(
            minor.id, [TypedPrize(_("The Minor Cup")), TypedPrize(_("Best junior"), tag=junior)], by=by
        )
    play_on_paper(minor.id, cast, start, None)
    play_on_paper(major.id, cast, start, 7)
    announce(by, festival.topic, _("The prizes are given as soon as the Major ends."))
