from typing import Any

from django.core.management import CommandParser

from games import engine
from games.bots import BOTS
from games.bots.arena import judge, play_pack
from games.rulesets import DEFAULT_RULE_SET
from piquet_site.core.commands import Command as BaseCommand
from piquet_site.core.commands import whole_number


class Command(BaseCommand):
    help = "Compare two computer players: each pack is played twice, with the seats changed."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("bots", nargs=2, choices=BOTS, metavar="BOT", help=", ".join(BOTS))
        parser.add_argument("--deals", type=whole_number(2, 1_000_000), required=True, help="How many packs.")
        parser.add_argument("--rules", choices=engine.RULE_SETS, default=DEFAULT_RULE_SET)
        parser.add_argument("--seed", type=int, default=1, help="The same seed gives the same result.")
        parser.add_argument("--json", action="store_true")

    def needs_database(self, options: dict[str, Any]) -> bool:
        return False

    def handle(self, *args: Any, bots: list[str], deals: int, seed: int, **options: Any) -> None:
        rules, (first, second) = engine.make_rules(options["rules"]), bots
        numbers = self.progress(range(deals), "Playing")
        verdict = judge([play_pack(rules, BOTS[first], BOTS[second], f"{seed} {each}") for each in numbers])
        if options["json"]:
            self.print_json(verdict._asdict())
            return
        low, high = verdict.ci95
        self.stdout.write(
            f"{first} against {second}, {rules.name}, {deals} packs: {verdict.points_per_deal:+.1f} points a deal "
            f"(95% interval {low:+.1f} to {high:+.1f}).\n"
            f"Median points: elder {verdict.median_elder:g}, younger {verdict.median_younger:g}."
        )
