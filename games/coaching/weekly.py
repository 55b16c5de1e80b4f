"""The deal of the week: one puzzle for the whole club, with everybody's answers."""

from collections.abc import Sequence
from datetime import timedelta

from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.club.models import current_club
from accounts.models import Player
from accounts.players.services import records_of
from piquet_site.core.errors import NotFound
from piquet_site.core.transactions import writing

from .models import Answer, Puzzle
from .positions import mark, require_same

_RECENT = timedelta(weeks=2)


def choose_deal() -> None:
    """Give this week a deal if it has none: from recent games if possible, a discard if possible, the costliest."""
    now = timezone.localtime(timezone=current_club().zone)
    monday, shown = now.date() - timedelta(days=now.weekday()), Puzzle.objects.shown()
    unused = shown.filter(week=None).exclude(answers__weekly=True)
    if shown.filter(week=monday).exists() or not unused.exists():
        return
    ranked = unused.alias(is_old=Q(game__played_at__lt=now - _RECENT), is_card=Q(trick__gt=0))
    with writing(lock="deal-of-the-week"):
        chosen = ranked.order_by("is_old", "is_card", "-cost", "id").first()
        if chosen and not shown.filter(week=monday).exists():
            Puzzle.objects.filter(week=monday).update(week=None)  # Its game has been reopened or annulled.
            Puzzle.objects.filter(id=chosen.id).update(week=monday)


def list_deals() -> QuerySet[Puzzle]:
    return Puzzle.objects.shown().exclude(week=None).order_by("-week")


def find_deal(puzzle_id: str) -> Puzzle:
    if found := list_deals().filter(id=puzzle_id).first():
        return found
    raise NotFound(
        "no-such-deal", _("There is no such deal of the week. A ruling may have changed its game.")
    )


def list_own_answers(player: Player) -> QuerySet[Answer]:
    return Answer.objects.filter(weekly=True, player__in=records_of(player))


def list_answers(puzzle: Puzzle) -> list[tuple[Player, Answer]]:
    """List each person's answer. Of two records that have been merged, the earlier answer counts."""
    first: dict[Player, Answer] = {}
    for answer in puzzle.answers.filter(weekly=True).select_related("player__merged_into"):
        first.setdefault(answer.player.merged_into or answer.player, answer)
    return list(first.items())


def answer_deal(puzzle_id: str, player: Player, cards: Sequence[str]) -> None:
    """Answer once. The same answer sent again changes nothing."""
    puzzle = find_deal(puzzle_id)
    own = list_own_answers(player).filter(puzzle=puzzle)
    if not own.exists():
        answer = mark(puzzle, player.id, cards, weekly=True)
        with writing(lock=f"answers:{player.main_id}"):
            find_deal(puzzle_id)  # A ruling may have come meanwhile.
            if not own.exists():
                answer.save()
    require_same(own[0], cards)
