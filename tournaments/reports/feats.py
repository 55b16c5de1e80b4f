"""Who scored piques, repiques and capets. Only a game played online has its deals in the log."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping

from accounts.models import Player
from games.domain.state import GameState
from games.projections import FEATS


def count_feats(games: Iterable[GameState], players: Mapping[str, Player]) -> list[tuple[Player, list[int]]]:
    """Give each scorer their counts, in the order of `FEATS`. The most come first."""
    counts: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for game in games:
        if game.outcome and game.outcome.has_score:
            for deal in (*game.cards.earlier, *filter(None, [game.cards.deal])):
                for score in deal.scores:
                    if score.reason in FEATS:
                        counts[players[game.setup.players[score.seat]].main_id][score.reason] += 1
    rows = [(players[player], [own[feat] for feat in FEATS]) for player, own in counts.items()]
    return sorted(rows, key=lambda row: (-sum(row[1]), row[0].name_key))
