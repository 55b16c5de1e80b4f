"""Telling players and directors what has happened in a dispute."""

from collections.abc import Iterable
from typing import Literal

from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.models import User
from accounts.notices.messages import Message, Names, message
from accounts.notices.services import notify
from games import labels
from games.domain import events as e
from games.domain.decisions import Decision
from games.domain.outcome import Outcome
from games.domain.state import GameState
from games.eventlog.events import Recorded
from games.eventlog.streams import Change
from games.labels.disputes import describe_decision
from games.services import contexts
from piquet_site.core import live

from .base import AboutGame

#: The live topic of the organisers' queue.
QUEUE = "disputes"

_NEWS = {
    "raised": gettext_lazy("There is a dispute in %(game)s."),
    "noted": gettext_lazy("There is a new note in the dispute in %(game)s."),
    "withdrawn": gettext_lazy("A dispute in %(game)s has been withdrawn."),
    "named": gettext_lazy("A director has been named for the dispute in %(game)s."),
    "looked": gettext_lazy("A director has looked at the hidden cards of %(game)s."),
}


@message("dispute.news", kind="ruling")
class DisputeNews(AboutGame, frozen=True):
    what: Literal["raised", "noted", "withdrawn", "named", "looked"]

    def word(self, names: Names) -> str:
        return str(_NEWS[self.what]) % {"game": self.title(names)}


@message("dispute.ruled", kind="ruling")
class RulingMade(AboutGame, frozen=True):
    decision: Decision

    def word(self, names: Names) -> str:
        ruling = describe_decision(self.decision, self.seats(names))
        return _("A ruling in %(game)s: %(ruling)s") % {"game": self.title(names), "ruling": ruling}


@message("dispute.settled", kind="ruling")
class TotalsSettled(AboutGame, frozen=True):
    outcome: Outcome
    at_desk: bool

    def word(self, names: Names) -> str:
        if self.at_desk:
            text = _("The desk has settled the dispute about the totals in %(game)s. %(result)s")
        else:
            text = _("The dispute about the totals in %(game)s is over. %(result)s")
        result = labels.describe_outcome(self.outcome, self.seats(names))
        return text % {"game": self.title(names), "result": result}


@message("chat.read", kind="ruling")
class ChatWasRead(AboutGame, frozen=True):
    director: str

    def word(self, names: Names) -> str:
        text = _("%(name)s, a director, has read the chat of %(game)s for a dispute.")
        return text % {"name": names[self.director], "game": self.title(names)}


def tell_of_disputes(change: Change[GameState]) -> None:
    before, game = change.before, change.after
    if before is None:
        return
    players = game.setup.players
    if (game.disputes.cases, game.paused_until) != (before.disputes.cases, before.paused_until):
        live.announce(QUEUE)
    if len(game.disputes.cases) > len(before.disputes.cases):
        _tell(game, change.events[-1], DisputeNews(players, "raised"), _list_directors(game))
    for recorded in change.events:
        match recorded.event:
            case e.Ruled(decision, _reason, number):
                _tell(game, recorded, RulingMade(players, decision), _named_for(game, number))
            case e.DisputeNoted(number):
                _tell(game, recorded, DisputeNews(players, "noted"), _named_for(game, number))
            case e.DisputeWithdrawn(number):
                _tell(game, recorded, DisputeNews(players, "withdrawn"), _named_for(game, number))
            case e.DirectorNamed(number, director):
                _tell(game, recorded, DisputeNews(players, "named"), [director, *_named_for(before, number)])
            case e.CardsInspected():
                _tell(game, recorded, DisputeNews(players, "looked"))
    _tell_of_settling(before, change)


def _tell_of_settling(before: GameState, change: Change[GameState]) -> None:
    """Tell of a dispute about the totals that a result has ended, since there is no ruling to announce it."""
    game = change.after
    for case in before.disputes.open_cases:
        if game.disputes.cases[case.number - 1].stage == "settled" and game.outcome and game.closing:
            at_desk = any(isinstance(recorded.event, e.ResultEntered) for recorded in change.events)
            news = TotalsSettled(game.setup.players, game.outcome, at_desk)
            _tell(game, game.closing, news, [case.director])


def _list_directors(game: GameState) -> list[str]:
    """List the organisers, and the directors of the game's event."""
    context, key = contexts.find(game.setup.context)
    return [*User.objects.list_organisers(), *context.directors(key)]


def _named_for(game: GameState, number: int | None) -> list[str]:
    return [case.director] if (case := game.disputes.case(number)) else []


def _tell(game: GameState, recorded: Recorded, news: Message, also: Iterable[str] = ()) -> None:
    notify(
        dict.fromkeys({*game.setup.players, *also} - {recorded.actor, ""}, news),
        key=f"{recorded.stream}:{recorded.sequence}",
        url=reverse("disputes", args=[game.id]),
    )
