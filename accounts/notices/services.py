"""Telling players things."""

from collections.abc import Iterable, Mapping
from datetime import timedelta

from django.urls import reverse
from django.utils import timezone

from accounts.club.models import current_club
from accounts.mail.services import can_send_mail, queue_mail
from accounts.players.models import Player, Status
from piquet_base import ids
from piquet_base.transactions import writing

from .letters import compose_letter, wants_mail
from .models import Kind, Notice

#: One wording for all, or each player's own by id.
Wording = str | Mapping[str, str]


def notify(
    player_ids: Iterable[str],
    kind: str,
    *,
    key: str,
    text: Wording,
    url: Wording,
    mail_after: timedelta = timedelta(),
) -> None:
    """Tell players of something, if the caller's transaction commits, and at most once for each `key`.

    `url` is a path on this site. The queries do not depend on the number of players.
    """
    kind = Kind(kind)
    players = Player.objects.people().filter(id__in=set(player_ids)).exclude(status=Status.ERASED)
    notices = [
        Notice(
            player=player.merged_into or player,
            kind=kind,
            key=key,
            text=_for(player, text),
            url=_for(player, url),
        )
        for player in players.select_related("merged_into")
    ]
    if not notices:
        return
    with writing(savepoint=False):
        Notice.objects.bulk_create(notices, ignore_conflicts=True)
        if can_send_mail():
            _mail([notice for notice in notices if wants_mail(notice.player, kind)], mail_after)


def notify_of_account(player: Player, text: str) -> None:
    """Tell a player what has been done to their account. Somebody without a login has none."""
    if hasattr(player, "user"):
        notify([player.id], Kind.ACCOUNT, key=f"account:{ids.new_id()}", text=text, url=reverse("settings"))


def withdraw(player_ids: Iterable[str], *, key: str) -> None:
    """Take back a notice that no longer holds, with its mail if that is unsent. The key can then be used again."""
    Notice.objects.filter(player_id__in=player_ids, key=key).delete()


def mark_read(notices: Iterable[Notice]) -> None:
    if unread := [notice.id for notice in notices if not notice.is_read]:
        with writing():
            Notice.objects.filter(id__in=unread).update(is_read=True)


def _for(player: Player, wording: Wording) -> str:
    return str(wording[player.id] if isinstance(wording, Mapping) else wording)


def _mail(notices: list[Notice], wait: timedelta) -> None:
    # Each id was made here, so one that is missing lost to an earlier notice with the same key.
    new = set(Notice.objects.filter(id__in=[notice.id for notice in notices]).values_list("id", flat=True))
    club, due_at = current_club(), timezone.now() + wait
    queue_mail([compose_letter(notice, club, due_at) for notice in notices if notice.id in new])
