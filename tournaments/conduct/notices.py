"""What a tournament tells its players."""

from collections.abc import Iterable
from datetime import datetime
from typing import Any

from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.club.models import current_club
from accounts.notices.services import notify
from accounts.players.services import players_by_id
from games.eventlog.store import Writer
from games.models import Text
from piquet_base.tags import moment

from .matches import Match
from .state import TournamentState


def key_of(writer: Writer[Any]) -> str:
    """Names the latest event, so that its notices go once."""
    return f"{writer.stream}:{writer.head.sequence if writer.head else 0}"


def tell_pairings(t: TournamentState, matches: Iterable[Match], byes: Iterable[str], *, key: str) -> None:
    if t.plan.by_arrangement:  # Its league tells them, with the deadline.
        return
    playing = [match for match in matches if not match.forfeit]
    players = players_by_id(player for match in playing for player in match.players)
    words = {"event": _title(t), "round": len(t.rounds)}
    texts = dict.fromkeys(byes, _("%(event)s, round %(round)s: you have the bye.") % words)
    for match in playing:
        for player, opponent in (match.players, match.players[::-1]):
            mine = words | {"round": match.round, "opponent": players[opponent], "table": match.table}
            texts[player] = (
                _("%(event)s, round %(round)s: you play %(opponent)s at table %(table)s.")
                if match.paper
                else _("%(event)s, round %(round)s: you play %(opponent)s.")
            ) % mine
    notify(list(texts), "pairing", key=key, text=texts, url=_url(t))


def remind(t: TournamentState, round_number: int, at: datetime) -> None:
    with timezone.override(current_club().zone):
        words = {"event": _title(t), "round": round_number, "time": moment(at)}
    text = _("%(event)s: round %(round)s starts on %(time)s.") % words
    players = [entry.player for entry in t.entries.values() if entry.status == "in"]
    notify(players, "reminder", key=f"{t.id}:{round_number}:{at:%Y%m%d%H%M}", text=text, url=_url(t))


def tell_of_place(t: TournamentState, player: str, *, key: str) -> None:
    text = _("%(event)s: a place has come free, and you are in.") % {"event": _title(t)}
    notify([player], "pairing", key=key, text=text, url=_url(t))


def _title(t: TournamentState) -> str:
    return str(Text.objects.get(id=t.title.id))


def _url(t: TournamentState) -> str:
    return reverse("tournament", args=[t.slug])
