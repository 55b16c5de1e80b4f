from argparse import ArgumentParser
from typing import Any

from django.core.management import CommandError

from accounts.ratings.services import update_ratings
from tournaments.desk.imports.command import StepsCommand
from tournaments.files import imports
from tournaments.files.models import Import


class Command(StepsCommand):
    help = "Take an import's events and games out of the lists and ratings."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "id", help="As the import gave it. Import past results, under Organise, lists them."
        )

    def handle(self, *args: Any, **options: Any) -> None:
        if not (found := Import.objects.filter(id=options["id"]).first()):
            raise CommandError(f"There is no import {options['id']!r}.")
        imports.undo_import(found.id, by=None)
        self.take_steps("Undoing")
        update_ratings()
        self.stdout.write(
            "The import is undone." if found.can_be_undone else "That import was undone already."
        )
