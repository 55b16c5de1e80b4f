from collections.abc import Iterable

from django.utils.translation import gettext_lazy as _

from accounts.languages.choice import in_club_language
from piquet_site.core.errors import Conflict
from piquet_site.core.transactions import writing

from .computers import name_computer
from .models import Player


def computer_players(bot: str, count: int = 1) -> list[Player]:
    """Return this many distinct players for one bot, creating any that are missing."""
    with writing(lock="computer-players"):
        found = list(Player.objects.filter(bot=bot).order_by("joined_at", "name")[:count])
        for number in range(len(found) + 1, count + 1):
            with in_club_language():
                made = Player.objects.create(bot=bot, name=name_computer(bot, number))
            made.name = name_computer(bot, number)
            found.append(made)
    return found


def players_by_id(player_ids: Iterable[str]) -> dict[str, Player]:
    """The players that events name, in one query."""
    return {player.id: player for player in Player.objects.filter(id__in=set(player_ids))}


def require_member(player: Player) -> None:
    if player.merged_into:
        text = _("The record of %(name)s was merged into that of %(main)s. Use that one.")
        raise Conflict("merged", text % {"name": player, "main": player.merged_into})
    if not player.is_active:
        # Any member may read this, and a suspension is not announced.
        raise Conflict("not-a-member", _("%(name)s cannot play at present.") % {"name": player})


def records_of(player: Player) -> list[str]:
    """The ids by which the log may know this person: the main record's first, then any merged into it."""
    return [player.main_id, *Player.objects.filter(merged_into=player.main_id).values_list("id", flat=True)]
