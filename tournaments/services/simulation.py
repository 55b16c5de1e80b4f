"""A whole tournament of computer players, run by the same services and tasks as any other."""

import random
import time
from collections.abc import Callable, Iterator
from typing import Any

from django.conf import settings
from django.utils import timezone

from accounts.models import Player
from accounts.players.services import computer_players
from games.domain.terms import Terms
from games.eventlog import store
from games.models import StoredEvent
from piquet_site.core.errors import Refusal
from piquet_site.core.transactions import writing
from tournaments.domain import schedule
from tournaments.domain.duplicate import as_duplicate
from tournaments.domain.evolve import TOURNAMENT
from tournaments.domain.plan import Plan
from tournaments.domain.standings import find_standings
from tournaments.domain.state import TournamentState
from tournaments.domain.teams import as_teams
from tournaments.formats import FORMATS

from . import drop_in, entries, results, teams
from .entrants import entrants_by_id
from .labels import name_groups, summarise_row
from .organising import create_tournament

_POLL_SECONDS = 0.1
_STALLED_SECONDS = 120


def set_up(
    players: int,
    *,
    rounds: int | None,
    format: str,
    rules: str,
    seed: int,
    paper: bool,
    duplicate: bool,
    boards: int = 0,
    section: int = 0,
    **groups: Any,
) -> TournamentState:
    """Make the tournament and fill it, which starts it. `groups` are the plan's settings for them.

    A `section`, counted from 1, has players and tables that no other of its size has.
    """
    if not settings.PIQUET_DEMO and Player.objects.filter(bot="").exists():
        raise Refusal(
            "real-club", "This database holds real players. Simulate with --demo, or in another PIQUET_HOME."
        )
    stage = FORMATS[format].stage
    _check_choices(players, rounds, format, boards, groups)
    entrants = players // (boards or 1)
    earlier = max(section - 1, 0)
    plan = Plan(
        format=format,
        rounds=rounds or (entrants - 1).bit_length(),
        terms=Terms(rules),
        venue="paper" if paper else "online",
        pace="interval" if stage.has_rounds else "manual",
        interval=0,
        limit=entrants,
        first_table=1 + earlier * players,
        seed=str(seed),
        **groups,
    )
    plan = as_teams(plan, boards) if boards else plan
    # Players who all think alike would draw every duplicate match.
    novices = players // 2 if duplicate else 0
    with writing():
        title = f"Simulation of {timezone.now():%Y-%m-%d}" + (f", section {section}" if section else "")
        t = create_tournament(title, as_duplicate(plan) if duplicate else plan, by=None)
        kinds = {"club": players - novices, "random": novices}
        field = [
            p for bot, n in kinds.items() for p in computer_players(bot, (earlier + 1) * n)[earlier * n :]
        ]
        if boards:
            for index in range(entrants):
                teams.enter_team(t.id, f"Team {index + 1}", field[index::entrants], by=None)
        else:
            entries.admit(t.id, field, by=None)
    return store.load(TOURNAMENT, t.id)


def _check_choices(
    players: int, rounds: int | None, format: str, boards: int, groups: dict[str, Any]
) -> None:
    stage = FORMATS[format].stage
    if rounds and not (stage.has_chosen_rounds or stage.pairs_free_players):
        raise Refusal(
            "rounds-fixed", f"--rounds is for a Swiss or a drop-in; a {format} takes as many as it needs."
        )
    if groups and not stage.has_groups:
        raise Refusal(
            "no-groups", f"--groups, --qualify and --fill-bracket are for groups, not for a {format}."
        )
    if stage.needs_teams and not boards:
        raise Refusal("needs-teams", f"{format} is for teams: give --boards.")
    if boards and (players % boards or players < 2 * boards):
        raise Refusal("uneven-teams", f"{players} players do not make two or more whole teams of {boards}.")


def pair_drop_in(t: TournamentState) -> None:
    """Press the desk's button whenever every table has finished, until all have had about `plan.rounds` matches.

    Pairing as each table ends would leave the order to the workers' timing, and a seed would not repeat it.
    """
    if not t.plan.stage.pairs_free_players or t.unfinished or t.closed:
        return
    if len(t.rounds) >= t.plan.rounds * (len(t.entries) // 2):
        drop_in.close(t.id, by=None)
        return
    last_tables = t.rounds[-(len(t.entries) // 2) :] if t.plan.venue == "online" else ()
    for player in (player for each in last_tables for table in each.sheet.tables for player in table.players):
        # They rejoin the queue in the order of their tables.
        drop_in.set_paused(t.id, player, True, by=None)
        drop_in.set_paused(t.id, player, False, by=None)
    drop_in.pair_now(t.id, by=None)


def follow(tournament_id: str, step: Callable[[TournamentState], None] = pair_drop_in) -> Iterator[int]:
    """Wait while Celery runs it, standing in for the desk. Yields each round as it ends.

    `step` begins the matches of a format that has no rounds.
    """
    done, events, moved_at = 0, 0, time.monotonic()
    while (t := store.load(TOURNAMENT, tournament_id)).status != "finished":
        yield from range(done + 1, len(t.rounds))
        done = max(done, len(t.rounds) - 1)
        if t.plan.venue == "paper" and t.unfinished:
            _report_results(t)
            continue
        if schedule.find_open_tie(t):
            results.settle_tie(t.id, "lots", by=None)
            continue
        step(t)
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
    """With no rounds, each of `rounds` is one match, in the order in which they began."""
    names, groups = {key: entrant.name for key, entrant in entrants_by_id(t).items()}, name_groups(t)
    rounds = [
        {
            "matches": [
                {
                    "players": [names[player] for player in meeting.players],
                    "winner": names.get(t.winner_of(meeting) or ""),
                    "games": [game.id for match in t.matches_in(meeting) for game in match.games],
                }
                for meeting in each.meetings.values()
            ],
            "byes": [names[player] for player in each.sheet.sit_outs],
        }
        for each in t.rounds
        if each.meetings
    ]
    standings = [summarise_row(row, names[row.player], groups) for row in find_standings(t)]
    return {"slug": t.slug, "rounds": rounds, "standings": standings}
