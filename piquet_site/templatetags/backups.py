from datetime import timedelta

from django import template
from django.utils import timezone
from django.utils.translation import gettext as _

from games.eventlog.models import AcceptedFault
from piquet_site.backups.status import read_status

register = template.Library()

#: A memory stick is away between club nights, so only a longer absence is worth a warning.
_PATIENCE = timedelta(days=8)
_MOST_NAMED = 5


@register.simple_tag
def backup_warnings() -> list[str]:
    status, warnings = read_status(), []
    accepted = set(AcceptedFault.objects.values_list("description", flat=True)) if status.damage else set()
    # Only the streams' names, since a fault's description can quote cards.
    if damaged := [stream for stream, fault in status.damage.items() if fault not in accepted]:
        streams = ", ".join(damaged[:_MOST_NAMED] + ["…"] * (len(damaged) > _MOST_NAMED))
        warnings.append(
            _(
                "The last backup found damage in the club’s records (%(streams)s). The earlier, sound backups are "
                "being kept. Run “piquet verify” to see what is wrong and how to mend it."
            )
            % {"streams": streams}
        )
    if status.failure:
        warnings.append(_("The daily backup could not be made. %(reason)s") % {"reason": status.failure})
    second = status.second_folder
    is_stale = second and (second.written_at is None or abs(timezone.now() - second.written_at) > _PATIENCE)
    if second and (second.error or (second.missing and is_stale)):
        warnings.append(_("Backups are not reaching the second folder, %(path)s.") % {"path": second.path})
    return warnings
