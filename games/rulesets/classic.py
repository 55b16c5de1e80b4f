"""Classic: the old game, with 36 cards."""

from accounts.ratings.model import Parameters
from piquet_site.core.translatable import gettext_noop as _

from . import PACK_OF_36, Example, Heading, Page, Picture, Rules, RuleSet

_RULES = Rules(
    name="classic",
    pack=PACK_OF_36,
    target=100,
    deals=None,
    extra_deals=0,
    value="single",
    dealer="cut",
    elder_most=8,
    younger_least=1,
    blank_at_once=False,
    stock_is_seen=False,
    sinking=False,
    ruff="hand",
    set_of_three=13,
    every_lead_scores=False,
    capet=60,
    pique="deal",
    pique_is_declared=True,
)

_PAGE = Page(
    lead=_(
        "The old game: 36 cards, a bold exchange, and a race to 100. You always call all that you hold, "
        "which makes it the easiest to begin with."
    ),
    deal=(
        Picture(
            "AH KH QH JH TH 9H 8H 7H 6H",
            _("Nine cards in each suit, ace high. There are no trumps."),
        ),
        _(
            "Cut before every deal. The lower card deals; if the ranks are equal, cut again. The dealer "
            "is <dfn>younger</dfn>, and the other player <dfn>elder</dfn>. Deal twelve cards each, two "
            "at a time, starting with elder. The twelve left over are the <dfn>stock</dfn>."
        ),
    ),
    exchange=(
        _(
            "Elder throws away 1 to 8 cards and draws as many from the top of the stock. Younger does "
            "the same with 1 to 8, but no more than are left. Both know how many the other took. You "
            "may look back at your own discards; nobody sees the cards that are not drawn."
        ),
        Heading(_("A blank")),
        Picture("AS 9S 7S TH 8H 6H AD TD 7D 9C 8C 6C", _("Dealt no jack, queen or king: a blank.")),
        _(
            "An elder who is dealt a blank may show it and say how many cards they will change. Younger "
            "then exchanges first, and must leave that many in the stock. Elder changes exactly that "
            "number, and scores 10."
        ),
        _(
            "Younger can show a blank only in answer to elder's. The two cancel out: nobody scores, and "
            "the exchange goes on as if neither had spoken."
        ),
    ),
    calls=(
        _(
            "The hands are compared three times: for the ruff, for sequences and for sets. Each is "
            "scored before the next is called. Elder calls first, and younger answers <q>Good</q> to "
            "give way, <q>Not good</q> with something better, or <q>Equal</q>. Only the better hand "
            "scores; if the best are equal, neither does."
        ),
        _(
            "Calls must be true and complete, but younger need not say what a losing holding was. If "
            "you lose a part, you may ask to see the combination that beat you, on any turn of yours in "
            "that deal."
        ),
        Heading(_("Ruff")),
        _(
            "Your <dfn>ruff</dfn> is the pips of your best suit: 11 for the ace, 10 for a king, queen "
            "or jack, and the rest as marked. The higher ruff wins, and scores 1 for each full 10 pips "
            "<em>in the whole hand</em>."
        ),
        Example("ruff", "AS 9S AH KH QH 9H 7H KD TD JC 8C 7C"),
    ),
    pique=(
        _(
            "Reach 30 only during the tricks, with your opponent still on nothing, and you have earned "
            "a <dfn>pique</dfn>: 30 more. The points for the cards or a capet count toward it, and "
            "either player can earn one. <strong>You must declare it</strong>, or it scores nothing. "
            "Online, play stops and asks you once. At a paper table you have until the next cut."
        ),
    ),
    game=(
        _(
            "The first to %(target)s wins, at that very moment, even in the middle of a deal. The "
            "points of one call are added whole, with any repique that they earn. Nothing after that is "
            "scored: not even a pique earned by the winning point."
        ),
    ),
    sources=(
        _(
            "Classic follows a short description of the old game. In places it can be read in two ways, "
            "or differs from the rule book of 1651. Here is what it says each time, then what we chose "
            "and why."
        ),
    ),
    readings=(
        (
            _("The ruff scores 1 for each 10 points “in the hand”."),
            _(
                "We count all twelve cards and round down, since that is what it says. The book of 1651 "
                "counts only the one suit, and so does the house rule for the ruff."
            ),
        ),
        (
            _("A set of three scores 13, and a capet 60."),
            _("We play them as written. The book of 1651 gives 3 and 40; both are house rules."),
        ),
        (
            _("The last trick scores 2 or 1."),
            _(
                "That replaces the trick's usual 1. If it were added, what the description calls a "
                "“single point” would be two."
            ),
        ),
        (
            _("A pique is 30 points in the tricks part."),
            _(
                "We take it that your total for the deal reaches 30 there. If only the tricks counted, "
                "nothing short of a capet could earn one; the house rule for the pique plays it that "
                "way."
            ),
        ),
        (
            _("The opponent “hasn't scored”."),
            _(
                "That means in this deal, and at the moment that you reach 30, because the score is "
                "counted part by part."
            ),
        ),
        (
            _("A player may score a pique or a repique."),
            _("You never score both in one deal, just as in the standard game."),
        ),
        (
            _("Both players are dealt a blank."),
            _("They cancel only if both are declared, since it says that younger “can” declare one."),
        ),
        (
            _("Each player may change up to eight cards."),
            _("Younger can take no more than elder has left, for the stock holds only twelve."),
        ),
        (
            _("The second player “tries to play a higher card”."),
            _("You must follow suit but need not win, because it also says that tricks are “like Bridge”."),
        ),
        (
            _("The first to 100 wins, counted after each part."),
            _("The game can end between two cards as well, since tricks are scored as they are played."),
        ),
        (
            _("A repique is 30 in the first four “hands”."),
            _("We read that as the first four parts of one deal, which has five."),
        ),
        (
            _("The cut picks the dealer of each hand."),
            _("So there is a cut before every deal. By a house rule, you can take turns instead."),
        ),
    ),
)

_SAMPLE = """\
# A sample deal, played by two computer players.
Rules: classic
First player: Ann
Second player: Bill

Deal: 1
Dealer: Bill
Elder: KS QS 6S KH KD TD 8D 6D KC QC 8C 6C
Younger: AS JS TS 7S QH JH QD JD 7D AC JC 7C
Stock: 9H 6H AH 9D 7H TC 8S 9S 8H AD TH 9C
Elder exchange: QS 6S 8D 6D QC 8C 6C
Younger exchange: 7S QH QD 7D 7C
Trick: AH 8H
Trick: KH TH
Trick: KD AD
Trick: JH 6H
Trick: JD 9D
Trick: AS 8S
Trick: AC TC
Trick: JS KS
Trick: KC 9C
Trick: 9H JC
Trick: 7H 9S
Trick: TD TS
"""

RULE_SET = RuleSet(
    rules=_RULES,
    house_rules=("target", "dealer", "set_of_three", "capet", "ruff", "pique"),
    order=10,
    label=_("Classic"),
    summary=_("The old game: 36 cards, first to 100."),
    rating=Parameters(spread=71, dealing=-0.03, prior=0.14, heaviest=117),
    usual_deals=2.3,
    page=_PAGE,
    sample=_SAMPLE,
)
