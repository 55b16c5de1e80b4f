import secrets
from argparse import ArgumentParser
from itertools import zip_longest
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
from tournaments.domain.state import TournamentState
from tournaments.domain.teams import MOST_BOARDS
from tournaments.formats import DEFAULT_FORMAT, FORMATS
from tournaments.ladders.simulation import make_challenges
from tournaments.services import simulated_festival, simulation
from tournaments.services.festivals import MOST_SECTIONS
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
        parser.add_argument(
            "--sections", type=commands.whole_number(2, MOST_SECTIONS), help="Share the players out."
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
        seed = secrets.randbits(32) if seed is None else seed
        if options["sections"]:
            made = simulated_festival.set_up(players, options["sections"], seed=seed, **choices)
        else:
            made = [simulation.set_up(players, seed=seed, **choices)]
        t = made[0]
        step = make_challenges if t.plan.stage.takes_challenges else simulation.pair_drop_in
        with running_workers():
            rounds = zip_longest(*(simulation.follow(each.id, step) for each in made))
            list(self.progress(rounds, "Playing", count_rounds(t)))
        summaries = [_summarise(store.load(TOURNAMENT, each.id)) for each in made]
        festival = t.section.festival.slug if t.section else ""
        if options["json"]:
            self.print_json({"slug": festival, "sections": summaries} if festival else summaries[0])
        else:
            for summary in summaries:
                table = Table("Place", "Team" if t.teams else "Player", "Points", box=None)
                for row in summary["standings"]:
                    table.add_row(str(row["rank"]), row["name"], f"{row['points']:g}")
                self.console.print(table)
        path = reverse("festival", args=[festival]) if festival else reverse("tournament", args=[t.slug])
        serve = "serve --demo" if settings.PIQUET_DEMO else "serve"
        advice = f"To view it, run `{serve}` and open {path}"
        (self.stderr if options["json"] else self.stdout).write(advice, style_func=str)


def _summarise(t: TournamentState) -> dict[str, Any]:
    return simulation.summarise(t) | ({"prizes": simulated_festival.summarise_prizes(t)} if t.prizes else {})
