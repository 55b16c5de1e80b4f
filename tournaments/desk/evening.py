"""What the desk shows of an evening with no rounds: who waits, who plays, and the latest results."""

from collections.abc import Collection
from datetime import timedelta
from typing import Any, Literal

from django.http import HttpRequest
from django.utils import timezone

from piquet_site.core.pages import page_of
from tournaments.domain import drop_in, schedule
from tournaments.domain.state import TournamentState
from tournaments.presenters.evening import Evening

from . import large, overview
from .access import Desk

RESULTS_PER_PAGE = 10

#: Where a player who has entered is. Somebody who asks to pause while "playing" is "paused" after the match.
Whereabouts = Literal["free", "playing", "paused", "absent"]


def find_whereabouts(t: TournamentState) -> dict[str, Whereabouts]:
    busy, here = drop_in.list_busy(t), {entry.player for entry in t.field}
    found: dict[str, Whereabouts] = dict.fromkeys(t.entries, "absent")
    for player in here:
        found[player] = "playing" if player in busy else "paused" if t.attendance[player].paused else "free"
    return found


def describe_evening(request: HttpRequest, desk: Desk, found: Collection[str]) -> dict[str, Any]:
    """Give the page's context. Results are those of the players `found`, a page at a time."""
    t = desk.t
    # Online it depends on whose page is open, so the pairs are not promised.
    pairs = drop_in.pair_free(t) if t.plan.venue == "paper" else []
    opponents = dict(pairs) | {second: first for first, second in pairs}
    evening = Evening(t, desk.players)
    wanted = [match for match in evening.finished if match.players[0] in found or match.players[1] in found]
    page, open_matches = page_of(request, wanted, RESULTS_PER_PAGE), [row.match for row in evening.playing]
    rows, now = overview.list_matches(desk, [*open_matches, *page]), timezone.now()
    queue = [
        (
            each,
            max((now - each.since) // timedelta(minutes=1), 0),
            desk.players.get(opponents.get(each.player.id, "")),
        )
        for each in evening.waiting
    ]
    return {
        "queue": queue[: large.NAMES_SHOWN],
        "queue_length": len(queue),
        "more_in_queue": max(len(queue) - large.NAMES_SHOWN, 0),
        "closed_pages": evening.away,
        "is_stuck": len(queue) > 1 and t.plan.venue == "paper" and not pairs,
        "playing": rows[: len(open_matches)],
        "results": rows[len(open_matches) :],
        "page": page,
        "whereabouts": find_whereabouts(t),
        "is_open": drop_in.is_open(t),
        "by_itself": schedule.pairs_by_itself(t),
        "opens_at": schedule.play_opens_at(t),
        "closes_at": schedule.play_closes_at(t),
    }
