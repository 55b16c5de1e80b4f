"""How a game came out."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.domain.outcome import Outcome, has_margin
from games.engine import Result, Rules

from .vocabulary import Names

_WINS = {
    "resigned": gettext_lazy("%(winner)s wins: %(loser)s resigned."),
    "time": gettext_lazy("%(winner)s wins: %(loser)s ran out of time."),
    "no-show": gettext_lazy("%(winner)s wins: %(loser)s did not come."),
    "forfeited": gettext_lazy("%(winner)s wins: %(loser)s forfeited the game."),
    "awarded": gettext_lazy("%(winner)s wins, by a director's ruling."),
}
_NO_WINNER = {
    "no-show": gettext_lazy("Neither player came."),
    "awarded": gettext_lazy("A draw, by a director's ruling."),
    "annulled": gettext_lazy("The game was annulled."),
}


def describe_outcome(outcome: Outcome, names: Names) -> str:
    """A sentence: "Ann wins by 104 to 61." """
    if not outcome.has_margin:
        return (
            _("A draw.") if outcome.winner is None else _("%(name)s wins.") % {"name": names[outcome.winner]}
        )
    return describe_result(Result(outcome.winner, outcome.totals, outcome.value), names, outcome.ending)


def describe_result(result: Result, names: Names, ending: str = "played") -> str:
    winner = result.winner
    if winner is None:
        return str(_NO_WINNER.get(ending, _("A draw, at %(total)s each."))) % {"total": result.totals[0]}
    return str(_WINS.get(ending, _("%(winner)s wins by %(high)s to %(low)s."))) % {
        "winner": names[winner],
        "loser": names[1 - winner],
        "high": result.totals[winner],
        "low": result.totals[1 - winner],
    }


def describe_value(rules: Rules, value: int) -> str:
    """Say what the game is worth, where that is more than a plain win."""
    if rules.value == "rubicon" and value:
        return _("The partie is worth %(value)s.") % {"value": value}
    return _("It counts double: the loser did not reach half the target.") if value == 2 else ""


def describe_totals(totals: tuple[int, int], names: Names) -> str:
    return f"{names[0]} {totals[0]}, {names[1]} {totals[1]}"


def describe_report(totals: tuple[int, int], names: Names) -> str:
    """Describe what somebody gave as a game's final totals, which may say only who won."""
    if has_margin(totals):
        return describe_totals(totals, names)
    if totals[0] == totals[1]:
        return _("a draw, with no totals")
    return _("a win for %(name)s, with no totals") % {"name": names[totals[1]]}


def describe_match(match: Outcome, names: Names) -> str:
    """A duplicate match's result, whose larger total is the winner's lead."""
    if not match.has_score:
        return _("The match was decided by a forfeit.")
    if match.winner is None:
        return _("Against the other tables, the match was drawn.")
    text = _("Against the other tables, %(name)s wins the match by %(lead)s.")
    return text % {"name": names[match.winner], "lead": max(match.totals)}


def show_totals(first: int, second: int) -> str:
    """Write totals as "104–61", but with a colon if one is negative, where a dash would mislead."""
    if min(first, second) >= 0:
        return f"{first}–{second}"
    return f"{first} : {second}".replace("-", "\N{MINUS SIGN}")
