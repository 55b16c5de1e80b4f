"""What has happened at the table, in sentences for a screen reader."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from games import labels
from games.engine import Card, DealSummary, Rules, Seat, View
from games.labels.memory import remembered


def tell_story(view: View, names: labels.Names) -> list[tuple[int, str]]:
    """The sentences of this deal and the last, each with its deal's number. The page speaks those that are new."""
    story = []
    for deal in view.deals[-2:]:
        on_table = deal is view.deal
        lines = [
            _("Deal %(number)s. %(name)s is elder.") % {"number": deal.number, "name": names[1 - deal.dealer]}
        ]
        if on_table:
            lines += _tell_exchange(view, names)
        lines += _recall_deal(view.rules, deal, names)
        if not on_table:
            lines.append(_("The deal is over.") + f" {labels.describe_totals(deal.points, names)}.")
        elif view.lead and view.leader is not None:
            lines.append(_tell_lead(names, view.leader, view.lead))
        story += [(deal.number, line) for line in lines]
    return story


def _tell_exchange(view: View, names: labels.Names) -> Iterator[str]:
    for name, player in zip(names, view.players, strict=True):
        if player.declared_blank:
            yield f"{name}: {labels.name_term(view.rules, 'blank')}."
        if player.drawn:
            yield _("You drew %(cards)s.") % {"cards": labels.name_cards(player.drawn)}
        elif player.discard_count is not None:
            yield _("%(name)s drew %(count)s.") % {"name": name, "count": player.discard_count}


@remembered
def _recall_deal(rules: Rules, deal: DealSummary, names: labels.Names) -> tuple[str, ...]:
    return tuple(_tell_deal(rules, deal, names))


def _tell_deal(rules: Rules, deal: DealSummary, names: labels.Names) -> Iterator[str]:
    for call in deal.calls:
        yield f"{names[1 - deal.dealer]}: {labels.say_call(rules, call)}"
        if answer := labels.say_answer(rules, call):
            yield f"{labels.name_term(rules, call.part)}, {names[deal.dealer]}: {answer}"
        for name, best, proved in zip(names, call.best, call.proved, strict=True):
            if best and proved:
                yield _("%(name)s shows %(cards)s.") % {"name": name, "cards": labels.name_cards(best.cards)}
    for trick in deal.tricks:
        yield _tell_lead(names, trick.leader, trick.lead)
        yield _("%(name)s played the %(card)s. %(winner)s won the trick.") % {
            "name": names[1 - trick.leader],
            "card": labels.name_card(trick.reply),
            "winner": names[trick.winner],
        }
    for score in deal.scores:
        if score.column != "tricks":
            known = {
                "label": labels.label_score(rules, score),
                "name": names[score.seat],
                "points": score.points,
            }
            yield _("%(label)s: %(name)s scores %(points)s.") % known


def _tell_lead(names: labels.Names, seat: Seat, card: Card) -> str:
    return _("%(name)s led the %(card)s.") % {"name": names[seat], "card": labels.name_card(card)}
