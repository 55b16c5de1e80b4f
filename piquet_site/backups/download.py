"""Handing a backup to the club's owner."""

import tempfile
from contextlib import ExitStack
from typing import IO

from django.conf import settings
from django.contrib.sessions.models import Session
from django.db.models import F, Q
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.players.services import records_of
from accounts.signin.models import Role
from games.eventlog import store
from games.models import Game
from piquet_site.core.errors import Forbidden
from piquet_site.core.transactions import writing
from piquet_site.models import BackupDownload
from tournaments.domain.evolve import TOURNAMENT
from tournaments.models import Tournament

from . import databases
from .making import take_snapshot


def find_refusal(user: User) -> Forbidden | None:
    """Say why this user may not download a backup now. A refusal over live cards has their address as `url`."""
    if not user.is_owner:
        message = _("Only an owner may download a backup, since it holds every login and key.")
        return Forbidden("no-backup", message)
    records = set(records_of(user.player))
    # A game has its seed, and so all its cards, from the moment that it is made.
    live = Game.objects.unfinished().filter(paper=False).with_players()
    if game := live.of(*records).first():
        message = _(
            "A backup would show you the cards of your game %(game)s. You may have one once that is over."
        )
        return Forbidden("no-backup", message % {"game": game}, url=game.get_absolute_url())
    # A player could have taken this login if they are an owner, or may have been one then.
    suspects = Q()
    for seat in ("first", "second"):
        suspects |= Q(**{f"{seat}__user__role": Role.OWNER})
        suspects |= Q(**{f"{seat}__user__handed_over_at__gte": F("created_at")})
    if user.handed_over_at and (game := live.filter(suspects, created_at__lte=user.handed_over_at).first()):
        message = _(
            "This login has changed hands or role since %(game)s began, and a backup holds that game’s cards. "
            "You may have one once it is over."
        )
        return Forbidden("no-backup", message % {"game": game}, url=game.get_absolute_url())
    for event in Tournament.objects.filter(entries__player__in=records, status=Tournament.Status.RUNNING):
        # The user's own game may be closed, or not yet made, while the other tables still play its boards.
        rounds = store.load(TOURNAMENT, event.id).rounds
        secret = [each for each in rounds if each.board_set and not each.boards_seed]
        if any(records.intersection(match.players) for each in secret for match in each.matches.values()):
            message = _(
                "A backup would show you the boards of %(tournament)s. You may have one once this round is over."
            )
            return Forbidden("no-backup", message % {"tournament": event}, url=event.get_absolute_url())
    return None


def prepare_download(user: User) -> IO[bytes]:
    """An open file that the system removes when it is closed, or when we die."""
    if refusal := find_refusal(user):
        raise refusal
    with take_snapshot() as snapshot, ExitStack() as on_failure:
        with databases.use_as_default_database(snapshot.database):
            if refusal := find_refusal(user):  # A game may have been made since.
                raise refusal
            Session.objects.all().delete()  # Another player's sign-in would show their later hands.
        file = on_failure.enter_context(tempfile.TemporaryFile(dir=settings.PIQUET_HOME))
        snapshot.pack(file)
        with writing():
            BackupDownload.objects.create(player=user.player)
        on_failure.pop_all()
    file.seek(0)
    return file
