"""Telling players and directors what has happened in a dispute."""

from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.notices.services import notify
from accounts.signin.models import Role
from games.eventlog.events import Recorded
from games.eventlog.store import Change
from games.play.names import names_of
from games.play.state import GameState
from piquet_base import live

from . import events as e
from .words import describe_decision

#: The live topic of the organisers' queue.
QUEUE = "disputes"


def tell_of_disputes(change: Change[GameState]) -> None:
    before, game = change.before, change.after
    if before is None:
        return
    if (game.docket.cases, game.paused_until) != (before.docket.cases, before.paused_until):
        live.announce(QUEUE)
    if len(game.docket.cases) > len(before.docket.cases):
        _tell_of_new_dispute(game, change.events[-1])
    for recorded in change.events:
        match recorded.event:
            case e.Ruled(decision):
                _tell(
                    game,
                    recorded,
                    _("A ruling in %(game)s: %(ruling)s"),
                    describe_decision(decision, names_of(game)),
                )
            case e.DisputeNoted(number):
                director = game.docket.cases[number - 1].director
                _tell(game, recorded, _("There is a new note in the dispute in %(game)s."), also=[director])
            case e.DirectorNamed(_number, director):
                _tell(
                    game,
                    recorded,
                    _("A director has been named for the dispute in %(game)s."),
                    also=[director],
                )
            case e.CardsInspected():
                _tell(game, recorded, _("A director has looked at the hidden cards of %(game)s."))


def _tell_of_new_dispute(game: GameState, recorded: Recorded) -> None:
    organisers = User.objects.filter(role__in=[Role.ORGANISER, Role.OWNER], is_active=True)
    ids = list(organisers.values_list("player_id", flat=True))
    _tell(game, recorded, _("There is a dispute in %(game)s."), also=ids)


def _tell(
    game: GameState, recorded: Recorded, text: str, ruling: str = "", also: list[str] | None = None
) -> None:
    notify(
        {*game.setup.players, *(also or [])} - {recorded.actor},
        "ruling",
        key=f"{recorded.stream}:{recorded.sequence}",
        text=text % {"game": " – ".join(names_of(game)), "ruling": ruling},
        url=reverse("disputes", args=[game.id]),
    )
