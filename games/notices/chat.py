"""Telling players of their table's chat."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.notices.messages import Names, message

from .base import AboutGame
from .challenges import AboutOpponent


@message("chat.written", kind="your-turn")
class OpponentWrote(AboutOpponent, frozen=True):
    sentence = gettext_lazy("%(name)s has written to you at the table.")


@message("chat.read", kind="ruling")
class ChatWasRead(AboutGame, frozen=True):
    director: str

    def word(self, names: Names) -> str:
        text = _("%(name)s, a director, has read the chat of %(game)s for a dispute.")
        return text % {"name": names[self.director], "game": self.title(names)}
