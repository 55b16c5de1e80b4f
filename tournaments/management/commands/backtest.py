import statistics
from argparse import ArgumentParser, ArgumentTypeError
from dataclasses import asdict
from datetime import UTC, date, datetime, time
from typing import Any

from django.core.management import CommandError

from accounts.ratings.fitting import Played, fit, losses
from accounts.ratings.model import Score
from games.domain.outcome import has_margin
from piquet_site.core import commands
from tournaments.files import sheets


class Command(commands.Command):
    help = "Fit the rating model on results before a date, then predict each later game before learning it."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", help="Results with dates, as CSV or a workbook.")
        parser.add_argument("--from", dest="since", type=_date, required=True, metavar="DATE")
        parser.add_argument("--hide-scores", action="store_true", help="Learn only who won each game.")
        parser.add_argument("--json", action="store_true")

    def needs_database(self, options: dict[str, Any]) -> bool:
        return False

    def handle(self, *args: Any, file: str, since: date, json: bool, **options: Any) -> None:
        games = _read_games(file, hide_scores=options["hide_scores"])
        earlier = [game for game in games if game.at.date() < since]
        if not 0 < len(earlier) < len(games):
            span = f"{games[0].at:%Y-%m-%d} to {games[-1].at:%Y-%m-%d}"
            raise CommandError(
                f"There must be games both before {since} and from then on; they run from {span}."
            )
        parameters = fit(earlier)
        later = list(losses(parameters, games))[len(earlier) :]
        log_loss = statistics.fmean(later)
        fitted = {name: round(value, 4) for name, value in asdict(parameters).items() if name != "heaviest"}
        if json:
            self.print_json({"games": len(later), "log_loss": log_loss, "parameters": fitted})
            return
        listed = ", ".join(f"{name} {value}" for name, value in fitted.items())
        self.stdout.write(f"Fitted on {len(earlier):,} games: {listed}.")
        self.stdout.write(f"Log-loss on {len(later):,} later games: {log_loss:.4f} (a coin scores 0.6931).")


def _date(text: str) -> date:
    try:
        return date.fromisoformat(text)
    except ValueError:
        raise ArgumentTypeError("give a date such as 2025-01-31") from None


def _read_games(path: str, *, hide_scores: bool) -> list[Played]:
    """By date, and within a day by round. The player in the first column is taken to have dealt first."""
    try:
        rows = sheets.read_results(commands.read_file(path, limit=sheets.MAX_BYTES))
    except sheets.SheetError as error:
        raise CommandError(str(error)) from error
    games = []
    for row in sorted(rows, key=lambda row: (row.date or date.min, row.round)):
        if row.second and row.scores:
            if row.date is None:
                raise CommandError(f"Row {row.row}: the game has no date.")
            margin = row.scores[0] - row.scores[1]
            if hide_scores or not has_margin(row.scores):
                score = Score((margin > 0) - (margin < 0), dealt=1, has_margin=False)
            else:
                score = Score(margin, dealt=1)
            games.append(Played(row.first, row.second, datetime.combine(row.date, time(), UTC), score))
    if not games:
        raise CommandError("The file has no games that were played.")
    return games
