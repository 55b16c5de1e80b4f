"""All that the club holds on a person."""

from typing import Any

from accounts import registries
from accounts.announcements.models import Announcement
from accounts.notices.models import Notice
from accounts.notices.wording import word_notices
from accounts.players.details import DETAIL_FIELDS
from accounts.players.models import PREFERENCES, Player
from accounts.players.services import records_of
from accounts.signin.models import User
from accounts.tokens.models import ApiToken


def collect_data(user: User) -> dict[str, Any]:
    player, player_ids = user.player, records_of(user.player)
    records = Player.objects.filter(id__in=player_ids).values(
        "id",
        "name",
        "email",
        "starting_rating",
        "joined_at",
        *PREFERENCES,
        "merged_into",
        *DETAIL_FIELDS,
    )
    changes = player.rating_changes.values(
        "at", "rule_set", "game_id", "correction", "rating", "deviation", "change"
    )
    notices = word_notices(Notice.objects.filter(player__in=player_ids), player)
    return {
        "login": {name: getattr(user, name) for name in ("username", "email", "role", "last_login")},
        "records": list(records),
        "rating_changes": list(changes),
        "notices": [
            {"created_at": each.created_at, "kind": each.kind, "text": each.text} for each in notices
        ],
        "announcements": list(
            Announcement.objects.filter(author__in=player_ids).values("created_at", "text")
        ),
        "links": list(player.links.values("issued_at", "issued_by__name", "used_at")),
        "api_tokens": list(ApiToken.objects.filter(user=user).values("name", "created")),
        **{name: collect(player_ids) for name, collect in registries.downloads.items()},
    }
