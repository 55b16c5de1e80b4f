"""The game in words, translated. Pages, mail and commands all say things through these."""

from .calls import say_answer, say_call, say_hand, say_holdings
from .cards import name_card, name_cards, sign_card, sign_cards, sign_rank
from .computers import describe_computer, name_computer
from .outcomes import (
    describe_match,
    describe_outcome,
    describe_report,
    describe_result,
    describe_totals,
    describe_value,
    show_totals,
)
from .records import describe_fault, explain_fault
from .scores import explain_bonus, explain_score, label_score
from .terms import (
    describe_clock,
    describe_house,
    describe_rule_set,
    describe_terms,
    name_house_value,
    name_rule_set,
    show_clock,
)
from .vocabulary import Names, name_role, name_term

__all__ = [
    "Names",
    "describe_clock",
    "describe_computer",
    "describe_fault",
    "describe_house",
    "describe_match",
    "describe_outcome",
    "describe_report",
    "describe_result",
    "describe_rule_set",
    "describe_terms",
    "describe_totals",
    "describe_value",
    "explain_bonus",
    "explain_fault",
    "explain_score",
    "label_score",
    "name_card",
    "name_cards",
    "name_computer",
    "name_house_value",
    "name_role",
    "name_rule_set",
    "name_term",
    "say_answer",
    "say_call",
    "say_hand",
    "say_holdings",
    "show_clock",
    "show_totals",
    "sign_card",
    "sign_cards",
    "sign_rank",
]
