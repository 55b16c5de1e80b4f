"""Solve the tricks of a deal exactly, in points, with all cards known.

Both players make the deal's margin as large as they can, and play it out even past a game's target.
"""

from .position import Position, make_position, position_of
from .search import Solver

__all__ = ["Position", "Solver", "make_position", "position_of"]
