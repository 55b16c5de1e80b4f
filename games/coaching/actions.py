from typing import Any

from rest_framework import serializers as s

from games.engine import HAND_SIZE
from piquet_site.core.actions import Action

from . import drills, practice, weekly


class _GiveAnswer(Action):
    # A repeat changes nothing, and marking a discard should not hold the lock that a key would take.
    key = None  # type: ignore[assignment]
    cards = s.ListField(
        child=s.CharField(max_length=2),
        max_length=HAND_SIZE,
        help_text="The discards, or the one card to play.",
    )


class AnswerDrill(_GiveAnswer):
    perform = staticmethod(drills.answer_drill)


class AnswerDealOfTheWeek(_GiveAnswer):
    perform = staticmethod(weekly.answer_deal)


class StartPractice(Action):
    sequence = s.IntegerField(min_value=1, help_text="That of a discard or a card, as the review gives it.")

    creates = True

    def run(self, scope: object, /, *args: Any) -> Any:
        """Read the finished game first, since the key's lock is held until `perform` returns."""
        self.is_valid(raise_exception=True)
        game_id, user = args
        return super().run(scope, practice.prepare_practice(game_id, user, self.validated_data["sequence"]))

    def perform(self, prepared: practice.Practice, sequence: int) -> str:
        return practice.start_practice(prepared)
