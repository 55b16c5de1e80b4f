"""Tournaments at any stage, made through the real services."""

from msgspec.structs import asdict

from accounts.models import Player
from games.eventlog import store
from tournaments.domain.duplicate import as_duplicate
from tournaments.domain.evolve import TOURNAMENT
from tournaments.domain.plan import Plan
from tournaments.domain.standings import find_standings
from tournaments.domain.teams import as_teams
from tournaments.services import entries, results, rounds, teams
from tournaments.services.entrants import entrants_by_id
from tournaments.services.organising import create_tournament

from .background import at_most


def new_players(count):
    """P1, P2, …, seeded in that order."""
    return Player.objects.bulk_create(
        Player(name=f"P{n}", starting_rating=2500 - n) for n in range(1, count + 1)
    )


def new_tournament(players, title="Winter Cup", **plan):
    """Its id. `players` is a number, or users and players. By default it is on paper and waits to be started."""
    t = create_tournament(title, Plan(**{"venue": "paper", "pace": "manual", **plan}), by=None)
    field = new_players(players) if isinstance(players, int) else [getattr(p, "player", p) for p in players]
    entries.admit(t.id, field, by=None)
    return t.id


def new_team_event(count, boards=2, substitutes=1, title="Team Cup", **plan):
    """Its id. Teams T1, T2, … are seeded in that order, and the first of each squad is its captain."""
    plan = as_teams(Plan(**{"venue": "paper", "pace": "manual", **plan}), boards)
    t, size = create_tournament(title, plan, by=None), boards + substitutes
    players = new_players(count * size)
    for index in range(count):
        squad = players[index * size : (index + 1) * size]
        teams.enter_team(t.id, f"T{index + 1}", squad, squad[0].id, by=None)
    return t.id


def tournament_of(tournament_id):
    return store.load(TOURNAMENT, tournament_id)


def start_next(tournament_id):
    """Publish the next round, and give it."""
    rounds.start_round(tournament_id, len(tournament_of(tournament_id).rounds) + 1, by=None)
    return tournament_of(tournament_id).rounds[-1]


def better_seed_wins(t, match):
    first, second = (t.entries[t.entrant_of(player)].rating for player in match.players)
    return (105, 60) if first >= second else (60, 105)


def finish_round(tournament_id, totals=better_seed_wins):
    """Enter results at the tables of the last round until each has its result."""
    number = len(tournament_of(tournament_id).rounds)
    for _ in at_most(10_000):
        if not (t := tournament_of(tournament_id)).unfinished or (match := t.unfinished[0]).round > number:
            break
        reason = "" if match.paper else "Set by the desk"
        results.enter_result(tournament_id, *match.key, totals(t, match), by=None, reason=reason)


def play_rounds(tournament_id, count=None, totals=better_seed_wins):
    """Play so many rounds on paper, or all. Gives the state."""
    for played in at_most(1000):
        if played == count or tournament_of(tournament_id).status == "finished":
            break
        start_next(tournament_id)
        finish_round(tournament_id, totals)
    return tournament_of(tournament_id)


def points_of(tournament_id):
    """Whole points by name, in the order of the standings."""
    t = tournament_of(tournament_id)
    names = entrants_by_id(t)
    return {names[row.player].name: row.points / 100 for row in find_standings(t)}


def new_duplicate(players, boards=2, title="Winter Cup", **plan):
    """An online duplicate Swiss, with its first round published."""
    plan = as_duplicate(Plan(**{"pace": "manual", "rounds": 2, "seed": "boards", **plan}), boards)
    tournament_id = new_tournament(players, title, **asdict(plan))
    start_next(tournament_id)
    return tournament_id


def games_of(tournament_id):
    """The latest game at each table of the last round."""
    return [match.games[-1].id for match in tournament_of(tournament_id).rounds[-1].matches.values()]
