"""A person's answers and practice, to download or to erase."""

from collections.abc import Sequence
from typing import Any

from django.db.models import F

from .models import Answer, Puzzle
from .practice import list_practice


def collect(player_ids: Sequence[str]) -> dict[str, Any]:
    answers = Answer.objects.filter(player__in=player_ids)
    decision = {"game": F("puzzle__game"), "sequence": F("puzzle__sequence")}
    drills = Puzzle.objects.shown().filter(player__in=player_ids)
    return {
        "drills": list(drills.values("game", "sequence", "deal", "trick", "cost")),
        "answers": list(answers.values("at", "weekly", "cards", "loss", **decision)),
        "practice": list(
            list_practice(*player_ids).values("id", "created_at", "first_total", "second_total")
        ),
    }


def erase(player_ids: Sequence[str]) -> None:
    """Delete the answers. Puzzles follow from the games, which stay, and other members may have answered them."""
    Answer.objects.filter(player__in=player_ids).delete()
