"""A whole tournament of computer players, run by the same services and tasks as any other."""

import random
import time
from collections.abc import Iterator
from typing import Any

from django.conf import settings
from django.utils import timezone

from accounts.models import Player
from accounts.players.services import computer_players, players_by_id
from games.domain.terms import Terms
from games.eventlog import store
from games.models import StoredEvent
from piquet_site.core.errors import Refusal
from piquet_site.core.transactions import writing
from tournaments.domain.duplicate import as_duplicate
from tournaments.domain.evolve import TOURNAMENT
from tournaments.domain.plan import Plan
from tournaments.domain.standings import find_standings
from tournaments.domain.state import TournamentState
from tournaments.formats import FORMATS

from . import entries, results
from .organising import create_tournament

_POLL_SECONDS = 0.1
_STALLED_SECONDS = 120


def set_up(
    players: int, *, rounds: int | None, format: str, rules: str, seed: int, paper: bool, duplicate: bool
) -> TournamentState:
    """Make the tournament and fill it, which starts it."""
    if not settings.PIQUET_DEMO and Player.objects.filter(bot="").exists():
        raise Refusal(
            "real-club", "This database holds real players. Simulate with --demo, or in another PIQUET_HOME."
        )
    if rounds and not FORMATS[format].stage.has_chosen_rounds:
        raise Refusal("rounds-fixed", f"--rounds is for a Swiss; a {format} takes as many as it needs.")
    plan = Plan(
        format=format,
        rounds=rounds or (players - 1).bit_length(),
        terms=Terms(rules),
        venue="paper" if paper else "online",
        interval=0,
        limit=players,
        seed=str(seed),
    )
    # Players who all think alike would draw every duplicate match.
    novices = players // 2 if duplicate else 0
    with writing():
        title = f"Simulation of {timezone.now():%Y-%m-%d}"
        t = create_tournament(title, as_duplicate(plan) if duplicate else plan, by=None)
        field = [*computer_players("club", players - novices), *computer_players("random", novices)]
        entries.admit(t.id, field, by=None)
    return store.load(TOURNAMENT, t.id)


def follow(tournament_id: str) -> Iterator[int]:
    """Wait while Celery runs it, standing in for the desk at paper tables. Yields each round as it ends."""
    done, events, moved_at = 0, 0, time.monotonic()
    while (t := store.load(TOURNAMENT, tournament_id)).status != "finished":
        yield from range(done + 1, len(t.rounds))
        done = max(done, len(t.rounds) - 1)
        if t.plan.venue == "paper" and t.unfinished:
            _report_results(t)
            continue
        if events != (events := StoredEvent.objects.count()):
            moved_at = time.monotonic()
        elif time.monotonic() - moved_at > _STALLED_SECONDS:
            raise Refusal(
                "stalled", f"Nothing has happened for {_STALLED_SECONDS} seconds in round {len(t.rounds)}."
            )
        time.sleep(_POLL_SECONDS)
    yield from range(done + 1, len(t.rounds) + 1)


def made_up_totals(terms: Terms, chance: random.Random) -> tuple[int, int]:
    """Make up likely totals for a game that nobody played."""
    target = terms.rules.target
    high = target + chance.randrange(15) if target else chance.randrange(110, 220)
    low = chance.randrange(target // 5, target) if target else chance.randrange(60, high)
    return (high, low) if chance.random() < 0.5 else (low, high)


def _report_results(t: TournamentState) -> None:
    for match in t.unfinished:
        chance = random.Random(f"{t.plan.seed} {match.key} {len(match.games)}")
        results.enter_result(t.id, *match.key, made_up_totals(t.plan.terms, chance), by=None)


def summarise(t: TournamentState) -> dict[str, Any]:
    names = {player_id: player.name for player_id, player in players_by_id(t.entries).items()}
    rounds = [
        {
            "matches": [
                {
                    "players": [names[player] for player in match.players],
                    "winner": names.get(t.winner_of(match) or ""),
                    "games": [game.id for game in match.games],
                }
                for match in each.matches.values()
            ],
            "byes": [names[player] for player in each.sheet.sit_outs],
        }
        for each in t.rounds
    ]
    standings = [
        {"rank": row.rank, "name": names[row.player], "points": row.points / 100} for row in find_standings(t)
    ]
    return {"slug": t.slug, "rounds": rounds, "standings": standings}
