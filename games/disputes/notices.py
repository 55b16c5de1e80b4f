"""Telling players and directors what has happened in a dispute, at a paper table, or as a game closes."""

from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.notices.services import notify, withdraw
from accounts.signin.models import Role
from games import words
from games.eventlog.events import Recorded
from games.eventlog.store import Change
from games.paper.events import ResultReported
from games.play import contexts
from games.play.events import GameClosed
from games.play.state import GameState
from games.proofs.exports import latest_receipt
from piquet_base import live

from . import events as e
from .words import describe_decision, describe_totals, names_of

#: The live topic of the organisers' queue.
QUEUE = "disputes"


def tell_of(change: Change[GameState]) -> None:
    """A listener. A game that is entered with its result already known tells nobody."""
    before, game = change.before, change.after
    if before is None:
        return
    if (game.docket.cases, game.paused_until) != (before.docket.cases, before.paused_until):
        live.announce(QUEUE)
    if len(game.docket.cases) > len(before.docket.cases):
        _tell_of_dispute(game, change.events[-1])
    if game.sheet.reports != before.sheet.reports:
        withdraw(game.setup.players, key=f"confirm:{game.id}")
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
            case ResultReported(seat, totals) if game.sheet.reporter == seat:
                text = _("Please confirm your result: %(totals)s.") % {
                    "totals": describe_totals(totals, names_of(game))
                }
                url = reverse("game", args=[game.id])
                notify(
                    [game.setup.players[1 - seat]], "confirm", key=f"confirm:{game.id}", text=text, url=url
                )
            case GameClosed() if _is_worth_a_notice(game):
                _send_receipt(game)


def _tell_of_dispute(game: GameState, recorded: Recorded) -> None:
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


def _is_worth_a_notice(game: GameState) -> bool:
    """Every game's page shows its receipt. A friendly game, or one that was never played, sends none."""
    matters = game.setup.rated or game.setup.context != contexts.CASUAL
    was_played = bool(game.docket.rulings or (game.outcome and game.outcome.has_score))
    return matters and was_played and not all(game.setup.bots)


def _send_receipt(game: GameState) -> None:
    """By mail it leaves the club's hands, which is what makes it evidence."""
    if game.outcome and (receipt := latest_receipt(game)):
        text = _(
            "%(result)s Keep this receipt, with which you can check that the game is never altered: %(receipt)s"
        )
        notify(
            game.setup.players,
            "receipt",
            key=f"receipt:{game.id}:{receipt.sequence}",
            text=text % {"result": words.describe_outcome(game.outcome, names_of(game)), "receipt": receipt},
            url=reverse("game", args=[game.id]),
        )
