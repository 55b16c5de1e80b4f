"""What tournaments do for a person's account: their download, erasure, merging, and help to sign in."""

from collections.abc import Iterator, Sequence
from typing import Any

from django.db.models import F, QuerySet

from accounts.models import Player
from accounts.players.services import records_of
from accounts.registries import HiddenHand
from games.eventlog import store
from piquet_site.core.transactions import hold_lock
from tournaments.domain.evolve import TOURNAMENT
from tournaments.formats import LADDER_FORMATS
from tournaments.models import Entry, Tournament

from .entries import withdraw
from .tags import note_before_erasure
from .teams import drop_erased

_LIVE = [Tournament.Status.OPEN, Tournament.Status.RUNNING]


def name_tournaments(player_id: str) -> list[str]:
    return [str(entry.tournament) for entry in _live_entries([player_id]).select_related("tournament__title")]


def collect_entries(player_ids: Sequence[str]) -> list[Any]:
    entries = Entry.objects.filter(player_id__in=player_ids).order_by("tournament__date")
    return list(
        entries.values("status", "rank", name=F("tournament__title__body"), date=F("tournament__date"))
    )


def withdraw_everywhere(player_ids: Sequence[str]) -> None:
    """Withdraw an erased person, so that nobody is paired with them or left waiting."""
    # A write to one section may lock its festival, which comes after the lock of any tournament.
    live = Entry.objects.filter(player_id__in=player_ids, tournament__status__in=_LIVE)
    for tournament_id in sorted(set(live.values_list("tournament_id", flat=True))):
        hold_lock(TOURNAMENT.stream(tournament_id))
    note_before_erasure(player_ids)
    for entry in _live_entries(player_ids):
        if store.load(TOURNAMENT, entry.tournament_id).teams:
            drop_erased(entry.tournament_id, entry.player_id)
        else:
            withdraw(entry.tournament_id, entry.player_id, by=None, erased=True)


def find_coming_hands(player: Player, onlooker: Player) -> Iterator[HiddenHand]:
    """Find the running online tournaments that both are in, to keep an organiser out of a rival's account.

    Divisions and ladders are left out: they run for months, during which a sole organiser could help no rival
    sign in. Their games are guarded one by one.
    """
    running = Tournament.objects.filter(status=Tournament.Status.RUNNING, parent="").exclude(venue="paper")
    shared = running.filter(entries__player=player).filter(entries__player__in=records_of(onlooker))
    for tournament in shared.exclude(format__in=LADDER_FORMATS).distinct():
        yield HiddenHand(str(tournament), is_rival=True)


def _live_entries(player_ids: Sequence[str]) -> QuerySet[Entry]:
    entries = Entry.objects.filter(player_id__in=player_ids, tournament__status__in=_LIVE)
    return entries.exclude(status="withdrawn").order_by("tournament_id")
