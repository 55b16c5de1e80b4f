from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import CommandError

from accounts.languages.choice import in_club_language
from piquet_site.core import commands
from tournaments.leagues.models import League
from tournaments.leagues.services.queries import find_league
from tournaments.models import Tournament
from tournaments.reports.collecting import collect_event, collect_season
from tournaments.reports.evidence import Evidence
from tournaments.reports.making import write_report


class Command(commands.Command):
    help = "Write the report of an event or a season: one signed HTML file, which verify checks."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("slug", help="The last part of the event's or the league's address.")
        parser.add_argument(
            "file", type=Path, help="Its name ends in .html. Any file of that name is replaced."
        )
        parser.add_argument(
            "--season", type=commands.whole_number(1, 9999), help="Of a league. By default its latest."
        )

    def handle(self, *args: Any, slug: str, file: Path, season: int | None, **options: Any) -> None:
        if file.suffix.lower() not in (".html", ".htm"):
            raise CommandError("Give the report a name that ends in .html.")
        with in_club_language():
            evidence = _collect(slug, season)
        report = write_report(evidence)
        try:
            file.write_bytes(report.encode())
        except OSError as error:
            raise CommandError(f"Cannot write {file}: {error.strerror}.") from error
        self.stdout.write(f"Wrote {file}.")


def _collect(slug: str, season: int | None) -> Evidence:
    if slug.isascii() and not season and (tournament := Tournament.objects.filter(slug=slug).first()):
        return collect_event(tournament.id)
    if slug.isascii() and League.objects.filter(slug=slug).exists():
        league = find_league(slug=slug)[1]
        return collect_season(league.id, season or len(league.seasons))
    raise CommandError(f"There is no {'league' if season else 'event or league'} at {slug!r}.")
