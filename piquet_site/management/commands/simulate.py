import secrets
from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.urls import reverse
from rich.table import Table

from games import engine
from games.eventlog import store
from games.rulesets import DEFAULT_RULE_SET
from piquet_site.core import commands
from piquet_site.server.workers import running_workers
from tournaments.domain.draw import count_rounds
from tournaments.domain.evolve import TOURNAMENT
from tournaments.domain.teams import MOST_BOARDS
from tournaments.formats import DEFAULT_FORMAT, FORMATS
from tournaments.ladders.simulation import make_challenges
from tournaments.services import simulation
from tournaments.services.settings import MOST_GROUPS, MOST_ROUNDS, MOST_THROUGH


class Command(commands.Command):
    help = "Play a whole tournament with computer players, through the real services and Celery tasks."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--players", type=commands.whole_number(2, 2000), required=True)
        parser.add_argument(
            "--rounds",
            type=commands.whole_number(1, MOST_ROUNDS),
            help="Of a Swiss; in a drop-in, the matches for each player.",
        )
        parser.add_argument("--format", choices=FORMATS, default=DEFAULT_FORMAT)
        parser.add_argument("--groups", type=commands.whole_number(2, MOST_GROUPS))
        parser.add_argument("--qualify", type=commands.whole_number(1, MOST_THROUGH), help="From each group.")
        parser.add_argument("--fill-bracket", action="store_true", help="With the best of the next place.")
        parser.add_argument(
            "--boards", type=commands.whole_number(1, MOST_BOARDS), help="Play in teams of so many."
        )
        parser.add_argument("--rules", choices=engine.RULE_SETS, default=DEFAULT_RULE_SET)
        parser.add_argument("--seed", type=int, help="The same seed gives the same tournament.")
        parser.add_argument("--paper", action="store_true", help="Report results without playing cards.")
        parser.add_argument("--duplicate", action="store_true", help="Deal every table the same cards.")
        parser.add_argument("--json", action="store_true")

    def handle(self, *args: Any, players: int, seed: int | None, **options: Any) -> None:
        choices = {name: options[name] for name in ("rounds", "format", "rules", "paper", "duplicate")}
        choices |= {
            name: options[name] for name in ("groups", "qualify", "fill_bracket", "boards") if options[name]
        }
        t = simulation.set_up(players, seed=secrets.randbits(32) if seed is None else seed, **choices)
        step = make_challenges if t.plan.stage.takes_challenges else simulation.pair_drop_in
        with running_workers():
            list(self.progress(simulation.follow(t.id, step), "Playing", count_rounds(t)))
        summary = simulation.summarise(store.load(TOURNAMENT, t.id))
        if options["json"]:
            self.print_json(summary)
        else:
            table = Table("Place", "Team" if t.teams else "Player", "Points", box=None)
            for row in summary["standings"]:
                table.add_row(str(row["rank"]), row["name"], f"{row['points']:g}")
            self.console.print(table)
        serve = "serve --demo" if settings.PIQUET_DEMO else "serve"
        advice = f"To view it, run `{serve}` and open {reverse('tournament', args=[t.slug])}"
        (self.stderr if options["json"] else self.stdout).write(advice, style_func=str)
