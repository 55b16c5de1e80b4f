"""What waits for a player, for the bell on every page. `games/bell.js` reads it."""

from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.cache import never_cache

from accounts.notices.models import Kind
from accounts.notices.services import mark_read
from accounts.notices.wording import word_notices
from accounts.signin.access import signed_in
from games.models import Game
from games.notices.bell import turn_topic

#: Each takes two of a stream's topics.
MOST_GAMES = 5
#: Notices that say no more than the page that they lead to.
_READ_BY_VISITING = [Kind.CHALLENGE, Kind.YOUR_TURN]


@never_cache
def bell(request: HttpRequest) -> HttpResponse:
    """`?page=` is the path of the page that asks. A POST says that its reader is looking at it."""
    player, page = signed_in(request).player, request.GET.get("page", "")
    unread = player.listed_notices().filter(is_read=False)
    about_page = unread.filter(url=page, kind__in=_READ_BY_VISITING)
    if request.method == "POST":
        mark_read(about_page)
    count = unread.count()
    latest = next(iter(word_notices(unread[:1], player)), None) if count else None
    return JsonResponse(
        {
            "unread": count,
            "label": ngettext("%(number)s new notice", "%(number)s new notices", count) % {"number": count},
            "latest": latest
            and {
                "key": latest.id,
                "at": latest.created_at.timestamp(),
                "kind": latest.kind,
                "text": latest.headline,
                "url": latest.url,
            },
            "isAboutPage": bool(count) and about_page.exists(),
            "games": _list_games(player.id, page),
        }
    )


def _list_games(player_id: str, page: str) -> list[dict[str, Any]]:
    """List the latest running games with people, but for the one on the page, which speaks for itself."""
    running = Game.objects.of(player_id).filter(
        status=Game.Status.PLAYING, paper=False, first__bot="", second__bot=""
    )
    found = []
    needed = (
        "to_move",
        "first__name",
        "second__name",
    )  # Most of a bell's time would go on the other columns.
    for game in running.with_players().only(*needed)[:MOST_GAMES]:
        opponent = game.second if game.first_id == player_id else game.first
        if (url := game.get_absolute_url()) != page:
            found.append(
                {
                    "url": url,
                    "text": _("It is your turn against %(name)s.") % {"name": opponent},
                    "isMyTurn": game.to_move_id == player_id,
                    "mine": turn_topic(game.id, player_id),
                    "theirs": turn_topic(game.id, opponent.id),
                }
            )
    return found
