"""An import's own words."""

from django.utils.translation import gettext, pgettext_lazy

from accounts.languages.choice import in_club_language

from .sheets import Outcome

OUTCOMES = {
    Outcome.FIRST_FORFEITS: pgettext_lazy("outcome", "first forfeits"),
    Outcome.SECOND_FORFEITS: pgettext_lazy("outcome", "second forfeits"),
    Outcome.BOTH_FORFEIT: pgettext_lazy("outcome", "both forfeit"),
    Outcome.FIRST_RESIGNS: pgettext_lazy("outcome", "first resigns"),
    Outcome.SECOND_RESIGNS: pgettext_lazy("outcome", "second resigns"),
    Outcome.FIRST_OUT_OF_TIME: pgettext_lazy("outcome", "first out of time"),
    Outcome.SECOND_OUT_OF_TIME: pgettext_lazy("outcome", "second out of time"),
    Outcome.AWARDED_TO_FIRST: pgettext_lazy("outcome", "awarded to first"),
    Outcome.AWARDED_TO_SECOND: pgettext_lazy("outcome", "awarded to second"),
    Outcome.AWARDED_DRAW: pgettext_lazy("outcome", "awarded as a draw"),
    Outcome.BYE: pgettext_lazy("outcome", "bye"),
    Outcome.HALF_BYE: pgettext_lazy("outcome", "half bye"),
    Outcome.ABSENT: pgettext_lazy("outcome", "absent"),
    Outcome.REST: pgettext_lazy("outcome", "rest"),
    Outcome.WITHDREW: pgettext_lazy("outcome", "withdrew"),
}


def translate_for_club(text: str) -> str:
    """Translate a name or a reason that will be stored as if it had been typed."""
    with in_club_language():
        return gettext(text)
