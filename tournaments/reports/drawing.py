"""Drawing a report's page from its evidence alone, with the parts that the site's own pages use."""

import re
import zoneinfo
from collections.abc import Iterator
from datetime import datetime
from pathlib import Path
from typing import Any

from django.contrib.staticfiles import finders
from django.template.loader import render_to_string
from django.utils import timezone, translation
from django.utils.translation import gettext as _

from accounts.models import Player
from games.eventlog.models import Text
from piquet_site.core.names import name_key
from tournaments.domain.state import TournamentState
from tournaments.leagues.labels import describe_league
from tournaments.models import Tournament
from tournaments.presenters import cards, labels
from tournaments.presenters.brackets import draw_bracket
from tournaments.presenters.crosstable import draw_crosstable
from tournaments.presenters.pairings import list_pairings, list_sit_outs
from tournaments.presenters.podium import read_podium
from tournaments.presenters.standings import read_standings
from tournaments.projections import tournament_rows

from .evidence import Evidence, rebuild
from .feats import count_feats
from .seasons import draw_nights

_STYLE_SHEETS = (
    *("site/tokens.css", "site/components.css", "site/base.css"),
    *(
        "tournaments/tournament.css",
        "tournaments/podium.css",
        "leagues/leagues.css",
        "tournaments/report.css",
    ),
)
_LINK_TO_THE_SITE = re.compile(r'(<a\b[^<>]*?) href="/[^"]*"')


class Report:
    def __init__(self, evidence: Evidence) -> None:
        self.evidence, self.rebuilt = evidence, rebuild(evidence)
        # Unsaved, since the presenters take players and there may be no database.
        self.players = {
            key: Player(
                id=key, name=each.name, name_key=name_key(each.name), merged_into_id=each.main, bot=each.bot
            )
            for key, each in evidence.people.items()
        }
        self.names = {*(each.name for each in evidence.people.values()), *evidence.texts.values()}
        #: Who is first in each table, by its title. Filled in by `draw`.
        self.leaders: list[tuple[str, str]] = []

    @property
    def title(self) -> str:
        league, texts = self.rebuilt.league, self.evidence.texts
        if league is None:
            return texts[self.rebuilt.tournaments[0].title.id]
        return _("%(league)s, season %(number)d") % {
            "league": texts[league.title.id],
            "number": self.evidence.season,
        }

    def draw(self) -> str:
        with (
            translation.override(self.evidence.language),
            timezone.override(zoneinfo.ZoneInfo(self.evidence.zone)),
        ):
            page = render_to_string("tournaments/report/report.html", self.present())
        return re.sub(r"\n\s+", "\n", _LINK_TO_THE_SITE.sub(r"\1", page))

    def present(self) -> dict[str, Any]:
        evidence, season = self.evidence, self.rebuilt.season
        tournaments = [t for t in self.rebuilt.tournaments if not (season and t.cancelled)]
        nights = None
        if season and not season.divisions:
            tournaments.sort(key=lambda t: (_find_date(t), t.slug))
            rows = [self._make_row(t) for t in tournaments]
            nights = draw_nights(season, tournaments, rows, self.players)
            self._note_leaders(self.title, [place.player for place in nights.places if place.row.rank == 1])
        ratings = [(self.players[each.player], each) for each in evidence.ratings]
        return {
            "title": self.title,
            "evidence": evidence,
            "style": "".join(Path(str(finders.find(name))).read_text("utf-8") for name in _STYLE_SHEETS),
            "season": season,
            "summary": season and describe_league(season.plan),
            "nights": nights,
            "events": [self._present_event(t, list_leaders=nights is None) for t in tournaments],
            "feats": count_feats(self.rebuilt.games.values(), self.players),
            "ratings": sorted(ratings, key=lambda row: (-row[1].change, row[0].name_key)),
        }

    def _present_event(self, t: TournamentState, *, list_leaders: bool) -> dict[str, Any]:
        players, title = self.players, self.evidence.texts[t.title.id]
        standings = read_standings(t, players)
        if list_leaders and any(map(t.result_of, t.matches)):
            self._note_leaders(title, [place.player for place in standings.places if place.rank == 1])
        return {
            "t": t,
            "title": title,
            "date": _find_date(t),
            "summary": labels.describe_plan(t.plan),
            "scoring": labels.describe_scheme(t.plan),
            "podium": read_podium(t, standings),
            "standings": standings,
            "trees": draw_bracket(t, players),
            "cross": draw_crosstable(t, standings, standings.places) if t.table_rounds else None,
            "rounds": list(self._present_rounds(t)),
            "sums": [
                (place, [cards.explain_tie_break(place.row, column, players) for column in standings.columns])
                for place in standings.places
                if t.rounds and standings.columns
            ],
        }

    def _present_rounds(self, t: TournamentState) -> Iterator[dict[str, Any]]:
        for each in t.rounds:
            yield {
                "name": labels.name_round(t, each.number),
                "pairings": list_pairings(t, each.matches.values(), self.players),
                "sit_outs": list_sit_outs(t, each, self.players),
            }

    def _make_row(self, t: TournamentState) -> Tournament:
        title = Text(id=t.title.id, body=self.evidence.texts[t.title.id], salt="shown")
        return Tournament(id=t.id, slug=t.slug, title=title, date=_find_date(t))

    def _note_leaders(self, title: str, leaders: list[Player]) -> None:
        if leaders:
            self.leaders.append((title, ", ".join(map(str, leaders))))


def _find_date(t: TournamentState) -> datetime:
    date: datetime = tournament_rows(t)[t.id]["date"]
    return date
