"""The screen on the hall's wall."""

from datetime import timedelta
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone

from accounts.players.services import players_by_id
from tournaments.domain import schedule
from tournaments.domain.evolve import TOURNAMENT
from tournaments.domain.state import TournamentState
from tournaments.presenters import labels
from tournaments.presenters.hall import find_hall
from tournaments.presenters.pairings import list_by_name, list_pairings, list_sit_outs
from tournaments.presenters.podium import read_podium
from tournaments.presenters.standings import read_standings
from tournaments.services.queries import find_tournament

# With more tables than this, it lists the pairings by name, which is quicker to search.
_MAX_LISTED_BY_TABLE = 20
# It shows a start that is further off than this as a date.
_LONGEST_COUNTDOWN = timedelta(days=1)


def hall_screen(request: HttpRequest, slug: str) -> HttpResponse:
    tournament, t = find_tournament(slug)
    context = {
        "tournament": tournament,
        "t": t,
        "topic": TOURNAMENT.stream(t.id),
        "hall": None if t.plan.venue == "online" else find_hall(),
    }
    return render(request, "tournaments/screen.html", context | _describe_clock(t) | describe_lists(t))


def describe_lists(t: TournamentState) -> dict[str, Any]:
    """Give the context of `screen/lists.html`."""
    players = players_by_id(t.entries)
    if (shown := t.current_round) is None:
        entered = (players[entry.player] for entry in t.entries.values() if entry.status == "in")
        return {"entrants": sorted(entered, key=lambda player: player.name_key)}
    pairings, standings = list_pairings(t, shown.matches.values(), players), read_standings(t, players)
    has_results = t.status != "running" or any(map(t.result_of, t.matches))
    return {
        "round_name": labels.name_round(t, shown.number),
        "pairings": list_by_name(pairings) if len(pairings) > _MAX_LISTED_BY_TABLE else pairings,
        "sit_outs": list_sit_outs(t, shown, players),
        "standings": standings if has_results else None,
        "podium": read_podium(t, standings),
    }


def _describe_clock(t: TournamentState) -> dict[str, Any]:
    ends_at = None if t.paused else schedule.round_ends_at(t)
    starts_at = schedule.next_round_at(t) if t.rounds else t.plan.starts_at
    left = due - timezone.now() if (due := ends_at or starts_at) else None
    if left and not ends_at and left > _LONGEST_COUNTDOWN:
        left = None
    return {
        "ends_at": ends_at,
        "starts_at": starts_at,
        "seconds_left": left and max(0, round(left.total_seconds())),
        "time_called": bool(t.current_round and t.current_round.time_called and t.unfinished),
        "wait": labels.describe_wait(t),
    }
