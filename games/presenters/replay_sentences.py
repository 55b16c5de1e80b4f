"""Each event of a game as a sentence, naming only the cards that can be seen from the chosen angle."""

from typing import cast

from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from games import engine, labels
from games.domain import events as e
from games.domain.moves import Move
from games.domain.replay import Angle, Step, sees_hand
from games.labels.calls import find_part_key
from games.labels.disputes import describe_decision

_PLAIN = {
    e.GameCreated: gettext_lazy("The game is set up."),
    e.SeedCommitted: gettext_lazy("The hash of a secret seed is published."),
    e.CardsCut: gettext_lazy("The players cut."),
    e.CardsDealt: gettext_lazy("The cards are dealt."),
    e.Moved: gettext_lazy("A move."),
    e.Returned: gettext_lazy("%(actor)s is back at the table."),
    e.ClockSetBack: gettext_lazy("The server's clock was set back. Nobody gains or loses time by it."),
    e.PlayResumed: gettext_lazy("The pause runs out, and play resumes."),
    e.TimeCalled: gettext_lazy("Time is called."),
    e.Resigned: gettext_lazy("%(actor)s resigns."),
    e.NotBegun: gettext_lazy("The time to appear runs out."),
    e.CalledOff: gettext_lazy("The game is called off."),
    e.BoardsReleased: gettext_lazy("Every table has finished these boards."),
    e.GameClosed: gettext_lazy("The game closes."),
    e.GameReopened: gettext_lazy("The game reopens, and any unfinished deal is void."),
    e.SeedRevealed: gettext_lazy("The seed is revealed."),
    e.DisputeRaised: gettext_lazy("%(actor)s raises a dispute."),
    e.DisputeNoted: gettext_lazy("%(actor)s adds a note to the dispute."),
    e.DisputeWithdrawn: gettext_lazy("%(actor)s withdraws the dispute."),
    e.DirectorNamed: gettext_lazy("%(actor)s names a director for the dispute."),
    e.CardsInspected: gettext_lazy("%(actor)s looks at the hidden cards."),
    e.GameDated: gettext_lazy("%(actor)s records the game."),
    e.GameCounted: gettext_lazy("%(actor)s counts the game as a challenge."),
    e.GameRemoved: gettext_lazy("%(actor)s takes the game back."),
    e.RecordAttached: gettext_lazy("%(actor)s attaches a typed record."),
}
_MOVES = {
    "blank": gettext_lazy("%(name)s declares: %(blank)s."),
    "pique": gettext_lazy("%(name)s declares a pique."),
    "pass-pique": gettext_lazy("%(name)s passes the pique."),
    "call ruff": gettext_lazy("%(name)s speaks for the ruff."),
    "call point": gettext_lazy("%(name)s speaks for the point."),
    "call sequences": gettext_lazy("%(name)s speaks for sequences."),
    "call sets": gettext_lazy("%(name)s speaks for sets."),
    "proof ruff": gettext_lazy("%(name)s asks to see the ruff."),
    "proof point": gettext_lazy("%(name)s asks to see the point."),
    "proof sequences": gettext_lazy("%(name)s asks to see the sequence."),
    "proof sets": gettext_lazy("%(name)s asks to see the set."),
    "turn-up": gettext_lazy("%(name)s turns up the cards left over."),
}


def describe_step(step: Step, angle: Angle, names: labels.Names, actor: str, *, ahead: bool = False) -> str:
    """Describe an event. One that is `ahead` of where the viewer has stepped gives away nothing of the play."""
    event = step.recorded.event
    told = None if ahead else _describe_play(step, angle, names)
    plain = str(_PLAIN.get(type(event), event.type)) % {"actor": actor}
    return told or _describe_table(step, names, actor) or plain


def _describe_play(step: Step, angle: Angle, names: labels.Names) -> str | None:
    match step.recorded.event:
        case e.Moved(seat, _number, move):
            return _describe_move(move, step.before.cards, names[seat], sees_hand(angle, seat))
        case e.CardsCut(cards):
            cut = ", ".join(
                f"{name} {labels.sign_card(card)}" for name, card in zip(names, cards, strict=True)
            )
            return _("The cut: %(cards)s.") % {"cards": cut}
        case e.CardsDealt() if (dealer := step.after.cards.dealer) is not None:
            return _("%(name)s deals.") % {"name": names[dealer]}
        case e.GameClosed(outcome):
            return labels.describe_outcome(outcome, names)
    return None


