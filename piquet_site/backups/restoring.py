"""Putting a backup in place of the club, once it has been checked and what is here has been saved."""

import shutil
from collections.abc import Callable
from pathlib import Path

from django.conf import settings
from django.db import DatabaseError, connection

from games.eventlog import maintenance
from piquet_site.core import commands
from piquet_site.core.errors import Refusal

from . import archive, automatic, databases
from .making import refusing_disk_errors
from .scratch import remove_leftovers
from .status import changing_status

Report = Callable[[str], None]


def restore_backup(path: Path, *, overwrite: bool, accept_damage: bool, report: Report) -> int:
    """Returns how many events were verified."""
    remove_leftovers()
    databases.require_sole_use()
    is_broken = _is_broken()
    is_occupied = is_broken or databases.has_data()
    if is_occupied and not overwrite:
        what = "a damaged database" if is_broken else "a club"
        raise Refusal("holds-data", f"There is {what} here already. To replace it, add --overwrite.")
    with refusing_disk_errors(settings.PIQUET_HOME), archive.unpacked(path) as folder:
        try:
            with databases.use_as_default_database(folder / archive.DATABASE):
                events = _check(accept_damage, report)
            databases.require_sole_use()  # The check may have taken minutes.
            if connection.vendor == "postgresql":  # Its rows are copied through this release's models.
                commands.migrate()
            if is_broken:
                report(f"The damaged database is set aside in {_set_aside()}")
            elif is_occupied:
                report(f"The present club is saved in {automatic.back_up('before-restore')}")
            databases.load(folder / archive.DATABASE)
        except DatabaseError as error:
            raise Refusal("bad-backup", f"Nothing was restored: {str(error).splitlines()[0]}.") from error
        for key in archive.keys_in(folder):
            key.chmod(0o600)
            key.replace(settings.PIQUET_HOME / key.name)
        with changing_status() as status:
            status.damage, status.failure, status.saved_through = {}, "", None
    return events


def _is_broken() -> bool:
    try:
        maintenance.require_sound_file()
    except maintenance.DamagedFile:
        return True
    return False


def _check(accept_damage: bool, report: Report) -> int:
    """Within `use_as_default_database`: upgrade the backup's database, and refuse it unless it is a sound club."""
    try:
        maintenance.require_sound_file()
    except maintenance.DamagedFile as error:
        message = f"Nothing was restored: the backup's database is damaged ({error.problem})."
        raise Refusal("bad-backup", message) from error
    if not databases.has_data():
        raise Refusal("bad-backup", "Nothing was restored: there is no club in this backup.")
    databases.upgrade()
    if lacking := set(connection.introspection.django_table_names()) - set(
        connection.introspection.table_names()
    ):
        raise Refusal("bad-backup", f"Nothing was restored: the backup lacks the table {min(lacking)}.")
    found = maintenance.verify_streams(maintenance.all_streams())
    for fault in found.faults:
        report(f"Damaged: {fault}")
        if accept_damage:
            maintenance.accept(fault)
    if found.faults and not accept_damage:
        raise Refusal(
            "bad-backup",
            f"Nothing was restored: the backup fails at {found.faults[0]}. To restore its "
            f"{found.streams - len(found.faults)} other streams all the same, add --accept-damage.",
        )
    return found.events


def _set_aside() -> Path:
    """Move the broken files as they are, since a specialist may yet recover from them what no backup holds."""
    connection.close()
    folder = automatic.new_path("damaged-database")
    folder.mkdir(mode=0o700)
    for key in archive.keys_in(settings.PIQUET_HOME):
        shutil.copy(key, folder)
    # The journals go first: one that was left behind would be applied to the next database.
    for file in reversed(databases.live_files()):
        if file.exists():
            shutil.move(file, folder)
    return folder
