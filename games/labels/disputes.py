"""Disputes and rulings in words. Nothing here names a card or a point that is still hidden."""

from django.utils.translation import gettext as _

from games import engine, labels
from games.domain import decisions as d
from games.domain.disputes import Case, Position


def describe_subject(case: Case) -> str:
    if case.is_about_totals:
        return _("The players report different totals")
    if case.sequence:
        return _("About event %(number)s") % {"number": case.sequence}
    return _("About deal %(number)s") % {"number": case.deal} if case.deal else _("About the game")


def describe_decision(decision: d.Decision, names: labels.Names) -> str:
    match decision:
        case d.LetStand():
            return _("The play stands.")
        case d.AdjustScore(seat, points):
            sentence = (
                _("%(name)s gains %(points)s.") if points > 0 else _("%(name)s is penalised %(points)s.")
            )
            return sentence % {"name": names[seat], "points": abs(points)}
        case d.SetTotals(totals):
            return _("The totals are set: %(totals)s.") % {"totals": labels.describe_report(totals, names)}
        case d.TakeBack(sequence):
            return _("Play goes back to before event %(number)s.") % {"number": sequence}
        case d.Redeal(deal):
            return _("Deal %(number)s and any after it are void, and it is dealt again.") % {"number": deal}
        case d.VoidBoard(deal):
            return _("Board %(number)s counts for nothing at this table.") % {"number": deal}
        case d.GiveTime(seat, seconds):
            return _("%(name)s is given %(time)s more.") % {
                "name": names[seat],
                "time": labels.show_clock(seconds * 1000),
            }
        case d.Reopen():
            return _("The game is reopened.")
        case d.Award(winner):
            if winner is None:
                return _("The game is declared a draw.")
            return _("The game is awarded to %(name)s.") % {"name": names[winner]}
        case d.Annul():
            return _("The game is annulled.")
        case d.Reverse(number):
            return _("Ruling %(number)s is reversed.") % {"number": number}


def describe_position(position: Position, names: labels.Names, *, paper: bool) -> str:
    if position.verdict:
        return labels.describe_outcome(position.verdict, names)
    if paper:
        return _("No result.")
    view = engine.view(position.cards, None)
    known = {"number": view.deal_number, "totals": labels.describe_totals(view.totals, names)}
    return _("In play, deal %(number)s: %(totals)s.") % known
