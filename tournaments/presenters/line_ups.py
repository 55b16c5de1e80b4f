"""What a captain can choose: the players of the match in hand, and the squad's usual order."""

from collections.abc import Sequence
from dataclasses import dataclass

from piquet_site.core.digests import digest
from tournaments.domain.draw import has_more_rounds
from tournaments.services.entrants import Entrant
from tournaments.services.teams import list_fixed_boards

from .labels import Entrants, name_round
from .participation import Participation


@dataclass(frozen=True)
class Choice:
    number: int
    #: A player's id, or "" for nobody.
    chosen: str
    opponent: Entrant | None = None
    is_fixed: bool = False


@dataclass(frozen=True)
class LineUp:
    team: Entrant
    #: Those who can be chosen.
    squad: list[Entrant]
    #: Empty if no round is still to be paired.
    order: list[Choice]
    order_seen: str
    #: The rest is empty while the team has no match.
    round: int = 0
    round_name: str = ""
    opponents: Entrant | None = None
    boards: Sequence[Choice] = ()
    boards_seen: str = ""
    #: The squad, and anybody on a board who has since left it.
    available: Sequence[Entrant] = ()

    @property
    def can_change(self) -> bool:
        return not all(board.is_fixed for board in self.boards)


def read_line_up(
    part: Participation, players: Entrants, typed_boards: Sequence[str] = (), typed_order: Sequence[str] = ()
) -> LineUp:
    """Describe a captain's choices. What was typed, if it was refused, stands in for what is stored."""
    part.require_captain()
    t, squad = part.t, part.t.teams[part.entrant].squad
    is_to_come = t.status in ("open", "running") and has_more_rounds(t)
    order = [Choice(n, each) for n, each in enumerate(_fill(typed_order, squad), 1) if is_to_come]
    common = players[part.entrant], [players[each] for each in squad], order, digest(squad)
    if (meeting := part.team_match) is None:
        return LineUp(*common)
    side, fixed = meeting.players.index(part.entrant), list_fixed_boards(t, meeting)
    own, theirs = meeting.line_ups[side], meeting.line_ups[1 - side]
    boards = [
        Choice(n, own[n - 1] if n in fixed else each, players.get(theirs[n - 1]), n in fixed)
        for n, each in enumerate(_fill(typed_boards, own), 1)
    ]
    return LineUp(
        *common,
        meeting.round,
        name_round(t, meeting.round),
        players[meeting.players[1 - side]],
        boards,
        digest(own),
        [players[each] for each in dict.fromkeys([*squad, *own]) if each],
    )


def _fill(typed: Sequence[str], stored: Sequence[str]) -> Sequence[str]:
    return typed if len(typed) == len(stored) else stored
