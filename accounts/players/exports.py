"""The rating list and the members, as spreadsheets."""

from collections.abc import Iterator

from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.urls import path
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from accounts.club.models import current_club
from accounts.ratings.parameters import RATED_RULE_SETS
from accounts.ratings.queries import find_played_rule_sets, ranking, ratings_of
from accounts.signin.access import require_organiser, signed_in
from piquet_site.core.downloads import send_spreadsheet
from piquet_site.core.spreadsheets import Value

from .details import tags_of
from .models import Player


def rating_list_file(request: HttpRequest, rule_set: str, extension: str) -> HttpResponse:
    if rule_set not in RATED_RULE_SETS:
        raise Http404
    name = pgettext("file name", "ratings")
    return send_spreadsheet(_list_ratings(rule_set), f"{name}-{rule_set}", extension)


@login_required
def members_file(request: HttpRequest, extension: str) -> HttpResponse:
    require_organiser(signed_in(request))
    return send_spreadsheet(_list_members(), pgettext("file name", "members"), extension)


def _list_ratings(rule_set: str) -> Iterator[list[Value]]:
    yield [_("Place"), _("Name"), _("Rating"), _("Uncertainty"), _("Games"), _("Provisional")]
    for place, each in enumerate(ranking(rule_set), 1):
        rank, provisional = (None, _("yes")) if each.is_provisional else (place, None)
        yield [rank, each.player.name, each.rating, each.deviation, each.games, provisional]


def _list_members() -> Iterator[list[Value]]:
    """List all that the club holds on its members, with their ratings under the rules that it plays most."""
    members = list(Player.objects.members())
    ratings, tags = ratings_of(members, next(iter(find_played_rule_sets()))), tags_of(members)
    club = current_club()
    further = list(dict.fromkeys(heading for member in members for heading in member.columns))
    yield [
        _("Name"),
        _("Email"),
        _("Phone"),
        _("Rating"),
        _("Tags"),
        _("Notes"),
        pgettext("date", "Joined"),
        *further,
    ]
    for member in members:
        rating = ratings[member.id]
        yield [
            *(member.name, member.email, member.phone),
            rating.rating if rating.games else member.starting_rating,
            *(", ".join(tags[member.id]), member.notes, club.day_of(member.joined_at)),
            *map(member.columns.get, further),
        ]


urlpatterns = [
    path("ratings/<slug:rule_set>.<slug:extension>", rating_list_file, name="rating-list-file"),
    path("admin/members.<slug:extension>", members_file, name="members-file"),
]
