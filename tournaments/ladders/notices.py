"""Telling players that their rungs have changed, whatever changed them. Their fixtures tell of challenges."""

from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.notices.messages import Message, Names, message
from accounts.notices.services import notify
from games.eventlog.streams import Change
from tournaments.domain.ladder import MarkedAway, list_moved
from tournaments.domain.state import TournamentState
from tournaments.services.messages import Ended, Withdrawn


@message("ladder.moved", kind="challenge")
class RungChanged(Message, frozen=True):
    title: str
    old: int
    new: int

    def word(self, names: Names) -> str:
        if self.new < self.old:
            text = _("%(ladder)s: you have moved up from rung %(old)s to rung %(new)s.")
        else:
            text = _("%(ladder)s: you have moved down from rung %(old)s to rung %(new)s.")
        return text % {"ladder": names[self.title], "old": self.old, "new": self.new}


@message("ladder.away", kind="challenge")
class AwayChanged(Message, frozen=True):
    title: str
    away: bool

    def word(self, names: Names) -> str:
        if self.away:
            text = _(
                "%(ladder)s: a director has marked you away. You keep your rung, and cannot be challenged."
            )
        else:
            text = _("%(ladder)s: a director has marked you back, so you can be challenged again.")
        return text % {"ladder": names[self.title]}


def tell_of_rungs(change: Change[TournamentState]) -> None:
    before, t = change.before, change.after
    if before is None or not t.plan.stage.takes_challenges:
        return
    news: dict[str, Message] = {
        each.event.player: AwayChanged(t.title.id, each.event.away)
        for each in change.events
        if isinstance(each.event, MarkedAway) and each.actor != each.event.player
    }
    # Until the first challenge, the order is only being drawn up.
    for player, old, new in list_moved(before, t) if t.rungs.challengers else ():
        if old != new:
            news[player] = RungChanged(t.title.id, old, new)
    gone = t.withdrawn - before.withdrawn - {each.actor for each in change.events}
    news |= dict.fromkeys(gone, Withdrawn(t.title.id))
    if t.cancelled > before.cancelled or t.ended_early > before.ended_early:
        news |= dict.fromkeys(t.rungs.order, Ended(t.title.id, cancelled=t.cancelled))
    if news:
        notify(
            news, key=f"rungs:{t.id}:{change.events[-1].sequence}", url=reverse("tournament", args=[t.slug])
        )
