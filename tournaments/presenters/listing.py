"""Which tournaments the lists show."""

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from accounts.models import User
from tournaments.models import Entry, Tournament


def listed_tournaments() -> QuerySet[Tournament]:
    """Return all tournaments but a league's divisions, which are shown on the league's pages."""
    return Tournament.objects.filter(parent="")


def current_tournaments(user: User | None) -> QuerySet[Tournament]:
    """Return those in play, then those to come, the soonest first. Each says whether the user has `entered`."""
    own = Entry.objects.filter(tournament=OuterRef("id"), player_id=user.player_id if user else "")
    current = listed_tournaments().filter(status__in=[Tournament.Status.OPEN, Tournament.Status.RUNNING])
    marked = current.annotate(entered=Exists(own.filter(status="in")), is_to_come=Q(date__gt=timezone.now()))
    return marked.select_related("section__title").order_by("-status", "-entered", "date", "id")
