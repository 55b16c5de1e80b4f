"""The steps of a guided deal. They are made from the newcomer's own view, so they can tell of no hidden card."""

import random
from typing import Literal

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from games import engine, labels
from games.bots import club
from games.engine import Card, View
from games.engine.cards import beats
from games.engine.view_types import CallView, DealSummary
from games.eventlog.events import Value
from games.services.seats import TableView

Topic = Literal[
    "welcome", "blank", "exchange", "ruff", "sequences", "sets", "repique", "tricks", "pique", "end"
]

_CALLS = {
    "ruff": gettext_lazy(
        "Now you compare hands three times, and the table calls for you. First, whose best suit has more pips? "
        "An ace counts 11, and a picture 10. The winner gets 1 for each 10 pips in hand."
    ),
    "sequences": gettext_lazy("Next, who has the longest run in one suit? It takes three cards or more."),
    "sets": gettext_lazy("Last, who has the best three or four of a kind? Only tens and higher count."),
}


class GuideStep(Value, frozen=True):
    """One thing to read. The last step of a turn asks for the move."""

    #: The same for as long as it is the same step, so that a page can remember what was read.
    key: str
    topic: Topic
    title: str
    text: str
    #: The cards that it suggests for the move.
    cards: tuple[Card, ...] = ()


def list_steps(table: TableView) -> list[GuideStep]:
    """List what to read before the next move, or at the end. There is nothing while the computer is to move."""
    view = table.play
    if table.outcome:
        return [_sum_up(view)] if table.outcome.ending == "played" else []
    if view.deal is None or view.turn != view.seat:
        return []
    if view.legal.pique:
        text = _("You have reached 30 before the computer scored at all. Declare it below, for 30 more.")
        return [GuideStep("pique", "pique", _("A pique"), text)]
    if view.phase == "exchange":
        return [*_introduce(view), _advise_exchange(view)]
    if view.deal.tricks or view.lead:
        return [_advise_card(view, view.deal)]
    calls = [_explain_call(view, view.deal, call) for call in view.deal.calls]
    return [*calls, *_explain_repique(view, view.deal), *_introduce_tricks(), _advise_card(view, view.deal)]


def _introduce(view: View) -> list[GuideStep]:
    welcome = _(
        "Your twelve cards are below. You will change some, score for what you then hold, and play twelve tricks. "
        "There is no clock."
    )
    exchange = _(
        "The computer dealt, so you are elder and go first. Throw away up to %(most)s cards, and draw as many "
        "from the stock. Long suits, runs and high cards score."
    ) % {"most": view.rules.elder_most}
    return [
        GuideStep("welcome", "welcome", _("Your first deal"), welcome),
        GuideStep("stock", "exchange", _("The exchange"), exchange),
    ]


def _advise_exchange(view: View) -> GuideStep:
    move = club.choose_move(view, random.Random(0))
    if isinstance(move, engine.Exchange):
        text = _("Try throwing %(cards)s. Pick those or any others, then press Discard.")
        text %= {"cards": labels.sign_cards(move.cards)}
        return GuideStep("discard", "exchange", _("Choose your discards"), text, move.cards)
    text = _(
        "You hold no jack, queen or king. Declaring that scores 10, though it shows your hand. "
        "Say how many cards you will change, and declare it below."
    )
    return GuideStep("blank", "blank", _("A blank"), text)


def _explain_call(view: View, deal: DealSummary, call: CallView) -> GuideStep:
    if call.winner is None:
        verdict = (
            _("Neither of you has one.")
            if call.answer == "nothing"
            else _("You are equal, so nobody scores.")
        )
    elif call.winner == view.seat:
        verdict = _("Yours is better, and scores %(points)s.") % {
            "points": deal.count_column(call.part)[call.winner]
        }
    else:
        verdict = _("The computer's is better, so only it scores.")
    title = labels.name_term(view.rules, call.part)
    return GuideStep(call.part, call.part, title, f"{_CALLS[call.part]} {verdict}")


def _explain_repique(view: View, deal: DealSummary) -> list[GuideStep]:
    own = _("You reached 30 before a card was played, while the computer had nothing. That earns 60 more.")
    theirs = _("The computer reached 30 before a card was played, while you had nothing. That earns 60 more.")
    return [
        GuideStep("repique", "repique", _("A repique"), own if score.seat == view.seat else theirs)
        for score in deal.scores
        if score.reason == "repique"
    ]


def _introduce_tricks() -> list[GuideStep]:
    playing = _(
        "One of you leads a card, and the other must follow suit if they can. The higher card of that suit wins, "
        "and leads next. There are no trumps."
    )
    scoring = _(
        "Leading a ten or higher scores 1, and so does winning a trick. Winning most of the twelve scores 10 more."
    )
    return [
        GuideStep("playing", "tricks", _("The tricks"), playing),
        GuideStep("scoring", "tricks", _("What tricks score"), scoring),
    ]


def _advise_card(view: View, deal: DealSummary) -> GuideStep:
    move = club.choose_move(view, random.Random(0))
    assert isinstance(move, engine.Play)
    number, lead, card = len(deal.tricks) + 1, view.lead, move.card
    if len(view.hand) == 1:
        text = _("Play your last card, %(card)s. Winning the last trick with a ten or higher scores 2.")
    elif lead is None and not any(beats(other, card) for other in _list_unseen(view, deal)):
        text = _("Your lead. Try %(card)s: no higher card of its suit is left against you.")
    elif lead is None:
        text = _(
            "Your lead. Try %(card)s: it wins, or forces out a higher card and helps the rest of its suit."
        )
    elif beats(card, lead):
        text = _("The computer led %(lead)s. Follow suit: %(card)s is your cheapest card that wins.")
    elif card[1] == lead[1]:
        text = _(
            "The computer led %(lead)s. You must follow suit and cannot win, so give up your lowest, %(card)s."
        )
    else:
        text = _(
            "You have none of the suit of %(lead)s, so you cannot win. Throw a card that you can spare: %(card)s."
        )
    text %= {"card": labels.sign_card(card), "lead": lead and labels.sign_card(lead)}
    return GuideStep(
        f"trick-{number}", "tricks", _("Trick %(number)s of 12") % {"number": number}, text, (card,)
    )


def _list_unseen(view: View, deal: DealSummary) -> set[Card]:
    discards = [card for player in view.players for card in player.discards or ()]
    played = [card for trick in deal.tricks for card in (trick.lead, trick.reply)]
    return set(view.rules.pack).difference(view.hand, discards, played)


def _sum_up(view: View) -> GuideStep:
    won = view.deals[-1].tricks_won[view.seat or 0]
    text = ngettext(
        "You won %(count)s trick. A full game goes on, deal after deal, to 100. The score sheet explains each point.",
        "You won %(count)s tricks. A full game goes on, deal after deal, to 100. The score sheet explains each point.",
        won,
    )
    return GuideStep("end", "end", _("That is a whole deal"), text % {"count": won})
