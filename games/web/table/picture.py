"""A view of a game, laid out as a table. It knows nothing but the view, so it can show nothing hidden."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games import labels
from games.engine import SEATS, CallView, Card, Cards, DealSummary, Rules, Seat, View
from games.presenters.sheet import DealSheet, write_sheet

from .board import Board, peg_board

#: A phone shows a hand in two rows. A card never changes row, and the colours alternate.
_ROWS = ("SH", "CD")


@dataclass(frozen=True)
class Side:
    """One player's side of the table. `rows` is None where the hand is face down."""

    name: str
    role: str
    total: int
    has_points_hidden: bool
    on_turn: bool
    tricks: int | None
    exchanged: int | None
    rows: list[Cards] | None
    backs: range
    #: Cards just drawn, until play begins.
    fresh: Cards


@dataclass(frozen=True)
class Remark:
    name: str
    is_near: bool
    text: str
    points: int
    proof: Cards


@dataclass(frozen=True)
class Played:
    card: Card
    is_near: bool
    won: bool = False


@dataclass(frozen=True)
class ShownTrick:
    caption: str
    cards: list[Played]


@dataclass(frozen=True)
class Feat:
    """A blank, pique, repique or capet."""

    title: str
    name: str
    points: int


@dataclass(frozen=True)
class Pile:
    label: str
    cards: Sequence[Card | None]


@dataclass(frozen=True)
class Recap:
    """The deal just finished."""

    sheet: DealSheet
    last_trick: ShownTrick | None
    feats: list[Feat]


@dataclass(frozen=True)
class Picture:
    near: Side
    far: Side
    heading: str
    board: Board
    recap: Recap | None
    #: While the players exchange: the cut, and the stock.
    cut: str
    stock: Pile | None
    calls: list[list[Remark]]
    #: The trick in the middle stays there until the next lead, and then moves aside.
    trick: ShownTrick | None
    last_trick: ShownTrick | None
    feats: list[Feat]
    #: Hands shown as blanks, and the cards that the viewer may look back at.
    shown: list[Pile]
    piles: list[Pile]


def picture_context(view: View, players: Sequence[object], *, near: Seat | None = None) -> dict[str, Any]:
    """The context for `games/table/picture.html` and `sheet.html`; a page with them includes `styles.html`.

    `players` are players or names, by seat. The viewer's own seat is at the bottom, unless `near` names one.
    """
    names = (str(players[0]), str(players[1]))
    sheet = write_sheet(view, names)
    painter = _Painter(view, view.rules, names, (view.seat or 0) if near is None else near)
    return {"picture": painter.paint(sheet.deals), "sheet": sheet}


def _arrange(cards: Cards) -> list[Cards]:
    return [tuple(card for suit in row for card in cards if card[1] == suit) for row in _ROWS]


def _describe_cut(view: View, names: labels.Names) -> str:
    if not view.cuts or view.dealer is None:
        return ""
    cut, dealer = view.cuts[-1], view.dealer
    return _("%(name)s cut %(low)s against %(high)s, and deals.") % {
        "name": names[dealer],
        "low": labels.sign_card(cut[dealer]),
        "high": labels.sign_card(cut[1 - dealer]),
    }


