"""A line for a newcomer on the step in hand."""

from django.utils.translation import gettext as _

from games.engine import View


def find_hint(view: View) -> str:
    legal, rules = view.legal, view.rules
    if legal.blank:
        return _("You hold no jack, queen or king. Declaring that is worth 10, but shows your hand.")
    if view.phase == "exchange":
        return _(
            "You draw as many as you discard. Keep your longest suit, runs of three, and sets of tens or higher."
        )
    if legal.call:
        return _("Only the better holding scores. Call it all, or tap cards to keep them secret.")
    if legal.pique:
        return _("You reached 30 before your opponent scored. It counts only if you declare it.")
    if view.phase != "tricks":
        return _("Each of you calls a suit, sequences and sets. Only the better holding scores.")
    if view.lead:
        return _("Follow suit if you can. The higher card of the suit led wins; there are no trumps.")
    if rules.every_lead_scores:
        return _("Every lead scores 1, and so does winning the other's lead. Most tricks scores 10.")
    return _("Leading a ten or higher scores 1, and so does winning a trick. Most tricks scores 10.")
