"""Au cent: Rubicon's deal and scoring, in a race to 100."""

from dataclasses import replace

from accounts.ratings.model import Parameters
from piquet_site.core.translatable import gettext_noop as _

from . import Page, RuleSet, Wins
from .rubicon import RULE_SET as RUBICON

_RULES = replace(
    RUBICON.rules, name="au-cent", target=100, deals=None, extra_deals=0, value="double", younger_least=0
)


_PAGE = Page(
    template="games/learn/modern.html",
    lead=_(
        "A short game with the modern scoring: 32 cards, and a race to 100. If you know Rubicon, only "
        "younger's exchange and the end of the game are new."
    ),
    exchange=(_("Younger then changes any number, from none to all that are left."),),
    game=(
        _(
            "The first to %(target)s wins, at that very moment, even in the middle of a deal. Points "
            "count in the order of the parts, so younger can win on a call that elder has yet to hear. "
            "A pique is added with the point that earns it, even the winning one."
        ),
        _("A win is worth 1, or 2 if the loser has less than half the target."),
        Wins([(100, 50), (100, 49)]),
    ),
)

_SAMPLE = """\
# A sample deal, played by two computer players.
Rules: au-cent
First player: Ann
Second player: Bill
Score: 82 26

Deal: 1
Dealer: Bill
Elder: AS KS 9S 8S QH JH 9H 7H 9D 8D AC 9C
Younger: JS TS 7S AH KH KD KC QC JC TC 8C 7C
Stock: TD AD QS JD QD 7D TH 8H
Elder exchange: 9H 7H 9D 8D 9C
Younger exchange: JS TS 7S
Trick: AS 7C
Trick: AD 7D
Trick: KS 8H
Trick: QS 8C
Trick: 9S TH
Trick: AC TC
Trick: 8S JC
Trick: QD KD
Trick: AH JH
Trick: KC TD
Trick: KH QH
Trick: QC JD
"""

RULE_SET = RuleSet(
    rules=_RULES,
    house_rules=("target",),
    order=30,
    label=_("Au cent"),
    summary=_("The modern scoring: 32 cards, first to 100."),
    vocabulary=RUBICON.vocabulary,
    rating=Parameters(spread=50, dealing=0.03, prior=0.22, heaviest=98),
    usual_deals=3.7,
    page=_PAGE,
    sample=_SAMPLE,
)
