"""The screen on the hall's wall."""

from datetime import timedelta
from typing import Any, cast

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.utils.translation import gettext as _

from tournaments.domain import schedule
from tournaments.domain.state import TournamentState
from tournaments.presenters import labels
from tournaments.presenters.evening import Evening
from tournaments.presenters.hall import find_hall
from tournaments.presenters.ladder import present_ladder
from tournaments.presenters.pairings import list_by_name
from tournaments.presenters.podium import read_podium
from tournaments.presenters.prizes import read_prizes
from tournaments.presenters.rounds import RoundView, read_round
from tournaments.presenters.standings import read_standings
from tournaments.services.entrants import entrants_by_id
from tournaments.services.queries import find_tournament

from .frame import name_topics

# With more tables than this, it lists the pairings by name, which is quicker to search.
_MAX_LISTED_BY_TABLE = 20
_LINES_ON_A_WALL = 12
# It shows a start that is further off than this as a date.
_LONGEST_COUNTDOWN = timedelta(days=1)


def hall_screen(request: HttpRequest, slug: str) -> HttpResponse:
    tournament, t = find_tournament(slug)
    context = {
        "tournament": tournament,
        "t": t,
        **name_topics(t),
        "prizes": read_prizes(t) if t.status == "finished" else None,
        "hall": find_hall() if t.plan.venue != "online" or t.plan.stage.takes_challenges else None,
    }
    return render(request, "tournaments/screen.html", context | _describe_clock(t) | describe_lists(t))


def describe_lists(t: TournamentState) -> dict[str, Any]:
    """Give the context of `screen/lists.html`."""
    players = entrants_by_id(t)
    if t.plan.stage.takes_challenges:
        return present_ladder(t, players)
    if not (t.rounds or t.opened_at):
        entered = (players[entry.player] for entry in t.entries.values() if entry.status == "in")
        return {"entrants": sorted(entered, key=lambda player: player.name_key)}
    standings = read_standings(t, players)
    if t.status != "running":
        return {"standings": standings, "podium": read_podium(t, standings)}
    context: dict[str, Any] = {}
    if t.plan.has_rounds and t.current_round:
        view = read_round(t, t.current_round, players)
        context["heading"] = context["round_name"] = view.name
    else:
        context["evening"] = evening = Evening(t, players)
        at_tables = [row for row in evening.playing if row.match.how != "recorded"]
        view = RoundView(_("Being played"), at_tables, [], [])
        context["heading"] = view.name
    pairings = list_by_name(view.pairings) if len(view.pairings) > _MAX_LISTED_BY_TABLE else view.pairings
    kinds = {"match": pairings, "teams": view.team_matches, "sit-out": view.sit_outs}
    lines = [(kind, line) for kind, own in kinds.items() for line in cast(list[object], own)]
    if any(map(t.result_of, t.meetings)):
        return context | {"halves": [lines], "standings": standings}
    # Until there is a result, the standings say nothing, and the pairings have the whole wall.
    is_long = len(lines) > 1 and len(lines) * (t.plan.team_boards + 1) > _LINES_ON_A_WALL
    middle = -(-len(lines) // 2)
    return context | {"halves": [lines[:middle], lines[middle:]] if is_long else [lines]}


def _describe_clock(t: TournamentState) -> dict[str, Any]:
    ends_at = None if t.paused else schedule.round_ends_at(t) or schedule.play_closes_at(t)
    starts_at = schedule.next_round_at(t) if t.rounds or t.opened_at else t.plan.starts_at
    left = due - timezone.now() if (due := ends_at or starts_at) else None
    if left and (not ends_at or not t.plan.has_rounds) and left > _LONGEST_COUNTDOWN:
        left = None
    return {
        "ends_at": ends_at,
        "starts_at": starts_at,
        "seconds_left": left and max(0, round(left.total_seconds())),
        "time_called": bool(t.current_round and t.current_round.time_called and t.unfinished),
        "wait": labels.describe_wait(t),
    }
