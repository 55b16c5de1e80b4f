"""Playing one deal of a record through the engine."""

from collections import deque

from games import engine
from games.engine import Action, Card, IllegalMove, Move, State
from games.engine.game import name_dealer, start_at_ruffs
from games.engine.state import DealState
from piquet_site.core.translatable import gettext_noop

from .errors import RecordError, locate
from .record import BLANK_KEYS, EXCHANGE_KEYS, PILE_KEYS, ROLES, DealRecord, Ruling


def apply_line(state: State, action: Action, line: int) -> State:
    try:
        return engine.apply(state, action)
    except IllegalMove as error:
        raise locate(error, line) from None


def start_deal(state: State, deal: DealRecord) -> State:
    """Seat the dealer and deal the record's cards."""
    if state.dealer is None:
        if deal.dealer is None:
            raise _missing(
                deal.line, gettext_noop("Every deal is cut for, so this one needs a “Dealer:” line.")
            )
        state = name_dealer(state, deal.dealer)
    elif deal.dealer not in (None, state.dealer):
        raise RecordError(
            deal.lines["dealer"], "dealer-out-of-turn", gettext_noop("It is the other player's turn to deal.")
        )
    if any(role not in deal.cards for role in ROLES):
        raise _missing(deal.line, gettext_noop("A deal needs both an “Elder:” and a “Younger:” line."))
    elder, younger = (deal.cards[role].cards for role in ROLES)
    if "stock" in deal.cards:
        return engine.apply(state, engine.Deal(engine.stack_pack(elder, younger, deal.cards["stock"].cards)))
    if lines := [deal.lines[key] for key in (*deal.blanks, *EXCHANGE_KEYS) if key in deal.lines]:
        raise _missing(min(lines), gettext_noop("An exchange or a blank needs a “Stock:” line."))
    return start_at_ruffs(state, elder, younger)


class Replay:
    """Feeds a deal's lines to the engine in the order in which it asks for them."""

    def __init__(self, state: State, deal: DealRecord, names: tuple[str, str]) -> None:
        self.state = start_deal(state, deal)
        self._deal = deal
        self._names = names
        self._blanks = dict(deal.blanks)
        self._chosen = {key: cards for key, cards in deal.cards.items() if key not in PILE_KEYS}
        self._plays = deque((trick.line, card) for trick in deal.tricks for card in trick.cards)
        self._unused_rulings: list[int] = []

    def run(self) -> list[int]:
        """Play as far as the record or the game goes, and return the lines left over at the game's end."""
        timed = [ruling for ruling in self._deal.rulings if ruling.after is not None]
        waiting = deque(sorted(timed, key=lambda ruling: ruling.after or 0))
        moves = 0
        while True:
            while waiting and waiting[0].after == moves:
                self._rule(waiting.popleft())
            if engine.turn(self.state) is None or self.state.deal is None:
                break
            step = self._find_move(self.state.deal)
            if step is None:
                break
            self._move(*step)
            moves += 1

        left = [
            *(self._deal.lines[key] for key in (*self._blanks, *self._chosen)),
            *(line for line, _ in self._plays),
        ]
        if self.state.result is None:
            self._refuse_leftovers(left, waiting, moves)
        for ruling in (*waiting, *(ruling for ruling in self._deal.rulings if ruling.after is None)):
            self._rule(ruling)
        return left + self._unused_rulings

    def _find_move(self, table: DealState) -> tuple[int, Move] | None:
        deal, seat = self._deal, table.turn
        younger = seat == table.dealer
        if table.phase == "tricks":
            if not self._plays:
                return None
            line, card = self._plays.popleft()
            return line, engine.Play(seat, card)
        if table.phase == "pique":
            if deal.pique == "undecided":
                return None
            choice = engine.DeclarePique if deal.pique == "declared" else engine.PassPique
            return deal.line, choice(seat)
        if table.phase == "exchange":
            if (key := BLANK_KEYS[younger]) in self._blanks:
                return deal.lines[key], engine.DeclareBlank(seat, self._blanks.pop(key))
            discards = self._chosen.pop(EXCHANGE_KEYS[younger], None)
            return discards and (discards.line, engine.Exchange(seat, discards.cards))
        key = f"{ROLES[younger]} {table.phase}"
        if key == deal.stop_before:
            return None
        line, cards = self._chosen.pop(key, (deal.line, table.hands[seat]))
        return line, engine.Call(seat, cards)

    def _move(self, line: int, move: Move) -> None:
        try:
            self.state = engine.apply(self.state, move)
        except IllegalMove as error:
            if error.rule == "card-not-held":
                raise self._not_held(line, move, str(error.params["card"])) from None
            raise locate(error, line) from None

    def _not_held(self, line: int, move: Move, card: Card) -> RecordError:
        if isinstance(move, engine.Play) and self.state.deal and self.state.deal.lead is None:
            template = gettext_noop("It is for %(name)s to lead, who does not hold %(card)s.")
        else:
            template = gettext_noop("%(name)s does not hold %(card)s.")
        return RecordError(line, "card-not-held", template, name=self._names[move.seat], card=card)

    def _rule(self, ruling: Ruling) -> None:
        if self.state.result and isinstance(ruling.action, engine.CallTime):
            self._unused_rulings.append(ruling.line)
        else:
            self.state = apply_line(self.state, ruling.action, ruling.line)

    def _refuse_leftovers(self, left: list[int], waiting: deque[Ruling], moves: int) -> None:
        table = self.state.deal
        if left and table and table.phase == "exchange":
            key = EXCHANGE_KEYS[table.turn == table.dealer].capitalize()
            raise _missing(
                min(left), gettext_noop("This cannot be played without an “%(key)s:” line."), key=key
            )
        if left:
            raise RecordError(min(left), "after-stop", gettext_noop("The deal has stopped before this line."))
        if waiting:
            raise RecordError(
                waiting[0].line,
                "no-such-move",
                gettext_noop("The deal ends at move %(moves)s, before this ruling."),
                moves=moves,
            )


def _missing(line: int, template: str, **params: str) -> RecordError:
    return RecordError(line, "missing-line", template, **params)
