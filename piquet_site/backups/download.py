"""Handing a backup to the club's owner."""

import tempfile
from contextlib import ExitStack
from typing import IO

from django.conf import settings
from django.contrib.sessions.models import Session
from django.db.models import F, Q
from django.utils.translation import gettext as _

from accounts.models import Player, User
from accounts.signin.models import Role
from games.eventlog import store
from games.models import Game
from piquet_site.core.errors import Forbidden
from tournaments.domain.evolve import TOURNAMENT
from tournaments.models import Tournament

from . import databases
from .making import take_snapshot
from .models import BackupDownload


def require_may_download(user: User) -> None:
    """A refusal over live cards names them, and has their address as `url`."""
    if not user.is_owner:
        raise Forbidden(
            "no-backup", _("Only an owner may download a backup, since it holds every login and key.")
        )
    records = set(
        Player.objects.filter(Q(id=user.player_id) | Q(merged_into=user.player_id)).values_list(
            "id", flat=True
        )
    )
    # A game has its seed, and so all its cards, from the moment that it is made.
    if game := Game.objects.unfinished().of(*records).filter(paper=False).with_players().first():
        message = _(
            "A backup would show you the cards of your game %(game)s. You may have one once that is over."
        )
        raise Forbidden("no-backup", message % {"game": game}, url=game.get_absolute_url())
    if game := _find_game_behind(user):
        message = _(
            "This login has changed hands or role since %(game)s began, and a backup holds that game’s cards. "
            "You may have one once it is over."
        )
        raise Forbidden("no-backup", message % {"game": game}, url=game.get_absolute_url())
    for tournament in Tournament.objects.filter(
        entries__player__in=records, status=Tournament.Status.RUNNING
    ):
        # Her own game may be closed, or not yet made, while the other tables still play its boards.
        rounds = store.load(TOURNAMENT, tournament.id).rounds
        secret = [each for each in rounds if each.board_set and not each.boards_seed]
        if any(records.intersection(match.players) for each in secret for match in each.matches.values()):
            message = _(
                "A backup would show you the boards of %(tournament)s. You may have one once this round is over."
            )
            raise Forbidden(
                "no-backup", message % {"tournament": tournament}, url=tournament.get_absolute_url()
            )


def _find_game_behind(user: User) -> Game | None:
    """A live game whose player could have taken this login: an owner, or one who may have been an owner then."""
    if user.handed_over_at is None:
        return None
    could = Q()
    for seat in ("first", "second"):
        could |= Q(**{f"{seat}__user__role": Role.OWNER}) | Q(
            **{f"{seat}__user__handed_over_at__gte": F("created_at")}
        )
    earlier = Game.objects.unfinished().filter(paper=False, created_at__lte=user.handed_over_at)
    return earlier.filter(could).with_players().first()


def prepare_download(user: User) -> IO[bytes]:
    """An open file that the system removes when it is closed, or when we die."""
    require_may_download(user)
    with take_snapshot() as snapshot, ExitStack() as on_failure:
        with databases.use_as_default_database(snapshot.database):
            require_may_download(user)  # A game of hers may have been made since.
            Session.objects.all().delete()  # With another player's sign-in she could see his later hands.
        file = on_failure.enter_context(tempfile.TemporaryFile(dir=settings.PIQUET_HOME))
        snapshot.pack(file)
        BackupDownload.objects.create(player=user.player)
        on_failure.pop_all()
    file.seek(0)
    return file
