"""The settings of a tournament, each declared once.

The set-up form, the API's serializer, the checks of a plan and History are all made from `SETTINGS`. To add a flag,
number, duration or choice, give `Plan` a field with a default and declare it here under the same name.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _
from msgspec.structs import fields

from games.domain.paper_sheet import MOST_POINTS
from games.labels.terms import DAY
from tournaments.domain.plan import Plan
from tournaments.domain.teams import MOST_BOARDS
from tournaments.models import VENUES, name_formats

MOST_ROUNDS = 99
MOST_GAMES = 25
MOST_GROUPS = 64
MOST_THROUGH = 8
MOST_TABLES = 9999
MOST_PLAYERS = 10_000
#: What each outcome earns: its label on the form, and its name in History.
POINTS = {
    "win": (pgettext_lazy("points for", "A win"), _("Points for a win")),
    "draw": (pgettext_lazy("points for", "A draw"), _("Points for a draw")),
    "bye": (pgettext_lazy("points for", "A bye"), _("Points for a bye")),
    "half_bye": (pgettext_lazy("points for", "A requested bye"), _("Points for a half bye")),
}
MOST_FOR_AN_OUTCOME = 100

Section = Literal[
    "venue", "front", "main", "teams", "rules", "matches", "duplicate", "times", "entries", "scoring"
]


@dataclass(frozen=True, kw_only=True)
class Setting:
    """A setting of a shape of its own, for which the form and the serializer each write a field."""

    label: Any = field(kw_only=False)
    help: Any = ""
    #: In History, if the label does not suit.
    short: Any = ""
    api_help: str = ""
    #: Where the set-up page asks for it. With none, the form has to ask in its own way.
    section: Section | None = None
    #: The results depend on it, so it cannot change once play has begun.
    fixed: bool = False
    #: Whether a plan's format has any use for it.
    suits: Callable[[Plan], bool] = lambda plan: True
    online_only: bool = False


@dataclass(frozen=True, kw_only=True)
class Flag(Setting):
    """Yes or no."""


@dataclass(frozen=True, kw_only=True)
class Choice(Setting):
    #: The label of each value.
    choices: Callable[[], Mapping[str, Any]]


@dataclass(frozen=True, kw_only=True)
class Number(Setting):
    least: int
    most: int
    #: An empty box is refused if `required`; or else it means None if `nullable`, or `empty`, or no change.
    required: bool = False
    nullable: bool = False
    empty: int | None = None


@dataclass(frozen=True, kw_only=True)
class Duration(Number):
    """Stored and bounded in seconds, and asked for in minutes."""

    most: int = 60 * DAY
    api_help: str = "In seconds."


_PACES = {
    "interval": _("after the last result"),
    "times": _("at set times"),
    "manual": _("on the organiser's word"),
}

_RANKINGS = {"points": _("points"), "average": _("average points a match")}


def _has_rounds(plan: Plan) -> bool:
    return plan.has_rounds


def _has_groups(plan: Plan) -> bool:
    return plan.stage.has_groups


def _takes_challenges(plan: Plan) -> bool:
    return plan.stage.takes_challenges


def _is_paired(plan: Plan) -> bool:
    return plan.has_rounds or plan.stage.pairs_free_players


#: In the order of the set-up page. A field of `Plan` that is not here is internal, and fixed.
SETTINGS: dict[str, Setting] = {
    "venue": Choice(
        pgettext_lazy("online or with real cards", "Played"), section="venue", choices=lambda: VENUES
    ),
    "starts_at": Setting(_("Starts"), help=_("Optional.")),
    "ends_at": Setting(_("Must end by"), help=_("We will propose rounds that fit."), short=_("Ends")),
    "format": Choice(_("Format"), section="main", choices=name_formats, fixed=True),
    "rounds": Number(
        _("Rounds"),
        help=_("Optional: see the proposal."),
        api_help="Of a Swiss.",
        section="main",
        least=1,
        most=MOST_ROUNDS,
        suits=lambda plan: plan.stage.has_chosen_rounds,
    ),
    "groups": Number(_("Groups"), section="main", least=2, most=MOST_GROUPS, fixed=True, suits=_has_groups),
    "qualify": Number(
        _("Going through from each group"), section="main", least=0, most=MOST_THROUGH, suits=_has_groups
    ),
    "fill_bracket": Flag(
        _("Fill the bracket with the best of the next place"),
        help=_("Otherwise the best group winners have byes."),
        section="main",
        suits=_has_groups,
    ),
    "ranking": Choice(
        _("Ranked by"),
        section="main",
        choices=lambda: _RANKINGS,
        suits=lambda plan: plan.stage.pairs_free_players,
    ),
    "least_games": Number(
        _("Matches needed for an average"),
        help=_("Players with fewer are placed after the rest."),
        section="main",
        least=1,
        most=MOST_ROUNDS,
        suits=lambda plan: plan.stage.pairs_free_players,
    ),
    "reach": Number(
        _("Rungs that a challenge can reach"), section="front", least=1, most=99, suits=_takes_challenges
    ),
    "challenge_days": Number(
        _("Days to play a challenge"), section="front", least=3, most=90, suits=_takes_challenges
    ),
    "team_boards": Number(
        _("Boards in a team"),
        help=_("Give a number, and the entrants are teams."),
        api_help="With any, the entrants are teams.",
        section="teams",
        least=1,
        most=MOST_BOARDS,
        empty=0,
        fixed=True,
        suits=lambda plan: plan.stage.allows_teams,
    ),
    "terms": Setting(_("Rules"), fixed=True),
    "rated": Flag(
        _("Games count towards ratings"),
        short=pgettext_lazy("tournament", "Rated"),
        section="rules",
        fixed=True,
    ),
    "games": Number(
        _("Games in a match"),
        short=_("Matches"),
        api_help="In a match.",
        section="matches",
        least=1,
        most=MOST_GAMES,
        required=True,
        fixed=True,
    ),
    "playoff": Number(
        _("Playoff of the top"),
        help=_("A knockout after a Swiss or a round robin."),
        api_help="Then a knockout of so many leaders.",
        section="matches",
        least=2,
        most=MOST_PLAYERS,
        empty=0,
        suits=lambda plan: plan.stage.allows_playoff,
    ),
    "best_of": Flag(_("Stop once the match is decided (as in best of three)"), section="matches", fixed=True),
    "third_place": Flag(
        _("A knockout has a match for third place"),
        short=_("Match for third place"),
        section="matches",
        suits=lambda plan: plan.stage.allows_playoff or plan.stages[-1].is_bracket,
    ),
    "duplicate": Flag(
        _("Boards in a match"),
        help=_("Give a number, and every table gets the same cards. It takes six players or more."),
        short=_("Duplicate"),
        api_help="Every table of a round plays the same cards. `terms` must fix `deals`, dealt in turn.",
        fixed=True,
        suits=lambda plan: plan.stage.allows_duplicate,
        online_only=True,
    ),
    "board_cap": Number(
        _("Most that a board can win"),
        short=_("Cap on a board"),
        api_help="The most that one duplicate board can win or lose.",
        section="duplicate",
        least=1,
        most=MOST_POINTS,
        fixed=True,
        suits=lambda plan: plan.stage.allows_duplicate,
        online_only=True,
    ),
    "pace": Choice(_("Each round starts"), short=_("Rounds start"), choices=lambda: _PACES, suits=_is_paired),
    "round_times": Setting(
        _("Times of the second and later rounds"),
        help=_("One to a line: 20:15, or for another day 2027-03-25 19:30."),
        short=_("Times of later rounds"),
        api_help="From round 2.",
        suits=_has_rounds,
    ),
    "review": Flag(
        _("Hold each round as a draft until I publish it"),
        short=_("Pairings are looked over first"),
        api_help="Each round waits as a draft.",
        suits=_has_rounds,
        section="times",
    ),
    "round_length": Duration(
        _("Call time after (minutes)"),
        help=_("Tables finish the deal; the higher total wins."),
        short=_("Minutes a round"),
        suits=_has_rounds,
        section="times",
        least=1,
        nullable=True,
    ),
    "interval": Duration(
        _("Minutes between rounds"),
        help=_("From the last result, if rounds start by themselves."),
        short=_("Seconds between rounds"),
        suits=_has_rounds,
        section="times",
        least=0,
        empty=0,
    ),
    "appear_within": Duration(
        _("Minutes to appear, online"),
        help=_("After this a missing player forfeits."),
        short=_("Minutes to come to the table"),
        section="times",
        least=1,
        empty=Plan().appear_within,
        suits=_is_paired,
    ),
    "limit": Number(
        _("Most players"),
        help=_("Those who come after join a waiting list."),
        section="entries",
        least=2,
        most=MOST_PLAYERS,
        nullable=True,
    ),
    "check_in": Flag(
        _("Pair only those who have checked in"), short=_("Check-in"), section="entries", suits=_is_paired
    ),
    "first_table": Number(
        _("Number of the first table"),
        help=_("For an event that shares its hall with another."),
        section="entries",
        least=1,
        most=MOST_TABLES,
        empty=1,
        suits=_is_paired,
    ),
    "scheme": Setting(_("Points"), suits=_is_paired),
    "tie_breaks": Setting(_("Tie-breaks"), suits=_is_paired),
    "margin_cap": Number(
        _("Cap on a match's margin"),
        short=_("Cap on a margin"),
        suits=_is_paired,
        section="scoring",
        least=1,
        most=MOST_POINTS,
        nullable=True,
    ),
}


def list_settings() -> dict[str, Setting]:
    """Return the settings in the order of the plan's fields, which the API and History follow."""
    return {each.name: SETTINGS[each.name] for each in fields(Plan) if each.name in SETTINGS}


def changes_fixed_setting(old: Plan, new: Plan) -> bool:
    changed = (each.name for each in fields(Plan) if getattr(old, each.name) != getattr(new, each.name))
    return any(name not in SETTINGS or SETTINGS[name].fixed for name in changed)


def check_bounds(plan: object, settings: Mapping[str, Setting] = SETTINGS) -> list[str]:
    """Return a sentence for each number that is out of its bounds."""
    return [
        gettext("The setting “%(name)s” must be from %(least)s to %(most)s.")
        % {"name": name, "least": setting.least, "most": setting.most}
        for name, setting in settings.items()
        if isinstance(setting, Number)
        and (value := getattr(plan, name)) not in (None, setting.empty)
        and not setting.least <= value <= setting.most
    ]
