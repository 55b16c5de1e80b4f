"""Parts 2 to 4: ruffs, sequences and sets, and their proof."""

from games.rulesets import Rules
from piquet_site.core.translatable import gettext_noop

from .actions import PARTS, AskProof, Call, Part
from .cards import Cards, Seat, count_pips
from .checks import require_held, require_phase
from .errors import IllegalMove
from .holdings import NOTHING, Holding, find_holdings, measure, value_holdings
from .scores import Reason, Score
from .scoring import award
from .state import Contest, DealState, Phase, State

_NEXT: dict[Part, Phase] = {"ruff": "sequences", "sequences": "sets", "sets": "tricks"}
_RUFF_REASONS: dict[str, Reason] = {"hand": "ruff-hand", "suit": "ruff-suit", "cards": "ruff-cards"}


def open_calls(state: State, deal: DealState) -> DealState:
    """Start the calls. Without sinking they need no decision, so they are settled at once."""
    deal = deal._replace(phase="ruff", turn=deal.elder)
    if not state.rules.sinking:
        while deal.phase in PARTS:
            deal = _hear(state, deal, deal.hands[deal.turn])
    return deal


def call(state: State, deal: DealState, move: Call) -> DealState:
    require_phase(deal, *PARTS)
    return _hear(state, deal, require_held(deal.hands[move.seat], move.cards))


def find_best(deal: DealState, contest: Contest, seat: Seat) -> Holding:
    holdings = contest.elder if seat == deal.elder else contest.younger
    return holdings[0] if holdings else NOTHING


def is_provable(rules: Rules, contest: Contest, seat: Seat) -> bool:
    """Whether the seat's holding is one that the opponent has a right to see."""
    tied = contest.winner is None and bool(contest.younger)
    return contest.winner == seat or (tied and rules.sinking)


def list_proofs(rules: Rules, deal: DealState, seat: Seat) -> tuple[Part, ...]:
    """The parts of which the seat on turn may ask for proof."""
    if rules.sinking and not deal.elder_has_led:
        return ()
    return tuple(
        contest.part
        for contest in deal.contests
        if is_provable(rules, contest, 1 - seat) and (1 - seat, contest.part) not in deal.proofs
    )


def ask_proof(state: State, deal: DealState, move: AskProof) -> DealState:
    if move.part in list_proofs(state.rules, deal, move.seat):
        return deal._replace(proofs=(*deal.proofs, (1 - move.seat, move.part)))
    if state.rules.sinking and not deal.elder_has_led:
        raise IllegalMove("proof-too-early", gettext_noop("Proof can be asked for only once elder has led."))
    raise IllegalMove(
        "nothing-to-prove", gettext_noop("The opponent has nothing in that part that is still to be shown.")
    )


def _hear(state: State, deal: DealState, cards: Cards) -> DealState:
    """Take the call of the seat on turn; younger's settles the part."""
    rules = state.rules
    if deal.turn == deal.elder:
        part = PARTS[len(deal.contests)]
        contest = Contest(part, find_holdings(rules, part, cards))
        return deal._replace(contests=(*deal.contests, contest), turn=deal.dealer)

    part, elder, _, _ = deal.contests[-1]
    younger = find_holdings(rules, part, cards)
    elder_best, younger_best = (measure(rules, held[0]) if held else (0, 0) for held in (elder, younger))
    winner = None if elder_best == younger_best else deal.elder if elder_best > younger_best else deal.dealer
    contests = (*deal.contests[:-1], Contest(part, elder, younger, winner))
    deal = deal._replace(contests=contests, phase=_NEXT[part], turn=deal.elder)
    if winner is None:
        return deal

    holdings, hand = elder if winner == deal.elder else younger, deal.hands[winner]
    reason = _RUFF_REASONS[rules.ruff] if part == "ruff" else part
    points = value_holdings(rules, part, holdings, hand)
    count = count_pips(hand) if reason == "ruff-hand" else None
    return award(state, deal, Score(winner, part, points, reason, count, None, holdings))
