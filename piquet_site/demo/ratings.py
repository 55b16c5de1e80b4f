"""Half a year of Monday evenings on paper, so that the sample club has ratings with a history."""

import random
from datetime import timedelta

from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.ratings.services import update_ratings
from games.domain.terms import Terms
from games.services import contexts
from games.services.creation import NewGame, create_games
from games.services.play import enter_result

from .cast import SECOND_RULES, USUAL_RULES, Cast

_WEEKS = 26


def populate(cast: Cast) -> None:
    rng = random.Random("ratings")
    players = [cast.player.player, cast.organiser.player, *cast.members]
    # In points a game.
    skill = {player: rng.gauss(0, 25) for player in players}
    today = timezone.now().replace(hour=19, minute=30, second=0, microsecond=0)
    monday = today - timedelta(days=today.weekday() or 7)
    games = []
    for week in reversed(range(_WEEKS)):
        terms = Terms(SECOND_RULES if week % 5 == 4 else USUAL_RULES)
        present = rng.sample(players, 10)
        for pair in zip(present[::2], present[1::2], strict=True):
            totals = _totals(rng, bool(terms.rules.target), skill[pair[0]] - skill[pair[1]])
            played_at = monday - timedelta(weeks=week)
            games.append(
                NewGame(
                    pair, terms, contexts.CASUAL, rated=True, paper=True, totals=totals, played_at=played_at
                )
            )
    create_games(games, actor=cast.organiser.player_id)

    slip = next(game for game in reversed(games) if cast.player.player in game.players)
    first, second = slip.totals or (0, 0)
    enter_result(
        slip.id, (second, first), actor=cast.organiser.player_id, reason=_("The scores were swapped.")
    )
    update_ratings()


def _totals(rng: random.Random, has_target: bool, edge: float) -> tuple[int, int]:
    margin = round(rng.gauss(edge, 60)) or 1
    high = rng.randint(100, 112) if has_target else rng.randint(150, 220)
    low = max(high - abs(margin), rng.randint(0, 30))
    low = min(low, 99) if has_target else low
    return (high, low) if margin > 0 else (low, high)
