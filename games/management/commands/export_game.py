from argparse import ArgumentParser
from typing import Any

from django.core.management import CommandError

from games.domain.audit_file import write_file
from games.domain.play import GAME
from games.eventlog import store
from games.models import Game
from games.services import exports
from piquet_site.core import commands


class Command(commands.Command):
    help = "Print a finished game's audit file (JSON), or its text record."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("id", help="The game's id, as in its address.")
        parser.add_argument("--record", action="store_true", help="Print the text record instead.")

    def handle(self, *args: Any, record: bool, **options: Any) -> None:
        game_id = options["id"].removeprefix(GAME.stream(""))
        if not Game.objects.filter(id=game_id).exists():
            raise CommandError(f"There is no game {game_id}.")
        game = store.load(GAME, game_id)
        self.stdout.write(exports.export_record(game) if record else write_file(exports.export_audit(game)))
