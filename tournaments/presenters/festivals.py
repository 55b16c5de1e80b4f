"""A festival as its pages, its screen and the API show it."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from django.http import Http404

from games.eventlog import store
from piquet_site.core.digests import digest
from piquet_site.core.spreadsheets import Value
from tournaments.domain import hall
from tournaments.domain.evolve import TOURNAMENT
from tournaments.domain.sections import Festival, Section
from tournaments.domain.state import TournamentState
from tournaments.models import Tournament
from tournaments.services.entrants import entrants_by_id
from tournaments.services.sections import list_sections, name_tables

from . import labels
from .pairings import MatchRow, list_pairings
from .prizes import PrizeList, read_prizes
from .standings import Place, Standings, read_standings

_LEADERS = 5


@dataclass(frozen=True)
class SectionView:
    tournament: Tournament
    t: TournamentState
    section: Section

    @cached_property
    def players(self) -> labels.Entrants:
        return entrants_by_id(self.t)

    @property
    def summary(self) -> str:
        return labels.describe_plan(self.t.plan)

    @property
    def tables(self) -> str:
        return name_tables(self.t)

    @property
    def first_table(self) -> int | None:
        return self.t.plan.first_table if hall.takes_tables(self.t) else None

    @property
    def tables_needed(self) -> int:
        return hall.count_tables(self.t)

    @cached_property
    def missing(self) -> list[MatchRow]:
        """The matches that have no result yet."""
        return list_pairings(self.t, [] if self.t.cancelled else self.t.unfinished, self.players)

    @cached_property
    def standings(self) -> Standings:
        return read_standings(self.t, self.players)

    @cached_property
    def leaders(self) -> list[Place]:
        """The top of the table, or of each group. There is none until there is a result."""
        if not any(map(self.t.result_of, self.t.meetings)):
            return []
        places = self.standings.places
        return (
            [each for each in places if each.rank == 1] if self.standings.is_by_group else places[:_LEADERS]
        )

    @cached_property
    def prizes(self) -> PrizeList | None:
        return read_prizes(self.t, self.players)


@dataclass(frozen=True)
class FestivalView:
    festival: Festival
    name: str
    sections: list[SectionView]

    def __str__(self) -> str:
        return self.name

    @property
    def slug(self) -> str:
        return self.festival.slug

    @property
    def has_sittings(self) -> bool:
        return len({each.section.sitting for each in self.sections}) > 1

    @property
    def seen(self) -> str:
        held = [(each.t.id, each.first_table, each.section.sitting) for each in self.sections]
        return digest([self.festival.id, self.name, held])


def read_festival(slug: str) -> FestivalView:
    rows = list(list_sections(slug=slug))
    states = [(row.tournament, store.load(TOURNAMENT, row.tournament_id)) for row in rows]
    if not (sections := [SectionView(row, t, t.section) for row, t in states if t.section]):
        raise Http404
    return FestivalView(sections[0].section.festival, str(rows[0].title), sections)


def join_sheets(sheets: list[list[list[Value]]]) -> Iterator[list[Value]]:
    """Join spreadsheets whose first rows are their headings into one that has every column."""
    headings = list(dict.fromkeys(heading for sheet in sheets for heading in sheet[0]))
    yield headings
    for own, *rows in sheets:
        for row in rows:
            cells = dict(zip(own, row, strict=True))
            yield [cells.get(heading) for heading in headings]
