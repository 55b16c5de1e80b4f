"""Telling players things."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from datetime import timedelta

import msgspec
from django.urls import reverse
from django.utils import timezone

from accounts.languages.choice import in_club_language
from accounts.mail.models import Mail
from accounts.mail.services import can_send_mail, queue_mail
from accounts.players.models import Player, Status, bell_topic
from piquet_site.core import ids, live
from piquet_site.core.transactions import writing

from .letters import wants_mail
from .messages import Message
from .models import Kind, Notice
from .written import PlainTextNotice


def ring_bells(player_ids: Iterable[str]) -> None:
    live.announce(*map(bell_topic, set(player_ids)))


def notify(
    messages: Mapping[str, Message], *, key: str, url: str, mail_after: timedelta = timedelta()
) -> None:
    """Send each player, by id, a message if the caller's transaction commits, at most once for each `key`.

    `url` is a path on this site. The queries do not depend on the number of players.
    """
    players = Player.objects.people().filter(id__in=messages).exclude(status=Status.ERASED)
    notices = [
        Notice(
            player=player.merged_into or player,
            kind=Kind(messages[player.id].kind),
            key=key,
            message=messages[player.id].stored_as,
            values=msgspec.to_builtins(messages[player.id]),
            url=url,
        )
        for player in players.select_related("merged_into")
    ]
    if not notices:
        return
    with writing(savepoint=False):
        Notice.objects.bulk_create(notices, ignore_conflicts=True)
        ring_bells(notice.player_id for notice in notices if notice.kind != Kind.RECEIPT)
        if can_send_mail():
            _mail([notice for notice in notices if wants_mail(notice.player, notice.kind)], mail_after)


def notify_of_account(player: Player, news: Message) -> None:
    """Tell a player what has been done to their account. Somebody without a login has none."""
    if hasattr(player, "user"):
        notify({player.id: news}, key=f"account:{ids.new_id()}", url=reverse("settings"))


def retract(player_ids: Iterable[str], *, key: str) -> None:
    """Take back a notice that no longer holds, with its mail if that is unsent. The key can then be used again."""
    player_ids = list(player_ids)
    if Notice.objects.filter(player_id__in=player_ids, key=key).delete()[0]:
        ring_bells(player_ids)


def retract_each(occasions: Collection[tuple[str, str]]) -> None:
    """Take back many notices together, each named by its player's id and its key."""
    near = Notice.objects.filter(
        player_id__in={player_id for player_id, _key in occasions}, key__in={key for _id, key in occasions}
    )
    rows = near.order_by().values_list("id", "player_id", "key")
    found = {notice_id: player_id for notice_id, player_id, key in rows if (player_id, key) in occasions}
    Notice.objects.filter(id__in=found).only("id").delete()
    ring_bells(found.values())


def mark_read(notices: Iterable[Notice]) -> None:
    if unread := {notice.id: notice.player_id for notice in notices if not notice.is_read}:
        with writing():
            Notice.objects.filter(id__in=unread).update(is_read=True)
            ring_bells(unread.values())


def erase_notices(player_ids: Sequence[str], anonymous: str) -> None:
    """Remove a person's own notices, and their name from those that hold it as text."""
    Notice.objects.filter(player__in=player_ids).delete()
    written = Notice.objects.filter(message=PlainTextNotice.stored_as)
    for player_id in player_ids:
        notices = list(written.filter(values__mentions__has_key=player_id))
        for notice in notices:
            erased = PlainTextNotice(**notice.values).without(player_id, anonymous)
            notice.values = msgspec.to_builtins(erased)
        Notice.objects.bulk_update(notices, ["values"])


def erase_earlier_names(player_ids: Sequence[str], is_about_them: Callable[[Notice], bool]) -> None:
    """Replace the headline of release 1's notices about an erased person, where her name was not recognised.

    They hold a name that she had dropped before the upgrade, of which nothing else is left. A receipt stays.
    """
    written = Notice.objects.filter(message=PlainTextNotice.stored_as)
    unmatched = written.exclude(values__mentions__has_any_keys=player_ids)
    notices = list(filter(is_about_them, unmatched.iterator()))
    with in_club_language():
        for notice in notices:
            _headline, gap, detail = notice.values["text"].partition("\n\n")
            notice.values = msgspec.to_builtins(PlainTextNotice(f"{Kind(notice.kind).label}{gap}{detail}"))
    Notice.objects.bulk_update(notices, ["values"], batch_size=200)


def _mail(notices: list[Notice], wait: timedelta) -> None:
    # Each id was made here, so one that is missing lost to an earlier notice with the same key.
    new = set(Notice.objects.filter(id__in=[notice.id for notice in notices]).values_list("id", flat=True))
    due_at = timezone.now() + wait
    queue_mail([Mail(to=each.player.email, notice=each, due_at=due_at) for each in notices if each.id in new])
