"""Drawing a report's page from its evidence alone, with the parts that the site's own pages use."""

import re
import zoneinfo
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
from tournaments.services.entrants import Entrant

from .event import find_date, present_event
from .evidence import Evidence, rebuild
from .feats import count_feats
from .figures import Names
from .seasons import draw_nights

_STYLE_SHEETS = (
    *("site/tokens.css", "site/components.css", "site/forms.css", "site/base.css", "leagues/leagues.css"),
    *(f"tournaments/{name}.css" for name in ("tournament", "podium", "ladder", "prizes", "report")),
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
        teams = {evidence.texts[team.name.id] for t in self.rebuilt.tournaments for team in t.teams.values()}
        self.names = Names(
            teams | {each.name for each in evidence.people.values()}, {*evidence.texts.values()}
        )
        #: Who is first in each table, by its title, which is empty for a season's own. Filled in by `draw`.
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

    def draw(self, language: str = "") -> str:
        self.leaders = []
        with (
            translation.override(language or self.evidence.language),
            timezone.override(zoneinfo.ZoneInfo(self.evidence.zone)),
        ):
            page = render_to_string("tournaments/report/report.html", self.present())
        return re.sub(r"\n\s+", "\n", _LINK_TO_THE_SITE.sub(r"\1", page))

    def present(self) -> dict[str, Any]:
        evidence, season = self.evidence, self.rebuilt.season
        tournaments = [t for t in self.rebuilt.tournaments if not (season and t.cancelled)]
        nights = None
        if season and not season.divisions:
            tournaments.sort(key=lambda t: (find_date(t), t.slug))
            rows = [self._make_row(t) for t in tournaments]
            nights = draw_nights(season, tournaments, rows, self.players)
            self._note_leaders("", [place.player for place in nights.places if place.row.rank == 1])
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
        event = present_event(t, self.players, self.evidence.texts, self.evidence.tags.get(t.id, {}))
        standings = event["standings"]
        if list_leaders and any(map(t.result_of, t.meetings)) and not standings.is_by_group:
            self._note_leaders(
                event["title"], [place.player for place in standings.places if place.rank == 1]
            )
        return event

    def _make_row(self, t: TournamentState) -> Tournament:
        title = Text(id=t.title.id, body=self.evidence.texts[t.title.id], salt="shown")
        return Tournament(id=t.id, slug=t.slug, title=title, date=find_date(t))

    def _note_leaders(self, title: str, leaders: list[Entrant]) -> None:
        if leaders:
            self.leaders.append((title, ", ".join(map(str, leaders))))
