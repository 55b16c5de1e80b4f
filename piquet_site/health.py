"""Whether the work that should happen by itself is happening."""

from datetime import timedelta

from django.apps import apps
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext as _

from piquet_base.models import Uptime

PULSE_SECONDS = 5
#: How late the sweep or a deadline may be before it is a problem.
PATIENCE = timedelta(seconds=60)
# By convention, the columns that hold deadlines.
_DEADLINES = ("due_at", "bot_turn_since")


class Pulse(models.Model):
    """One row: when a worker last ran a task that beat sent."""

    at = models.DateTimeField()


def note_pulse() -> None:
    Pulse.objects.update_or_create(id=1, defaults={"at": timezone.now()})


def find_problems() -> list[str]:
    limit = timezone.now() - PATIENCE
    if Uptime.objects.filter(start__gt=limit).exists():
        return []  # It has only just started, or woken, and is catching up.
    problems = []
    if not Pulse.objects.filter(at__gt=limit).exists():
        problems.append(
            _("The sweep has stopped: rounds, clocks and mail are waiting. Check the worker and beat.")
        )
    for model in apps.get_models():
        for column in (field.name for field in model._meta.fields if field.name in _DEADLINES):
            if count := model._base_manager.filter(**{f"{column}__lt": limit}).count():
                what = {"what": model._meta.verbose_name_plural, "count": count}
                problems.append(
                    _("Work is overdue for %(what)s: %(count)s. The server's log says why.") % what
                )
    return problems
