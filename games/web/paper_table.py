"""What a paper game's page shows."""

import re
from typing import Any

from django.http import HttpRequest

from accounts.models import User
from accounts.signin.access import visitor
from games import labels
from games.domain.events import DealNoted, GameCreated
from games.domain.paper import may_remove
from games.domain.plausibility import is_rubicon, read_pad
from games.domain.play import GAME
from games.domain.state import GameState
from games.engine import Seat
from games.presenters.replay import Frame, Viewer
from games.services import contexts, dispute_access
from games.services.names import names_of
from games.services.paper import read_record, time_was_called
from games.services.recording import digest_date, may_correct_date
from piquet_site.core import live

from .access import find_player_id


def table_context(request: HttpRequest, game: GameState) -> dict[str, Any]:
    seat, names, rules = game.seat_of(find_player_id(request, game)), names_of(game), game.cards.rules
    outcome, is_director = game.outcome, dispute_access.is_director(game, visitor(request))
    own, other = (None, None) if seat is None else (game.sheet.reports[seat], game.sheet.reports[1 - seat])
    return {
        "seat": seat,
        "topic": GAME.stream(game.id),
        # A round's call of time is announced to its players, not to their games.
        "own_topic": "" if seat is None else live.player_topic(game.setup.players[seat]),
        "time_called": seat is not None and not outcome and time_was_called(game),
        "history": _list_history(game, visitor(request)) if outcome and seat is not None else [],
        "terms": game.setup.terms,
        "origin": contexts.origin_of(game.setup.context, game.id),
        "result": outcome and labels.describe_outcome(outcome, names),
        "value": labels.describe_value(rules, outcome.value) if outcome and outcome.has_margin else "",
        "rubiconed": outcome and outcome.ending == "entered" and is_rubicon(rules, outcome.totals),
        "own_entry": game.entered_by_player,
        "is_reported": any(game.sheet.reports),
        "played_at": game.played_at,
        "is_rated": game.setup.rated,
        "is_recorded": game.setup.context == contexts.CASUAL,
        "seen_date": may_correct_date(game, visitor(request)) and digest_date(game),
        "may_withdraw": seat is not None and may_remove(game, game.setup.players[seat]),
        "to_accept": _present_report(game) if is_director else None,
        "opponent": None if seat is None else names[1 - seat],
        "needs_code": own and seat is not None and not _has_login(game.setup.players[1 - seat]),
        "own_report": own and labels.describe_report(own, names),
        "other_report": other and labels.describe_report(other, names),
        "other_totals": other,
        "may_attach": seat is not None or is_director,
        "has_record": bool(read_record(game)),
        **pad_context(game, seat),
    }


def _has_login(player_id: str) -> bool:
    return User.objects.filter(player=player_id).exists()


def _present_report(game: GameState) -> dict[str, Any] | None:
    """Present the report that waits to be confirmed, if there is one."""
    seat, names = game.sheet.reporter, names_of(game)
    if seat is None or (totals := game.sheet.reports[seat]) is None:
        return None
    said = labels.describe_report(totals, names)
    return {"totals": totals, "said": said, "reporter": names[seat], "opponent": names[1 - seat]}


def pad_context(game: GameState, seat: Seat | None) -> dict[str, Any]:
    deals, names, rules = () if seat is None else game.sheet.pads[seat], names_of(game), game.cards.rules
    reading = read_pad(rules, deals)
    return {
        "game_id": game.id,
        "names": names,
        "deals": deals,
        "seen": " ".join(["pad", *(f"{first}-{second}" for first, second in deals)]),
        "reading": reading,
        "is_open": not game.outcome,
        "pad_result": reading.result and labels.describe_result(reading.result, names),
        "pad_value": reading.result and labels.describe_value(rules, reading.result.value),
    }


def read_seen_pad(seen: str) -> list[tuple[str, str]]:
    """Read the pad as a page showed it, such as "pad 30-10 20-15". The script writes this too, while offline."""
    return re.findall(r"(\d+)-(\d+)", seen)


def _list_history(game: GameState, user: User | None) -> list[Frame]:
    """List the events by which the result came in."""
    viewer = Viewer(game.id, user)
    steps = (step for step in viewer.steps if not isinstance(step.recorded.event, GameCreated | DealNoted))
    return [viewer.frame(step.sequence, "spectator") for step in steps]