@dataclass(frozen=True)
class _Painter:
    view: View
    rules: Rules
    names: labels.Names
    near: Seat

    def paint(self, sheets: list[DealSheet]) -> Picture:
        view, deal = self.view, self.view.deal
        recap = self._recap(sheets)
        last = self._last_trick(deal) if deal else None
        exchanging = view.phase == "exchange"
        return Picture(
            near=self._side(self.near),
            far=self._side(1 - self.near),
            heading=self._heading(),
            board=peg_board(view, self.near),
            recap=recap,
            cut=_describe_cut(view, self.names) if exchanging else "",
            stock=self._stock() if exchanging and not recap else None,
            calls=[self._converse(deal, call) for call in deal.calls] if deal else [],
            trick=self._open_trick() or last,
            last_trick=last if view.lead else None,
            feats=self._feats(deal) if deal else [],
            shown=self._shown() if deal and len(deal.tricks) < 2 else [],
            piles=self._piles(),
        )

    def _heading(self) -> str:
        view = self.view
        numbers = {"number": view.deal_number, "last": view.last_deal, "target": view.target}
        if view.time_called:
            return _("Time is called: deal %(number)s is the last") % numbers
        if view.target:
            return _("Deal %(number)s · first to %(target)s") % numbers
        return _("Deal %(number)s of %(last)s") % numbers

    def _side(self, seat: Seat) -> Side:
        view, player = self.view, self.view.players[seat]
        in_play = bool(view.deal and (view.deal.tricks or view.lead))
        return Side(
            name=self.names[seat],
            role="" if view.deal is None else labels.name_role(elder=seat == view.elder),
            total=view.totals[seat],
            has_points_hidden=view.points_hidden and seat == view.dealer,
            on_turn=view.turn == seat,
            tricks=view.deal.tricks_won[seat] if view.deal and in_play else None,
            exchanged=player.discard_count,
            rows=None if player.hand is None else _arrange(player.hand),
            backs=range(player.hand_count),
            fresh=() if in_play else player.drawn or (),
        )

    def _recap(self, sheets: list[DealSheet]) -> Recap | None:
        """It stays up until the viewer has exchanged in the next deal."""
        view = self.view
        if not view.earlier or view.phase not in ("cut", "deal", "exchange"):
            return None
        if view.seat is not None and view.players[view.seat].discard_count is not None:
            return None
        deal = view.earlier[-1]
        return Recap(sheets[len(view.earlier) - 1], self._last_trick(deal), self._feats(deal))

    def _converse(self, deal: DealSummary, call: CallView) -> list[Remark]:
        spoken = {1 - deal.dealer: labels.say_call, deal.dealer: labels.say_answer}
        remarks = []
        for seat, say in spoken.items():
            points = deal.count_column(call.part)[seat]
            proof = best.cards if (best := call.best[seat]) and call.proved[seat] else ()
            if text := say(self.rules, call):
                remarks.append(Remark(self.names[seat], seat == self.near, text, points, proof))
        return remarks

    def _open_trick(self) -> ShownTrick | None:
        lead, leader = self.view.lead, self.view.leader
        if lead is None or leader is None:
            return None
        return ShownTrick(
            _("%(name)s led") % {"name": self.names[leader]}, [Played(lead, leader == self.near)]
        )

    def _last_trick(self, deal: DealSummary) -> ShownTrick | None:
        if not deal.tricks:
            return None
        trick = deal.tricks[-1]
        caption = _("%(name)s won trick %(number)s") % {
            "name": self.names[trick.winner],
            "number": len(deal.tricks),
        }
        cards = ((trick.leader, trick.lead), (1 - trick.leader, trick.reply))
        return ShownTrick(
            caption, [Played(card, seat == self.near, seat == trick.winner) for seat, card in cards]
        )

    def _feats(self, deal: DealSummary) -> list[Feat]:
        return [
            Feat(labels.label_score(self.rules, score), self.names[score.seat], score.points)
            for score in deal.scores
            if score.reason in ("blank", "pique", "repique", "capet")
        ]

    def _stock(self) -> Pile:
        left = self.view.stock_left
        label = ngettext("%(stock)s: %(count)s card left", "%(stock)s: %(count)s cards left", left)
        cards = [place.card for place in self.view.stock if place.drawn_by is None]
        return Pile(label % {"stock": labels.name_term(self.rules, "stock"), "count": left}, cards)

    def _shown(self) -> list[Pile]:
        view = self.view
        piles = [
            Pile(self._label_blank(seat), player.dealt or ())
            for seat, player in enumerate(view.players)
            if player.declared_blank
        ]
        return [*piles, self._stock()] if view.stock_turned_up else piles

    def _label_blank(self, seat: Seat) -> str:
        count = self.view.players[seat].blank_count
        known = {"name": self.names[seat], "blank": labels.name_term(self.rules, "blank"), "count": count}
        if count and self.view.players[seat].discard_count is None:
            return _("%(blank)s declared by %(name)s, who will discard %(count)s") % known
        return _("%(blank)s declared by %(name)s") % known

    def _piles(self) -> list[Pile]:
        view, piles = self.view, []
        for seat in SEATS:
            player, name = view.players[seat], {"name": self.names[seat]}
            if player.declared_blank and player.dealt:
                piles.append(Pile(_("Dealt to %(name)s") % name, player.dealt))
            if player.discards:
                piles.append(Pile(_("Discarded by %(name)s") % name, player.discards))
        if any((stock := self._stock()).cards):
            piles.append(stock)
        return piles
