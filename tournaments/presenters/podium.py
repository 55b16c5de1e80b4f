"""The first three places of a finished event. `tournaments/parts/podium.html` draws them."""

from dataclasses import dataclass
from itertools import groupby

from games.eventlog import store
from tournaments.domain.evolve import TOURNAMENT
from tournaments.domain.state import TournamentState
from tournaments.models import Tournament

from .listing import listed_tournaments
from .standings import Place, Standings, read_standings

_MOST_NAMES = 3


@dataclass(frozen=True)
class Step:
    rank: int
    #: All who share it.
    places: list[Place]

    @property
    def named(self) -> list[Place]:
        """Those for whom there is room. If there are too many, nobody is singled out."""
        return self.places if len(self.places) <= _MOST_NAMES else []


@dataclass(frozen=True)
class Podium:
    #: The highest first.
    steps: list[Step]
    slug: str
    #: The name of the figure that decided it. Empty if a bracket, a ladder or one team match did.
    measure: str


def read_podium(t: TournamentState, standings: Standings | None = None) -> Podium | None:
    """Give None until the event is finished, or if nobody won it."""
    if t.status != "finished":
        return None
    standings = standings or read_standings(t)
    top = [place for place in standings.places if place.rank <= 3 and not standings.is_by_group]
    steps = [Step(rank, list(places)) for rank, places in groupby(top, key=lambda place: place.rank)]
    if not steps or steps[0].rank != 1 or not any(map(t.result_of, t.meetings)):
        return None
    measure = next(total.name for total in standings.totals if total.ranks)
    # Match points say nothing of one match between two clubs.
    is_one_match = bool(t.plan.team_boards) and sum(1 for _meeting in t.meetings) == 1
    return Podium(
        steps, t.slug, "" if t.bracket_seeds or t.plan.stage.takes_challenges or is_one_match else measure
    )


def last_podiums(count: int) -> list[tuple[Tournament, Podium]]:
    """List the latest finished events that somebody won, with their podiums, in a few queries for each."""
    finished = listed_tournaments().filter(status=Tournament.Status.FINISHED)[:count]
    return [(row, podium) for row in finished if (podium := read_podium(store.load(TOURNAMENT, row.id)))]
