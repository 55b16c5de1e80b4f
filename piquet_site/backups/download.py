"""Handing a backup to the club's owner."""

from pathlib import Path

from django.conf import settings
from django.db.models import Q
from django.utils.translation import gettext as _

from accounts.models import Player, User
from games.models import Game
from piquet_base.errors import Forbidden
from tournaments.models import Entry, Tournament

from .archive import write_backup
from .models import BackupDownload


def why_refused(user: User) -> str:
    """Empty if this person may have one."""
    if not user.is_owner:
        return _("Only an owner may download a backup, since it holds every login and key.")
    records = Player.objects.filter(Q(id=user.player_id) | Q(merged_into=user.player_id))
    if Game.objects.unfinished().filter(Q(first__in=records) | Q(second__in=records), paper=False).exists():
        return _("A backup holds every hand, so you may not have one until your online games have finished.")
    unfinished = [Tournament.Status.OPEN, Tournament.Status.RUNNING]
    mine = Entry.objects.filter(player__in=records, tournament__status__in=unfinished)
    if mine.exclude(tournament__venue="paper").exclude(status="withdrawn", tournament__round=0).exists():
        return _(
            "A backup holds every hand, so you may not have one until your online tournaments have finished."
        )
    return ""


def prepare_download(user: User) -> Path:
    if reason := why_refused(user):
        raise Forbidden("no-backup", reason)
    BackupDownload.objects.create(player=user.player)
    path = Path(settings.PIQUET_HOME) / "download.zip"
    write_backup(path)
    return path
