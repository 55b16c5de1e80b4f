"""The screen on the hall's wall."""

from datetime import timedelta

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone

from accounts.players.services import players_by_id
from tournaments.domain import schedule
from tournaments.domain.evolve import TOURNAMENT
from tournaments.presenters.hall import find_hall
from tournaments.presenters.labels import describe_wait, name_round
from tournaments.presenters.pairings import list_by_name, list_pairings, list_sit_outs
from tournaments.presenters.standings import read_standings
from tournaments.services.queries import find_tournament

# With more tables than this, the pairings are listed by name, which is quicker to search.
_MAX_LISTED_BY_TABLE = 20
# A start that is further off is shown as a date.
_LONGEST_COUNTDOWN = timedelta(days=1)


def screen(request: HttpRequest, slug: str) -> HttpResponse:
    tournament, t = find_tournament(slug)
    players = players_by_id(t.entries)
    ends_at = None if t.paused else schedule.round_ends_at(t)
    starts_at = schedule.next_round_at(t) if t.rounds else t.plan.starts_at
    left = due - timezone.now() if (due := ends_at or starts_at) else None
    if left and not ends_at and left > _LONGEST_COUNTDOWN:
        left = None
    context = {
        "tournament": tournament,
        "t": t,
        "topic": TOURNAMENT.stream(t.id),
        "ends_at": ends_at,
        "starts_at": starts_at,
        "seconds_left": left and max(0, round(left.total_seconds())),
        "hall": None if t.plan.venue == "online" else find_hall(),
    }
    if (shown := t.current_round) is None:
        entered = (players[entry.player] for entry in t.entries.values() if entry.status == "in")
        context["entrants"] = sorted(entered, key=lambda player: player.name_key)
        return render(request, "tournaments/screen.html", context)

    pairings = list_pairings(t, shown.matches.values(), players)
    context |= {
        "round_name": name_round(t, shown.number),
        "time_called": shown.time_called and bool(t.unfinished),
        "wait": describe_wait(t),
        "pairings": list_by_name(pairings) if len(pairings) > _MAX_LISTED_BY_TABLE else pairings,
        "sit_outs": list_sit_outs(t, shown, players),
        "standings": read_standings(t, players),
    }
    return render(request, "tournaments/screen.html", context)
