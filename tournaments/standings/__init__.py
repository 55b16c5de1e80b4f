"""Tables from results. Players are opaque ids.

`rank_players` takes a Swiss or round robin's results (`Played`, `Forfeit`, `Pending`, `Unpaired`) and
gives ranked `Row`s. Points are integers in hundredths; tie-breaks are Fractions, as they are shown.
Every number carries its terms. `rank_season` ranks a series of club nights.
"""

from .across_groups import rank_across_groups
from .cards import Outcome, RoundResult
from .results import Forfeit, Pending, Played, Result, Scheme, SitOut, Unpaired
from .season import Night, SeasonMethod, SeasonRow, rank_season
from .table import Row, rank_players
from .tie_breaks import FROM_SCORES, Term, TieBreak, list_tie_breaks

__all__ = [
    "FROM_SCORES",
    "Forfeit",
    "Night",
    "Outcome",
    "Pending",
    "Played",
    "Result",
    "RoundResult",
    "Row",
    "Scheme",
    "SeasonMethod",
    "SeasonRow",
    "SitOut",
    "Term",
    "TieBreak",
    "Unpaired",
    "list_tie_breaks",
    "rank_across_groups",
    "rank_players",
    "rank_season",
]
