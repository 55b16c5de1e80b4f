"""All that follows from a write to a league, and all that leagues add to the parts below them."""

from accounts import registries
from games.eventlog import store
from games.eventlog.projections import Projection, Rows
from games.eventlog.streams import Change
from piquet_site.core import interruptions, live
from tournaments.desk import admission, setup
from tournaments.domain.evolve import TOURNAMENT
from tournaments.files import imports

from .domain import schedule
from .domain.evolve import LEAGUE
from .domain.state import LeagueState
from .models import League, OpenFixture
from .presenters import personal
from .services import organising, queries, seasons
from .tasks import correct_deadlines, wake_league


def _league_rows(league: LeagueState) -> Rows:
    row = {
        "slug": league.slug,
        "title_id": league.title.id,
        "kind": (league.open_season or league).plan.kind,
        "season": len(league.seasons),
        "in_season": league.open_season is not None,
        "members": len(league.members),
        "due_at": min(filter(None, map(schedule.due_at, league.open_fixtures)), default=None),
    }
    return {league.id: row}


def _fixture_rows(league: LeagueState) -> Rows:
    return {
        fixture.id: {
            "league_id": league.id,
            "round": fixture.round,
            "first_id": fixture.players[0],
            "second_id": fixture.players[1],
            "stage": fixture.stage,
            "starts_at": fixture.starts_at,
            "closes_at": fixture.closes_at,
        }
        for fixture in league.open_fixtures
    }


def _topics(change: Change[LeagueState]) -> list[str]:
    before = change.before.fixtures if change.before else {}
    changed = (fixture for key, fixture in change.after.fixtures.items() if before.get(key) is not fixture)
    return [live.player_topic(player) for fixture in changed for player in fixture.players]


def register() -> None:
    store.subscribe(TOURNAMENT, wake_league)
    store.register(
        LEAGUE,
        projections=[
            Projection(League, "id", _league_rows),
            Projection(OpenFixture, "league_id", _fixture_rows),
        ],
        topics=_topics,
    )
    interruptions.on_clock_set_back(correct_deadlines)
    admission.record_users.append(queries.is_member)
    setup.counters_of_copies.append(seasons.count_copy)
    imports.users_of_events.append(queries.name_leagues_counting)
    imports.users_of_players.append(queries.list_all_members)
    registries.page_sections["leagues"] = registries.Section(
        "leagues/honours.html", personal.present_honours, 30
    )
    registries.calendars["fixtures"] = personal.list_calendar
    registries.downloads["leagues"] = personal.collect
    # This must be registered before the tournaments' eraser, because a league is locked before its divisions.
    registries.erasers["leagues"] = organising.leave_all
