"""Writing to another member, within the limits, and reading what was written."""

from collections.abc import Sequence
from datetime import timedelta
from typing import Any

from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from piquet_site.core.errors import Conflict, Refusal
from piquet_site.core.names import clean_name
from piquet_site.core.transactions import writing

from .models import PHRASES, TEXT_LENGTH, Remark, Silence
from .silences import find_blocked, find_silenced

MOST_A_MINUTE = 10
#: From one author in one place.
MOST_IN_A_PLACE = 200


class TooFast(Refusal):
    status = 429


def say(place: str, author_id: str, to_id: str, *, text: str = "", phrase: str = "") -> Remark:
    """Store one line of `text`, or the key of a `phrase`. The caller checks who may write in that place."""
    text = clean_name(text)
    if bool(text) == bool(phrase) or (phrase and phrase not in PHRASES):
        raise Refusal("bad-message", _("Type a message, or choose a phrase."))
    if len(text) > TEXT_LENGTH:
        raise Refusal("too-long", _("A message has at most %(most)s characters.") % {"most": TEXT_LENGTH})
    with writing(lock=f"talk:{author_id}"):
        if to_id in find_blocked(author_id):
            raise Conflict("blocked", _("Messages between you and this player are turned off."))
        own = Remark.objects.filter(author=author_id).exclude(kind=Remark.Kind.READ)
        now = timezone.now()
        if own.filter(at__range=(now - timedelta(minutes=1), now)).count() >= MOST_A_MINUTE:
            raise TooFast("too-fast", _("You are writing too fast. Wait a minute, and send it again."))
        if own.filter(place=place).count() >= MOST_IN_A_PLACE:
            raise Refusal("too-many-messages", _("You have written as many messages here as are allowed."))
        return Remark.objects.create(place=place, author_id=author_id, typed=text, phrase=phrase, at=now)


def read_remarks(place: str, reader_id: str) -> list[Remark]:
    """List what was said in a place, oldest first, without the words of those whom the reader has silenced."""
    heard = ~Q(author__in=list(find_silenced(reader_id))) | Q(kind=Remark.Kind.READ)
    return list(Remark.objects.filter(heard, place=place).select_related("author"))


def erase_remarks(**which: Any) -> int:
    """Blank the remarks that match, and count them. The rows stay, so that erasing is no way round the limits."""
    said = Remark.objects.filter(**which).exclude(typed="", phrase="")
    return said.update(kind=Remark.Kind.ERASED, typed="", phrase="")


def collect(player_ids: Sequence[str]) -> dict[str, Any]:
    """Give a person's own messages and choices, for their download."""
    said = Remark.objects.filter(author__in=player_ids).exclude(typed="", phrase="")
    silences = Silence.objects.filter(by__in=player_ids).select_related("player")
    return {
        "messages": [{"place": each.place, "at": each.at, "text": each.typed or each.text} for each in said],
        "silenced": [{"player": each.player.name, "level": each.level} for each in silences],
    }


def erase(player_ids: Sequence[str]) -> None:
    erase_remarks(author__in=player_ids)
    Silence.objects.filter(Q(by__in=player_ids) | Q(player__in=player_ids)).delete()
