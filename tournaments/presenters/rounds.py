"""A whole round, of players or of teams. `tournaments/parts/round.html` draws it."""

from collections.abc import Sequence
from dataclasses import dataclass

from tournaments.domain.matches import Match
from tournaments.domain.state import Meeting, Round, TournamentState
from tournaments.domain.team_matches import TeamMatch
from tournaments.services.entrants import Entrant

from .labels import Entrants, Texts, name_round
from .pairings import MatchRow, list_pairings, list_sit_outs
from .teams import TeamMatchRow, describe_team_matches


@dataclass(frozen=True)
class RoundView:
    name: str
    #: Empty where teams play.
    pairings: list[MatchRow]
    team_matches: list[TeamMatchRow]
    sit_outs: list[tuple[Entrant, str]]


def read_round(
    t: TournamentState,
    each: Round,
    players: Entrants,
    shown: Sequence[Meeting] | None = None,
    texts: Texts = None,
) -> RoundView:
    """Describe a round, or only the `shown` of its matches. Those who sit it out follow its last match."""
    meetings = list(each.meetings.values())
    shown = meetings if shown is None else shown
    return RoundView(
        name_round(t, each.number),
        list_pairings(t, [one for one in shown if isinstance(one, Match)], players, texts),
        describe_team_matches(t, [one for one in shown if isinstance(one, TeamMatch)], players, texts),
        list_sit_outs(t, each, players) if list(shown[-1:]) == meetings[-1:] else [],
    )
