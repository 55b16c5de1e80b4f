"""The names of a tournament's entrants, who may be players or teams."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from accounts.models import Player, User
from accounts.players.services import players_by_id
from games.eventlog.texts import read_texts
from piquet_site.core.names import name_key
from tournaments.domain.state import TournamentState


@dataclass(frozen=True)
class NamedTeam:
    """A team, with as much of a `Player` as a list of entrants reads."""

    id: str
    name: str
    bot = ""
    is_team = True

    @property
    def name_key(self) -> bytes:
        return name_key(self.name)

    def __str__(self) -> str:
        return self.name


Entrant = Player | NamedTeam


def entrants_by_id(t: TournamentState) -> dict[str, Entrant]:
    """Read every player in one query, and any teams in one more."""
    texts = read_texts(team.name for team in t.teams.values()) if t.teams else {}
    return {**players_by_id(t.people), **name_teams(t, texts)}


def name_teams(t: TournamentState, texts: Mapping[str, str]) -> dict[str, NamedTeam]:
    return {key: NamedTeam(key, texts[team.name.id]) for key, team in t.teams.items()}


def find_logins(player_ids: Iterable[str]) -> set[str]:
    """Find which of the players can sign in."""
    return set(User.objects.filter(player__in=player_ids, is_active=True).values_list("player", flat=True))
