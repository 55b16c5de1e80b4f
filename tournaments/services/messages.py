"""The wording of a tournament's notices."""

from datetime import datetime
from typing import Any, Literal

from django.utils.translation import gettext as _

from accounts.notices.messages import Message, Names, message
from piquet_site.core.tags import moment

Change = Literal["off", "won", "forfeited", "restored", "cleared"]


class AboutEvent(Message, frozen=True):
    title: str

    def fill(self, sentence: str, names: Names, **values: Any) -> str:
        return sentence % {"event": names[self.title], **values}


@message("tournament.paired", kind="pairing")
class Paired(AboutEvent, frozen=True):
    #: 0 where there are no rounds.
    round: int
    opponent: str
    #: None online.
    table: int | None

    def word(self, names: Names) -> str:
        sentence = (
            _("%(event)s, round %(round)s: you play %(opponent)s at table %(table)s.")
            if self.table
            else _("%(event)s, round %(round)s: you play %(opponent)s.")
        )
        if not self.round:
            sentence = (
                _("%(event)s: you play %(opponent)s at table %(table)s.")
                if self.table
                else _("%(event)s: you play %(opponent)s.")
            )
        return self.fill(sentence, names, round=self.round, opponent=names[self.opponent], table=self.table)


@message("tournament.has_bye", kind="pairing")
class HasBye(AboutEvent, frozen=True):
    round: int

    def word(self, names: Names) -> str:
        return self.fill(_("%(event)s, round %(round)s: you have the bye."), names, round=self.round)


@message("tournament.round_is_due", kind="reminder")
class RoundIsDue(AboutEvent, frozen=True):
    round: int
    at: datetime

    def word(self, names: Names) -> str:
        sentence = _("%(event)s: round %(round)s starts on %(time)s.")
        return self.fill(sentence, names, round=self.round, time=moment(self.at))


@message("tournament.place_is_free", kind="pairing")
class PlaceIsFree(AboutEvent, frozen=True):
    def word(self, names: Names) -> str:
        return self.fill(_("%(event)s: a place has come free, and you are in."), names)


@message("tournament.match_changed", kind="pairing")
class MatchChanged(AboutEvent, frozen=True):
    round: int
    opponent: str
    change: Change

    def word(self, names: Names) -> str:
        sentence = {
            "off": _("%(event)s, round %(round)s: your match with %(opponent)s is off, and does not count."),
            "won": _("%(event)s, round %(round)s: you win by forfeit against %(opponent)s."),
            "forfeited": _("%(event)s, round %(round)s: you have forfeited your match with %(opponent)s."),
            "restored": _(
                "%(event)s, round %(round)s: the forfeit in your match with %(opponent)s is undone."
            ),
            "cleared": _(
                "%(event)s, round %(round)s: a result in your match with %(opponent)s no longer counts."
            ),
        }[self.change]
        if not self.round:
            sentence = {
                "off": _("%(event)s: your match with %(opponent)s is off, and does not count."),
                "won": _("%(event)s: you win by forfeit against %(opponent)s."),
                "forfeited": _("%(event)s: you have forfeited your match with %(opponent)s."),
                "restored": _("%(event)s: the forfeit in your match with %(opponent)s is undone."),
                "cleared": _("%(event)s: a result in your match with %(opponent)s no longer counts."),
            }[self.change]
        return self.fill(sentence, names, round=self.round, opponent=names[self.opponent])


@message("tournament.qualified", kind="pairing")
class Qualified(AboutEvent, frozen=True):
    is_in: bool

    def word(self, names: Names) -> str:
        if self.is_in:
            return self.fill(_("%(event)s: you are in the playoff."), names)
        return self.fill(_("%(event)s: the last place in the playoff has gone to another player."), names)


@message("tournament.withdrawn", kind="pairing")
class Withdrawn(AboutEvent, frozen=True):
    def word(self, names: Names) -> str:
        return self.fill(_("%(event)s: you have been withdrawn."), names)


@message("tournament.struck_out", kind="pairing")
class StruckOut(AboutEvent, frozen=True):
    leaver: str
    #: False if they have come back.
    is_out: bool

    def word(self, names: Names) -> str:
        sentence = (
            _(
                "%(event)s: %(name)s left before playing half their matches, so yours with them does not count."
            )
            if self.is_out
            else _("%(event)s: your match with %(name)s counts again.")
        )
        return self.fill(sentence, names, name=names[self.leaver])


@message("tournament.ended", kind="pairing")
class Ended(AboutEvent, frozen=True):
    cancelled: bool

    def word(self, names: Names) -> str:
        if self.cancelled:
            return self.fill(_("%(event)s has been cancelled."), names)
        return self.fill(_("%(event)s has ended early, and its standings are final."), names)


@message("tournament.needs_desk", kind="ruling")
class NeedsDesk(AboutEvent, frozen=True):
    def word(self, names: Names) -> str:
        return self.fill(_("%(event)s cannot go on until you make a ruling at its desk."), names)


@message("tournament.board_is_empty", kind="pairing")
class BoardIsEmpty(AboutEvent, frozen=True):
    round: int

    def word(self, names: Names) -> str:
        sentence = _(
            "%(event)s, round %(round)s: the other team has nobody on your board. Unless it fills it, you win."
        )
        return self.fill(sentence, names, round=self.round)


@message("tournament.squad_changed", kind="pairing")
class SquadChanged(AboutEvent, frozen=True):
    team: str
    is_in: bool

    def word(self, names: Names) -> str:
        sentence = (
            _("%(event)s: you are in the squad of %(team)s.")
            if self.is_in
            else _("%(event)s: you are no longer in the squad of %(team)s.")
        )
        return self.fill(sentence, names, team=names[self.team])


@message("tournament.was_paused", kind="pairing")
class WasPaused(AboutEvent, frozen=True):
    def word(self, names: Names) -> str:
        return self.fill(
            _("%(event)s: you are paused, and will not be paired until you say that you are back."), names
        )


@message("tournament.is_asked", kind="pairing")
class IsAsked(AboutEvent, frozen=True):
    by: str

    def word(self, names: Names) -> str:
        return self.fill(_("%(event)s: %(name)s would like to play you next."), names, name=names[self.by])
