"""A player's own costliest decisions, dealt again at growing intervals. The schedule follows from the answers."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from itertools import takewhile

from django.db.models import Prefetch
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Player
from accounts.players.services import records_of
from piquet_site.core.errors import NotFound
from piquet_site.core.transactions import writing

from .models import Answer, Puzzle
from .positions import mark, require_same

#: Days until a drill comes back, by how many times running it has been answered rightly. After that it is learnt.
INTERVALS = (1, 3, 7, 21)
NEW_A_DAY = 10
# Somebody who drills each evening should not have to wait for the same minute.
_EARLY = timedelta(hours=6)


@dataclass(frozen=True)
class Drill:
    puzzle: Puzzle
    #: Oldest first.
    answers: Sequence[Answer]

    @property
    def streak(self) -> int:
        return len(list(takewhile(lambda answer: answer.is_right, reversed(self.answers))))

    @property
    def is_learnt(self) -> bool:
        return self.streak >= len(INTERVALS)

    @property
    def returns_at(self) -> datetime | None:
        """None if it is new or learnt."""
        if self.is_learnt or not self.answers:
            return None
        return self.answers[-1].at + timedelta(days=INTERVALS[self.streak]) - _EARLY

    @property
    def is_open(self) -> bool:
        return not self.answers or (self.returns_at is not None and self.returns_at <= timezone.now())


def list_drills(player: Player, **only: str) -> list[Drill]:
    """List a person's drills, the costliest first."""
    found = Puzzle.objects.shown().filter(player__in=records_of(player), **only).order_by("-cost", "id")
    own = Prefetch("answers", Answer.objects.filter(weekly=False))
    found = found.select_related("game__first", "game__second").prefetch_related(own)
    return [Drill(puzzle, list(puzzle.answers.all())) for puzzle in found]


def select_due(drills: Sequence[Drill]) -> list[Drill]:
    """Select those that have come back, then as many new ones as the day has room for."""
    since = timezone.now() - timedelta(days=1) + _EARLY
    begun = sum(drill.answers[0].at > since for drill in drills if drill.answers)
    new = [drill for drill in drills if not drill.answers][: max(NEW_A_DAY - begun, 0)]
    return [drill for drill in drills if drill.answers and drill.is_open] + new


def find_drill(puzzle_id: str, player: Player) -> Drill:
    if found := list_drills(player, id=puzzle_id):
        return found[0]
    raise NotFound("no-such-drill", _("You have no such drill. A ruling may have changed its game."))


def answer_drill(puzzle_id: str, player: Player, cards: Sequence[str]) -> None:
    """Answer a drill that is open. The same answer sent again changes nothing."""
    drill = find_drill(puzzle_id, player)
    if drill.is_open:
        answer = mark(drill.puzzle, player.id, cards, weekly=False)
        with writing(lock=f"answers:{player.main_id}"):
            if find_drill(puzzle_id, player).is_open:
                answer.save()
    require_same(find_drill(puzzle_id, player).answers[-1], cards)
