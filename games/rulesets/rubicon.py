"""Rubicon: the standard modern game, of six deals with 32 cards."""

from accounts.ratings.model import Parameters
from piquet_site.core.translatable import gettext_noop as _

from . import PACK_OF_32, Page, Rules, RuleSet, Wins

_RULES = Rules(
    name="rubicon",
    pack=PACK_OF_32,
    target=None,
    deals=6,
    extra_deals=2,
    value="rubicon",
    dealer="alternate",
    elder_most=5,
    younger_least=1,
    blank_at_once=True,
    stock_is_seen=True,
    sinking=True,
    ruff="cards",
    set_of_three=3,
    every_lead_scores=True,
    capet=40,
    pique="deal",
    pique_is_declared=False,
)

_PAGE = Page(
    template="games/learn/modern.html",
    lead=_(
        "The standard modern game: 32 cards and six deals. You choose how much of your hand to reveal, "
        "and even a lost game is a fight to reach 100."
    ),
    exchange=(_("Younger then changes at least one card, and may take all that are left."),),
    game=(
        _(
            "A game, or <dfn>partie</dfn>, is six deals, and the higher total wins. If the totals are "
            "level, play two more; if they are level again, it is a draw."
        ),
        _(
            "The win is worth 100 plus the difference between the totals. But a loser with less than "
            "100 has failed to cross the <dfn>rubicon</dfn>, and then it is worth 100 plus "
            "<em>both</em> totals."
        ),
        Wins([(150, 100), (150, 99)]),
    ),
)

_SAMPLE = """\
# A sample deal, played by two computer players.
Rules: rubicon
First player: Ann
Second player: Bill

Deal: 1
Dealer: Bill
Elder: KS JS AD QD JD 7D AC KC QC JC TC 9C
Younger: AS TS 8S 7S KH QH 8H 7H TD 9D 8D 7C
Stock: 8C 9S TH AH QS KD JH 9H
Elder exchange: QD 7D
Younger exchange: 8S 7S QH 8H 7H 7C
Trick: AC 8D
Trick: KC 9H
Trick: QC 9D
Trick: JC TS
Trick: TC TH
Trick: AD TD
Trick: 9C JH
Trick: 8C QS
Trick: KS AS
Trick: AH 9S
Trick: KH JD
Trick: KD JS
"""

RULE_SET = RuleSet(
    rules=_RULES,
    order=20,
    label=_("Rubicon"),
    summary=_("The modern game: 32 cards, six deals."),
    vocabulary={
        "blank": _("Carte blanche"),
        "declare_blank": _("Declare carte blanche"),
        "ruff": _("Point"),
        "capet": _("Capot"),
        "stock": _("Talon"),
    },
    rating=Parameters(spread=75, dealing=-0.07, prior=0.35, heaviest=186),
    usual_deals=6.0,
    page=_PAGE,
    sample=_SAMPLE,
)
