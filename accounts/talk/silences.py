"""Muting and blocking. Both follow a person whose record is merged into another.

A mute hides what the other player writes. A block also stops messages and casual challenges, both ways.
"""

from django.db.models import Q, QuerySet
from django.db.models.functions import Coalesce
from django.utils.translation import gettext as _

from accounts.players.models import Player, Status
from piquet_site.core import live
from piquet_site.core.errors import NotFound, Refusal
from piquet_site.core.transactions import writing

from .models import Silence


def find_blocked(player_id: str) -> set[str]:
    """Give the ids of those whom this player has blocked or is blocked by, in one query."""
    mine = _is_of("by", player_id) | _is_of("player", player_id)
    pairs = Silence.objects.filter(mine, level=Silence.Level.BLOCKED).values_list(
        Coalesce("by__merged_into", "by"), Coalesce("player__merged_into", "player")
    )
    return {each for pair in pairs for each in pair} - {player_id}


def find_silenced(player_id: str) -> dict[str, str]:
    """Give the level of each player whom this one has muted or blocked, by id. Their words are not shown."""
    # Where merged records differ, "blocked" comes last and holds.
    rows = _list_own(player_id).order_by("-level").values_list("player", "player__merged_into", "level")
    return {each: level for *records, level in rows for each in records if each}


def list_silences(player_id: str) -> list[Silence]:
    return list(_list_own(player_id).select_related("player").order_by("player__name_key"))


def set_silence(player_id: str, other_id: str, level: str) -> None:
    """Mute or block a player, or with no `level` hear them again. They are not told."""
    other = Player.objects.people().exclude(status=Status.ERASED).filter(id=other_id).first()
    if other is None:
        raise NotFound("no-such-player", _("There is no such player."))
    if other.main_id == player_id:
        raise Refusal("yourself", _("You cannot mute or block yourself."))
    with writing(lock=f"talk:{player_id}"):
        _list_own(player_id).filter(_is_of("player", other.main_id)).delete()
        if level:
            Silence.objects.create(by_id=player_id, player_id=other.main_id, level=level)
        live.announce(live.player_topic(player_id))


def _list_own(player_id: str) -> QuerySet[Silence]:
    return Silence.objects.filter(_is_of("by", player_id))


def _is_of(field: str, player_id: str) -> Q:
    return Q(**{field: player_id}) | Q(**{f"{field}__merged_into": player_id})
