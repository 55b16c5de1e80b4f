"""The type of a locked league, which every service passes on."""

from games.eventlog.store import Writer
from tournaments.leagues.domain.state import LeagueState

LeagueWriter = Writer[LeagueState]
