"""What a season's club nights count for. The league's pages and its report both count by this."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from typing import NamedTuple

from tournaments.domain.standings import find_struck_out
from tournaments.domain.state import TournamentState

#: The points of each player, in hundredths, by tournament.
NightPoints = dict[str, dict[str, int]]


class NightEntry(NamedTuple):
    """A player's entry in a finished night."""

    night: str
    status: str
    #: None for a player who is not in its table.
    points: int | None
    player: str
    merged_into: str | None
    name_key: bytes
    bot: str


def count_points(entries: Iterable[NightEntry], load: Callable[[str], TournamentState]) -> NightPoints:
    """Count points under each person's main record, in order of name. Computer players are left out.

    `load` gives a night's state, which is needed only where somebody withdrew and is not in the table.
    """
    points: NightPoints = defaultdict(dict)
    for entry in sorted(entries, key=lambda each: (each.name_key, each.player)):
        # A night whose results were struck out still counts, or leaving it would protect an average.
        if not entry.bot and (entry.points is not None or _is_struck_out(entry, load)):
            night, person = points[entry.night], entry.merged_into or entry.player
            night[person] = max(entry.points or 0, night.get(person, 0))
    return points


def _is_struck_out(entry: NightEntry, load: Callable[[str], TournamentState]) -> bool:
    if entry.status != "withdrawn":
        return False
    t = load(entry.night)
    return t.entrant_of(entry.player) in find_struck_out(t)
