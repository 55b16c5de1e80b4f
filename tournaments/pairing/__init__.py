"""Who plays whom. Players are opaque ids, and the same input always gives the same answer.

- Swiss: `pair_swiss` makes one round; `find_faults` judges a round made or changed by hand.
- Round robin: `schedule_round_robin` makes every round at once.
- Groups: `fill_groups` deals the field, and `seed_from_groups` seeds the bracket that follows.
- With no rounds: `pair_queue` pairs whoever is free.
- Knockouts: `build_knockout` or `build_double_knockout` lays out the slots, and `resolve_bracket` says
  who stands in them. `order_pairs` then chooses who deals first.
"""

from .bracket_state import BracketState, Decision, SlotState, Status, resolve_bracket
from .brackets import (
    Label,
    Seed,
    Slot,
    SlotKind,
    build_double_knockout,
    build_knockout,
    count_knockout_rounds,
)
from .groups import Groups, fill_groups, seed_from_groups
from .queue import Waiter, pair_queue
from .round_robin import count_all_play_all, schedule_round_robin
from .rounds import Fault, FaultKind, Pair, Pairing, find_faults, order_pairs
from .swiss import pair_swiss

__all__ = [
    "BracketState",
    "Decision",
    "Fault",
    "FaultKind",
    "Groups",
    "Label",
    "Pair",
    "Pairing",
    "Seed",
    "Slot",
    "SlotKind",
    "SlotState",
    "Status",
    "Waiter",
    "build_double_knockout",
    "build_knockout",
    "count_all_play_all",
    "count_knockout_rounds",
    "fill_groups",
    "find_faults",
    "order_pairs",
    "pair_queue",
    "pair_swiss",
    "resolve_bracket",
    "schedule_round_robin",
    "seed_from_groups",
]
