"""The rules of Piquet: immutable state, with no clock, no randomness and no Django."""

from games.rulesets import Rules

from .actions import (
    PARTS,
    Action,
    Adjust,
    AskProof,
    Call,
    CallTime,
    Cut,
    Deal,
    DeclareBlank,
    DeclarePique,
    Exchange,
    Move,
    Part,
    PassPique,
    Play,
    TurnUpStock,
    VoidDeal,
)
from .cards import HAND_SIZE, RANKS, SEATS, SUITS, Card, Cards, Seat, sort_cards, split_pack, stack_pack
from .choices import Legal, Limits, forced_move, legal
from .ending import find_awarded_result, find_result
from .errors import IllegalMove, PiquetError, RulesError
from .game import apply, needs, new_game, turn
from .holdings import Holding
from .rules import HOUSE_RULES, RULE_SETS, RULES_VERSION, HouseRule, make_rules
from .scores import COLUMNS, Bonus, Column, Outcome, Reason, Score
from .state import Phase, Result, State, Trick
from .view_types import Answer, CallView, DealSummary, HouseValue, PlayerView, StockCard, View
from .views import referee_view, view

__all__ = [
    "COLUMNS",
    "HAND_SIZE",
    "HOUSE_RULES",
    "PARTS",
    "RANKS",
    "RULES_VERSION",
    "RULE_SETS",
    "SEATS",
    "SUITS",
    "Action",
    "Adjust",
    "Answer",
    "AskProof",
    "Bonus",
    "Call",
    "CallTime",
    "CallView",
    "Card",
    "Cards",
    "Column",
    "Cut",
    "Deal",
    "DealSummary",
    "DeclareBlank",
    "DeclarePique",
    "Exchange",
    "Holding",
    "HouseRule",
    "HouseValue",
    "IllegalMove",
    "Legal",
    "Limits",
    "Move",
    "Outcome",
    "Part",
    "PassPique",
    "Phase",
    "PiquetError",
    "Play",
    "PlayerView",
    "Reason",
    "Result",
    "Rules",
    "RulesError",
    "Score",
    "Seat",
    "State",
    "StockCard",
    "Trick",
    "TurnUpStock",
    "View",
    "VoidDeal",
    "apply",
    "find_awarded_result",
    "find_result",
    "forced_move",
    "legal",
    "make_rules",
    "needs",
    "new_game",
    "referee_view",
    "sort_cards",
    "split_pack",
    "stack_pack",
    "turn",
    "view",
]
