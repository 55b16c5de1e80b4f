"""What players are told of challenges."""

from django.utils.translation import gettext as _

from accounts.notices.messages import Message, Names, message
from games import labels
from games.domain.terms import Terms


class AboutOpponent(Message, frozen=True):
    opponent: str


@message("challenge.made", kind="challenge")
class Challenged(AboutOpponent, frozen=True):
    terms: Terms

    def word(self, names: Names) -> str:
        parts = {"name": names[self.opponent], "terms": labels.describe_terms(self.terms)}
        return _("%(name)s challenges you: %(terms)s.") % parts


@message("challenge.accepted", kind="challenge")
class Accepted(AboutOpponent, frozen=True):
    def word(self, names: Names) -> str:
        return _("%(name)s has accepted your challenge.") % {"name": names[self.opponent]}


@message("challenge.declined", kind="challenge")
class Declined(AboutOpponent, frozen=True):
    def word(self, names: Names) -> str:
        return _("%(name)s has declined your challenge.") % {"name": names[self.opponent]}


@message("challenge.called_off", kind="challenge")
class CalledOff(AboutOpponent, frozen=True):
    def word(self, names: Names) -> str:
        return _("%(name)s has called off your game.") % {"name": names[self.opponent]}
