"""What a seated player is asked to do now, and with which cards."""

from dataclasses import dataclass
from typing import Literal

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games import labels
from games.engine import PARTS, Cards, Limits, View

Step = Literal["wait", "exchange", "call", "play", "pique"]


@dataclass(frozen=True)
class Controls:
    step: Step
    #: Changes whenever a choice of cards stops making sense, which is when the page drops it.
    key: str
    prompt: str
    hint: str
    #: The cards that can be picked, and those that start picked.
    open: Cards = ()
    picked: Cards = ()
    limits: Limits | None = None
    #: What the picked cards come to.
    holds: str = ""
    #: There is no choice, so the page makes the move itself.
    forced: bool = False
    #: Each part in which proof can be asked for, with its button's label.
    proofs: tuple[tuple[str, str], ...] = ()


def lay_controls(view: View, opponent: str) -> Controls:
    legal, step = view.legal, _find_step(view)
    picked = legal.full_call or (legal.play if len(legal.play) == 1 else ())
    return Controls(
        step=step,
        key=f"{view.deal_number} {step} {legal.call} {view.lead} {' '.join(view.hand)}",
        prompt=_prompt(view, opponent),
        hint=_find_hint(view),
        open=view.hand if step in ("exchange", "call") else legal.play,
        picked=picked,
        limits=legal.exchange,
        holds=describe_choice(view, picked),
        forced=legal.is_forced,
        proofs=tuple(
            (part, _("Ask to see: %(part)s") % {"part": labels.name_term(view.rules, part).lower()})
            for part in legal.proofs
        ),
    )


def describe_choice(view: View, picked: Cards) -> str:
    """What is left after discarding these cards, or what calling them would say."""
    if view.legal.call:
        called = tuple(card for card in view.hand if card in picked)
        return _("You call: %(held)s") % {"held": labels.say_hand(view.rules, called, [view.legal.call])}
    if _find_step(view) != "exchange":
        return ""
    kept = tuple(card for card in view.hand if card not in picked)
    sentence = _("You keep: %(held)s") if kept != view.hand else _("You hold: %(held)s")
    return sentence % {"held": labels.say_hand(view.rules, kept)}


def _find_step(view: View) -> Step:
    """A player may pick discards while the other is still choosing."""
    if view.phase == "exchange" and view.seat is not None and view.players[view.seat].discard_count is None:
        return "exchange"
    legal = view.legal
    return "call" if legal.call else "play" if legal.play else "pique" if legal.pique else "wait"


def _prompt(view: View, opponent: str) -> str:
    legal = view.legal
    if limits := legal.exchange:
        if limits.least == limits.most:
            return ngettext("Discard %(most)s card", "Discard %(most)s cards", limits.most) % {
                "most": limits.most
            }
        return _("Discard %(least)s to %(most)s cards") % {"least": limits.least, "most": limits.most}
    if legal.call:
        return _("Your call: %(part)s") % {"part": labels.name_term(view.rules, legal.call).lower()}
    if legal.play:
        return _("Your turn to play") if view.lead else _("Your lead")
    if legal.pique:
        return _("You have earned a pique")
    if view.turn is None:
        return _("Play has stopped")
    if view.phase == "exchange":
        return _("%(name)s is discarding…") % {"name": opponent}
    return (_("%(name)s is calling…") if view.phase in PARTS else _("%(name)s is to play…")) % {
        "name": opponent
    }


def _find_hint(view: View) -> str:
    """Explain the step in hand to a newcomer."""
    legal, rules = view.legal, view.rules
    if legal.blank:
        return _("You hold no jack, queen or king. Declaring that is worth 10, but shows your hand.")
    if view.phase == "exchange":
        return _(
            "You draw as many as you discard. Keep your longest suit, runs of three, and sets of tens or higher."
        )
    if legal.call:
        return _("Only the better holding scores. Call it all, or tap cards to keep them secret.")
    if legal.pique:
        return _("You reached 30 before your opponent scored. It counts only if you declare it.")
    if view.phase != "tricks":
        return _("Each of you calls a suit, sequences and sets. Only the better holding scores.")
    if view.lead:
        return _("Follow suit if you can. The higher card of the suit led wins; there are no trumps.")
    if rules.every_lead_scores:
        return _("Every lead scores 1, and so does winning the other's lead. Most tricks scores 10.")
    return _("Leading a ten or higher scores 1, and so does winning a trick. Most tricks scores 10.")
