"""Putting stored notices into words for their reader."""

from collections.abc import Iterable

from django.utils import timezone

from accounts.club.models import current_club
from accounts.players.models import Player

from .messages import word_messages
from .models import Notice


def word_notices(notices: Iterable[Notice], reader: Player) -> list[Notice]:
    """Set the `text` of each, in the reader's time zone. The queries do not depend on the number of notices."""
    notices = list(notices)
    with timezone.override(reader.zone or current_club().zone):
        texts = word_messages([(notice.message, notice.values) for notice in notices])
    for notice, text in zip(notices, texts, strict=True):
        notice.text = text
    return notices
