"""How a league is run, in words."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from games.labels.terms import describe_terms
from tournaments.standings import SeasonMethod

from .domain.plan import LeaguePlan

OVERDUE_RULES = {
    "offered": gettext_lazy(
        "It goes to the only player who offered times. "
        "If both did, an organiser decides; if neither, both forfeit"
    ),
    "both": gettext_lazy("Both players forfeit"),
    "organiser": gettext_lazy("It waits for an organiser"),
}
METHODS = {
    SeasonMethod.TOTAL.value: gettext_lazy("Total points"),
    SeasonMethod.AVERAGE.value: gettext_lazy("Average points a night"),
    SeasonMethod.BEST.value: gettext_lazy("Each player's best nights"),
}


def describe_league(plan: LeaguePlan) -> str:
    """One line: "All play all · 14 days a round · 1 up, 1 down · Classic · No clock"."""
    if plan.kind == "nights":
        best = _("The best %d nights count") % plan.best if plan.best > 1 else _("The best night counts")
        parts = [_("Club nights"), best if plan.method == "best" else METHODS[plan.method]]
        if plan.min_nights > 1:
            parts.append(_("%d nights to qualify") % plan.min_nights)
    else:
        moving = ngettext("%(count)d up, %(count)d down", "%(count)d up, %(count)d down", plan.promoted)
        parts = [
            _("All play all twice") if plan.double else _("All play all"),
            _("%d days a round") % plan.window_days,
            moving % {"count": plan.promoted} if plan.promoted else "",
            _("%d games a match") % plan.games if plan.games > 1 else "",
            describe_terms(plan.terms),
        ]
    return " · ".join(str(part) for part in parts if part)