def _describe_table(step: Step, names: labels.Names, actor: str) -> str | None:
    who = {"actor": actor}
    match step.recorded.event:
        case e.SeatReady() if step.after.setup.board_set:
            return _("%(actor)s sits down.") % who
        case e.SeatReady(filled_in=True):
            return _("%(actor)s sits down, and the server fills in the randomness.") % who
        case e.SeatReady():
            return _("%(actor)s sits down, adding randomness to the shuffle.") % who
        case e.LeftTable(seat):
            return _("%(name)s sat down earlier, and is called back.") % {"name": names[seat]}
        case e.DowntimeCredited(ms):
            return _("The site was down for %(time)s, which is given back.") % {"time": labels.show_clock(ms)}
        case e.TimeRanOut(seat):
            return _("%(name)s runs out of time.") % {"name": names[seat]}
        case e.GameDated(played_at) if step.before.played_at:
            day = date_format(timezone.localdate(played_at), "LONG_DATE_FORMAT")
            return _("%(actor)s changes the date to %(day)s.") % (who | {"day": day})
        case e.ResultEntered(totals):
            return _("%(actor)s enters the result: %(totals)s.") % (who | _report(totals, names))
        case e.Ruled(decision):
            return _("%(actor)s rules: %(ruling)s") % (who | {"ruling": describe_decision(decision, names)})
        case e.ResultReported(_seat, totals):
            return _("%(actor)s reports: %(totals)s.") % (who | _report(totals, names))
        case e.ResultConfirmed(_seat, totals):
            return _("%(actor)s confirms: %(totals)s.") % (who | _report(totals, names))
        case e.DealNoted(_seat, deal, None):
            return _("%(actor)s strikes out deal %(deal)s.") % {**who, "deal": deal}
        case e.DealNoted(_seat, deal, (first, second)):
            known = {**who, "deal": deal, "totals": labels.describe_totals((first, second), names)}
            return _("%(actor)s writes down deal %(deal)s: %(totals)s.") % known
    return None


def _report(totals: tuple[int, int], names: labels.Names) -> dict[str, str]:
    return {"totals": labels.describe_report(totals, names)}


def _describe_move(move: Move, before: engine.State, name: str, sees_cards: bool) -> str:
    rules, deal, count = before.rules, before.deal, len(move.cards)
    known = {"name": name, "cards": labels.sign_cards(engine.sort_cards(move.cards)), "count": count}
    if move.card:
        sentence = _("%(name)s plays %(card)s.") if deal and deal.lead else _("%(name)s leads %(card)s.")
        return sentence % {"name": name, "card": labels.sign_card(move.card)}
    if move.kind == "exchange":
        if sees_cards and count:
            return _("%(name)s discards %(cards)s.") % known
        text = ngettext("%(name)s exchanges %(count)s card.", "%(name)s exchanges %(count)s cards.", count)
        return text % known
    part = move.part
    if move.kind == "call" and deal:
        part = cast(engine.Part, deal.phase)
        if sees_cards and count:
            known["held"] = labels.say_hand(rules, move.cards, [part])
            return _("%(name)s calls: %(held)s (%(cards)s).") % known
    key = f"{move.kind} {find_part_key(rules, part)}" if part else move.kind
    return str(_MOVES[key]) % {"name": name, "blank": labels.name_term(rules, "blank")}


def describe_choices(legal: engine.Legal, rules: engine.Rules) -> list[str]:
    """List what the rules allowed the player on turn."""
    choices = []
    if legal.exchange:
        limits = {"least": legal.exchange.least, "most": legal.exchange.most}
        choices.append(_("exchange from %(least)s to %(most)s cards") % limits)
    if legal.blank:
        choices.append(_("declare: %(blank)s") % {"blank": labels.name_term(rules, "blank")})
    if legal.call:
        choices.append(
            _("call all, part or none of %(cards)s") % {"cards": labels.sign_cards(legal.full_call) or "–"}
        )
    if legal.play:
        choices.append(_("play %(cards)s") % {"cards": labels.sign_cards(legal.play)})
    if legal.pique:
        choices.append(_("declare or pass the pique"))
    if legal.proofs:
        choices.append(_("ask to see a call"))
    if legal.turn_up_stock:
        choices.append(_("turn up the cards left over"))
    return choices
