"""All that follows from a write to a game, and from an interruption of the server's clock.

Projections and subscribers run inside the write's transaction, in this order. Two higher apps add a subscriber
each, in `games/coaching/stream.py` and `tournaments/stream.py`.
"""

from accounts.ratings.services import rebuild_ratings
from piquet_site.core import interruptions, live

from .domain.audit import audit
from .domain.play import GAME
from .domain.state import GameState
from .eventlog import maintenance, store
from .eventlog.projections import Projection
from .eventlog.streams import Change
from .models import Dispute, Game, Tally
from .notices.bell import list_bell_topics
from .notices.disputes import tell_of_disputes
from .notices.results import ask_to_confirm, send_receipt, tell_of_new_date
from .notices.turns import call_to_table, tell_of_start, tell_of_turn
from .projections import dispute_rows, game_rows, tally_rows
from .services.ratings import request_rating_update
from .services.review import review_after_ruling
from .tasks import bring_reviews_forward, correct_clocks, wake_computer


def _list_player_topics(change: Change[GameState]) -> list[str]:
    return [live.player_topic(player_id) for player_id in change.after.setup.players] + list_bell_topics(
        change
    )


def register() -> None:
    store.register(
        GAME,
        projections=[
            Projection(Game, "id", game_rows),
            Projection(Dispute, "game_id", dispute_rows),
            Projection(Tally, "game_id", tally_rows),
        ],
        subscribers=[
            tell_of_disputes,
            ask_to_confirm,
            tell_of_new_date,
            wake_computer,
            review_after_ruling,
            send_receipt,
            request_rating_update,
            call_to_table,
            tell_of_start,
            tell_of_turn,
        ],
        topics=_list_player_topics,
        audit=audit,
    )
    # Ratings span many games, so `rebuild` makes them after all the streams.
    maintenance.derived.append(rebuild_ratings)
    interruptions.on_interruption(correct_clocks)
    interruptions.on_clock_set_back(bring_reviews_forward)
