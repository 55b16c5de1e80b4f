"""The reader's own part of a tournament's pages: their one next step."""

from typing import Any

from django.http import HttpRequest

from accounts.codes.access import acting_player
from accounts.players.services import players_by_id
from tournaments.domain.state import TournamentState
from tournaments.presenters import labels
from tournaments.presenters.labels import Entrants
from tournaments.presenters.participation import Participation, phase_topic
from tournaments.services.entrants import entrants_by_id


def describe_strip(
    request: HttpRequest, t: TournamentState, players: Entrants | None = None
) -> dict[str, Any]:
    """Give the context of `parts/you.html`. Without `players`, it reads only those whom it names."""
    me = acting_player(request)
    part = Participation(t, me.id if me else "")
    match, recorded, askers = part.match, part.recorded, part.askers
    wanted = part.attendance.wants if part.attendance else ""
    if players is None and part.team:
        players = entrants_by_id(t)
    elif players is None:
        others = map(part.opponent_in, filter(None, [match, *recorded]))
        players = players_by_id(filter(None, [*others, *askers, wanted]))
    return {
        "me": part.player_id,
        "part": part,
        "own_topics": f"{phase_topic(t)} {me.topic}" if me else phase_topic(t),
        # A personal code is no way into an online game.
        "may_act": bool(me) and (request.user.is_authenticated or t.plan.has_paper),
        "match": match,
        "stage": labels.name_slots(t)[match.slot] if match and match.slot else "",
        "opponent": match and players[part.opponent_in(match)],
        "recorded": [(each.open_game, players[part.opponent_in(each)]) for each in recorded],
        "askers": [players[each] for each in askers],
        "wanted": players.get(wanted),
        "team": players[part.entrant] if part.team else None,
    }
