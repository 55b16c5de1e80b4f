"""What a club's members would notice if it changed."""

from django.utils import translation

from accounts.models import Rating
from games.models import Game
from tests.support.leagues import league_of, names_by_division
from tests.support.tournaments import tournament_of
from tournaments.leagues.models import League
from tournaments.models import Tournament
from tournaments.presenters.standings import read_standings
from tournaments.reports.collecting import collect_event, collect_season
from tournaments.reports.making import write_report


def read_figures():
    games = Game.objects.order_by("id").values_list(
        "id", "ending", "winner_seat", "first_total", "second_total"
    )
    return {
        "games": {game_id: " ".join(map(str, result)) for game_id, *result in games},
        "standings": {
            row.slug: [
                f"{place.rank} {place.player} {place.row.points} "
                + " ".join(f"{name}={figure.value}" for name, figure in place.row.tie_breaks.items())
                for place in read_standings(tournament_of(row.id)).places
            ]
            for row in Tournament.objects.order_by("slug")
        },
        "leagues": {
            row.slug: [names_by_division(row.id, season.number) for season in league_of(row.id).seasons]
            for row in League.objects.filter(kind="divisions").order_by("slug")
        },
        "ratings": sorted(
            f"{each.player} {each.rule_set} {each.mean:.6f} {each.variance:.6f}"
            for each in Rating.objects.all()
        ),
    }


def write_reports():
    for row in Tournament.objects.filter(parent=""):
        yield row.slug, write_report(collect_event(row.id))
    with translation.override("fr"):
        french = write_report(collect_event(Tournament.objects.get(slug="night").id))
    yield "night-in-french", french
    for row in League.objects.all():
        yield f"season-of-{row.slug}", write_report(collect_season(row.id, 1))
