"""What players are told of challenges."""

from typing import ClassVar

from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _

from accounts.notices.messages import Message, Names, message
from games import labels
from games.domain.terms import Terms


class AboutOpponent(Message, frozen=True):
    opponent: str

    sentence: ClassVar[str | Promise]

    def word(self, names: Names) -> str:
        return str(self.sentence) % {"name": names[self.opponent]}


@message("challenge.made", kind="challenge")
class Challenged(AboutOpponent, frozen=True):
    terms: Terms

    def word(self, names: Names) -> str:
        parts = {"name": names[self.opponent], "terms": labels.describe_terms(self.terms)}
        return _("%(name)s challenges you: %(terms)s.") % parts


@message("challenge.accepted", kind="challenge")
class Accepted(AboutOpponent, frozen=True):
    sentence = _("%(name)s has accepted your challenge.")


@message("challenge.declined", kind="challenge")
class Declined(AboutOpponent, frozen=True):
    sentence = _("%(name)s has declined your challenge.")


@message("challenge.called_off", kind="challenge")
class CalledOff(AboutOpponent, frozen=True):
    sentence = _("%(name)s has called off your game.")
