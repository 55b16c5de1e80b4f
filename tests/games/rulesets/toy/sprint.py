"""A toy rule set, which mixes the old game's calls with the modern pack. Nothing else defines any of it."""

from accounts.ratings.model import Parameters
from games.rulesets import PACK_OF_32, Example, Page, Rules, RuleSet, Wins

RULE_SET = RuleSet(
    rules=Rules(
        name="sprint",
        pack=PACK_OF_32,
        target=60,
        deals=None,
        extra_deals=0,
        value="double",
        dealer="alternate",
        elder_most=4,
        younger_least=1,
        blank_at_once=False,
        stock_is_seen=False,
        sinking=False,
        ruff="cards",
        set_of_three=5,
        every_lead_scores=False,
        capet=25,
        pique="deal",
        pique_is_declared=False,
    ),
    house_rules=("target",),
    order=15,
    label="Sprint",
    summary="A dash to 60.",
    vocabulary={"ruff": "Flush", "capet": "Sweep"},
    rating=Parameters(spread=40, dealing=0, prior=0.2, heaviest=60),
    usual_deals=2,
    page=Page(
        lead="Over before the tea is cold.",
        calls=(Example("sets", "AS AH AC"),),
        game=("The first to %(target)s wins.", Wins([(60, 29)])),
    ),
    sample="""\
Rules: sprint
Deal: 1
Dealer: second
Elder: KS JS AD QD JD 7D AC KC QC JC TC 9C
Younger: AS TS 8S 7S KH QH 8H 7H TD 9D 8D 7C
Stock: 8C 9S TH AH QS KD JH 9H
Elder exchange: QD 7D
Younger exchange: 8S 7S QH 8H 7H 7C
Trick: AC 8D
""",
)
