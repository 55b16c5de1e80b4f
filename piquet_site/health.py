"""Whether the work that should happen by itself is happening."""

import shutil
import tempfile
from datetime import datetime, timedelta
from pathlib import Path

from django.apps import apps
from django.conf import settings
from django.db import connection
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.timesince import timesince
from django.utils.translation import gettext as _

from games.eventlog.maintenance import DEADLINE_COLUMNS

from .core import uptime
from .core.models import Uptime
from .models import Pulse

PULSE_SECONDS = 5
#: How late the sweep or a deadline may be before it is a problem.
PATIENCE = timedelta(seconds=60)
#: With less free space than this, the database's next checkpoint or the daily backup may fail.
LEAST_FREE_BYTES = 50 * 1000**2


def note_pulse() -> None:
    Pulse.objects.update_or_create(id=1, defaults={"at": timezone.now(), "key_hash": _hash_key()})


def runs_with_other_keys() -> bool:
    """Whether this database's site last ran with another home than ours."""
    return Pulse.objects.exclude(key_hash__in=["", _hash_key()]).exists()


def _hash_key() -> str:
    return salted_hmac("pulse", "", algorithm="sha256").hexdigest()


def find_problems() -> list[str]:
    return [*_check_disks(), *_check_work()]


def _check_disks() -> list[str]:
    folders = [Path(settings.PIQUET_HOME)]
    if connection.vendor == "sqlite":
        folders.append(Path(connection.settings_dict["NAME"]).parent)
    for folder in dict.fromkeys(folders):
        try:
            # Free space says nothing of a quota, or of a disk that has turned read-only.
            with tempfile.TemporaryFile(dir=folder, buffering=0) as probe:
                probe.write(b"piquet")
        except OSError as error:
            sentence = _("Nothing can be saved on the club's disk (%(reason)s). Free some space, or mend it.")
            return [sentence % {"reason": error.strerror}]
        if shutil.disk_usage(folder).free < LEAST_FREE_BYTES:
            return [_("The club's disk is nearly full, and soon nothing can be saved. Free some space.")]
    return []


def _check_work() -> list[str]:
    now, pulse = timezone.now(), Pulse.objects.values_list("at", flat=True).first()
    last = uptime.latest()
    jump = uptime.doubted_jump(last) if last else timedelta()
    problems = [_describe_jump(now, jump)] if jump > PATIENCE else []
    if last and _is_catching_up(last, now, pulse):
        return problems
    # A pulse from the future was taken before the clock was set back.
    if pulse is None or not -uptime.TOLERANCE < now - pulse < PATIENCE:
        problems.append(
            _("The sweep has stopped: rounds, clocks and mail are waiting. Check the worker and beat.")
        )
    for model in apps.get_models():
        for column in (field.name for field in model._meta.fields if field.name in DEADLINE_COLUMNS):
            if count := model._base_manager.filter(**{f"{column}__lt": now - jump - PATIENCE}).count():
                what = {"what": model._meta.verbose_name_plural, "count": count}
                problems.append(
                    _("Work is overdue for %(what)s: %(count)s. The server's log says why.") % what
                )
    return problems


def _describe_jump(now: datetime, jump: timedelta) -> str:
    sentence = _(
        "The computer's clock has jumped forward by %(length)s. If that is a mistake, set it back. Rounds and "
        "matches that were due in the skipped time wait for up to %(minutes)s minutes from the jump."
    )
    length = timesince(now - jump - uptime.TOLERANCE, now, depth=1)
    return sentence % {"length": length, "minutes": uptime.PROBATION // timedelta(minutes=1)}


def _is_catching_up(last: Uptime, now: datetime, pulse: datetime | None) -> bool:
    """Whether the site has only just started or woken, and the sweep was not stalled before that."""
    if not timedelta() <= now - last.start < PATIENCE:
        return False
    spans = Uptime.objects.filter(era=last.era).values_list("start", "end")
    if pulse and pulse <= now:
        up = [end - max(start, pulse) for start, end in spans.filter(end__gt=pulse)]
    else:
        up = [end - start for start, end in spans]
    return sum(up, timedelta()) < PATIENCE
