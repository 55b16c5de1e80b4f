"""Each function locks a league, decides, and appends."""

from games.eventlog.store import Writer
from tournaments.leagues.domain.state import LeagueState

LeagueWriter = Writer[LeagueState]
