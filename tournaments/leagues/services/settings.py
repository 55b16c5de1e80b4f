"""A league's settings but for its terms, declared as a tournament's are. Its form and its API are made from these."""

from django.utils.translation import gettext_lazy as _

from tournaments.leagues.domain.plan import LARGEST_DIVISION
from tournaments.leagues.labels import METHODS, OVERDUE_RULES
from tournaments.leagues.models import KINDS
from tournaments.services.settings import MOST_GAMES, Choice, Flag, Number, Setting

SETTINGS: dict[str, Setting] = {
    "kind": Choice(_("Type of season"), choices=lambda: KINDS),
    "games": Number(_("Games in a match"), least=1, most=MOST_GAMES, required=True),
    "rated": Flag(_("Games are rated")),
    "double": Flag(_("Each pair meets twice")),
    "division_size": Number(_("Most players in a division"), least=2, most=LARGEST_DIVISION, required=True),
    "promoted": Number(_("Players up and down"), least=0, most=12, required=True),
    "window_days": Number(_("Days for each round"), least=3, most=90, required=True),
    "overdue": Choice(_("When a fixture is not played in time"), choices=lambda: OVERDUE_RULES),
    "method": Choice(_("Rank by"), choices=lambda: METHODS),
    "best": Number(_("Best nights that count"), least=1, most=99, required=True),
    "min_nights": Number(
        _("Nights needed to qualify"),
        help=_("Those with fewer rank below the rest."),
        api_help="Those with fewer rank below the rest.",
        least=1,
        most=99,
        required=True,
    ),
}
