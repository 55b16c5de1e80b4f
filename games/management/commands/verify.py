import json
from argparse import ArgumentParser
from typing import Any

from django.core.management import CommandError

from games.domain.audit_file import MAX_BYTES
from games.domain.signatures import MAX_REPORT_BYTES, RECEIPT
from games.eventlog import guard, maintenance
from games.services import verifying
from piquet_site.core import commands
from piquet_site.core.names import clean_name


class Command(commands.Command):
    help = "Check every chain in the log, and that every game replays legally to its recorded result; or one file."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", nargs="?", help="A game's audit file, or a report. It needs no database.")
        parser.add_argument(
            "--receipt", action="append", default=[], help="A receipt, or a file that holds one. Repeatable."
        )
        parser.add_argument("--key", help="Fail unless the file is signed with this public key.")

    def needs_database(self, options: dict[str, Any]) -> bool:
        return False  # A game's file needs none, and the club's is checked before anything is written to it.

    def handle(
        self, *args: Any, file: str | None, receipt: list[str], key: str | None, **options: Any
    ) -> None:
        if file:
            self._verify_file(file, receipt, key)
        elif receipt or key:
            raise CommandError("--receipt and --key are checked against a file. Name one.")
        else:
            self._verify_log()

    def _verify_file(self, path: str, given: list[str], key: str | None) -> None:
        receipts = [receipt for each in given for receipt in verifying.parse_receipts(_read_receipt(each))]
        data = commands.read_file(path, limit=MAX_REPORT_BYTES)
        if not verifying.is_report(data):
            findings = verifying.check_export(data, receipts)
            verdict = verifying.Verdict(
                findings.file.stream, findings.file.key, verifying.describe_findings(findings)
            )
        else:
            verdict = verifying.check_report(data, receipts)
        if key and key.strip().lower() != verdict.key:
            raise CommandError(f"The file is signed with another key, {verdict.key}.")
        for line in [f"Verified {verdict.title}, signed with the key {verdict.key}.", *verdict.lines]:
            self.stdout.write(clean_name(line))  # The names come from a stranger's file.

    def _verify_log(self) -> None:
        maintenance.require_sound_file()
        commands.migrate()
        found = maintenance.verify_streams(
            self.progress(maintenance.all_streams(), "Verifying", maintenance.count_streams())
        )
        for line in [*maintenance.describe_accepted(), *map(str, found.faults)]:
            self.stdout.write(line)
        if found.faults:
            raise CommandError(
                f"{len(found.faults)} of {found.streams} streams failed. Restore a sound backup, "
                "or keep the rest with rebuild --accept-damage."
            )
        if not guard.is_installed():
            raise CommandError(
                "The triggers that guard the log are missing, so a lost event may not show. Compare the log "
                "with the scores by rebuild --check. Starting the site, or prepare, puts them back."
            )
        self.stdout.write(f"Verified {found.events} events in {found.streams} streams.")


def _read_receipt(argument: str) -> str:
    if argument.lstrip().startswith(RECEIPT + "/"):
        return argument
    data = commands.read_file(argument, limit=MAX_BYTES)
    return data.decode(json.detect_encoding(data), errors="replace")
