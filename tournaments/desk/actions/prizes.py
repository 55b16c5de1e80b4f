"""An event's prizes."""

from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext_lazy
from rest_framework import serializers as s

from tournaments.desk.access import Desk
from tournaments.desk.subjects import Subject
from tournaments.presenters.filters import FilterSerializer
from tournaments.presenters.prizes import digest_prizes, read_prizes
from tournaments.services import prizes

from .base import CheckedAction, number_field


def _of_prizes(desk: Desk, **values: Any) -> Subject:
    listed = read_prizes(desk.t, desk.players)
    names = "; ".join(each.prize.name for each in listed.awards) if listed else ""
    words = _("The prizes are now: %s.") % names if names else _("There are now no prizes.")
    return Subject(digest_prizes(desk.t), words)


class PrizeSerializer(FilterSerializer):
    name = s.CharField(max_length=prizes.NAME_LENGTH, label=gettext_lazy("Prize"))
    place = number_field(
        default=1, label=pgettext_lazy("rank", "Place"), help_text="Among those whom the filter leaves."
    )


class SetPrizes(CheckedAction):
    """Replace the list of prizes. They are awarded in this order."""

    subject = _of_prizes
    prizes = s.ListField(child=PrizeSerializer(), max_length=prizes.MOST_PRIZES)

    def perform(self, desk: Desk, **values: Any) -> str:
        prizes.set_prizes(desk.t.id, [prizes.TypedPrize(**each) for each in values["prizes"]], by=desk.user)
        return _("The prizes are saved.")


class ReadTagsAgain(CheckedAction):
    """Correct the tags that a finished event noted for its prizes, from the players' records as they are now."""

    subject = _of_prizes

    def perform(self, desk: Desk) -> str:
        prizes.read_tags_again(desk.t.id, by=desk.user)
        return _("The prizes now follow today's tags.")
