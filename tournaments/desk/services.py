"""Desk operations that call several of the tournament's services in one transaction."""

from collections.abc import Iterable, Mapping
from contextlib import suppress

from accounts.models import Player, User
from accounts.players.services import computer_players, players_by_id
from piquet_site.core.errors import Refusal
from piquet_site.core.transactions import writing
from tournaments.domain.plan import Plan
from tournaments.domain.state import TournamentState
from tournaments.services import entries, organising, teams
from tournaments.services.entrants import entrants_by_id

MOST_COMPUTERS = 64


def create_event(
    title: str, plan: Plan, details: Mapping[str, str], directors: Iterable[Player], *, by: User
) -> TournamentState:
    with writing():
        t = organising.create_tournament(title, plan, by=by)
        organising.describe(t.id, by=by, **details)
        organising.name_directors(t.id, [player.id for player in directors], by=by)
    return t


def change_settings(
    t: TournamentState,
    title: str,
    plan: Plan,
    details: Mapping[str, str],
    directors: Iterable[Player] | None,
    *,
    by: User,
) -> None:
    """Change the plan and the details, and the title and the directors if they are given."""
    with writing():
        organising.change_plan(t.id, plan, by=by, title=title)
        organising.describe(t.id, by=by, **details)
        if directors is not None:
            organising.name_directors(t.id, [player.id for player in directors], by=by)


def add_computers(t: TournamentState, count: int, *, by: User, bot: str = "club") -> None:
    with writing():
        taken = Player.objects.filter(bot=bot, entries__tournament_id=t.id).count()
        fresh = [player for player in computer_players(bot, taken + count) if player.id not in t.entries]
        entries.admit(t.id, fresh[:count], by=by)


def add_spare(t: TournamentState, player: Player, *, by: User) -> None:
    with writing():
        entries.admit(t.id, [player], by=by, checked_in=True)
        entries.change_seating(t.id, player.id, by=by, spare=True)


def copy_entries(source: TournamentState, t: TournamentState, *, by: User) -> list[Player]:
    """Enter those who stayed to the end, with their fixed tables and the pairs kept apart. Nobody is checked in.

    Return those who cannot be entered. A record that has been merged is entered as its main one.
    """
    stayed = [entry.player for entry in source.entries.values() if entry.status == "in"]
    people = [player for entrant in stayed for player in source.players_of(entrant)]
    known = players_by_id(people)
    mains = {each: known[each].merged_into or known[each] for each in people}
    players = {
        each: player
        for each, player in mains.items()
        if player.is_active and not (player.bot and t.plan.venue != "online")
    }
    if t.plan.team_boards:
        players = _copy_teams(source, t, stayed, players, by) if source.teams else {}
    else:
        _copy_players(source, t, players, by)
    return [player for each, player in mains.items() if each not in players]


def _copy_players(
    source: TournamentState, t: TournamentState, players: Mapping[str, Player], by: User
) -> None:
    with writing():
        entries.admit(t.id, list(players.values()), by=by, over_limit=False)
        for player_id in (each for each in source.entries if each in players):
            was = source.entries[player_id].seating
            if was.spare or was.online or was.table:
                entries.change_seating(
                    t.id, players[player_id].id, by=by, spare=was.spare, online=was.online, table=was.table
                )
        for pair in sorted(source.apart):
            if len({players[each] for each in pair if each in players}) == 2:
                entries.keep_apart(t.id, players[pair[0]].id, players[pair[1]].id, by=by)


def _copy_teams(
    source: TournamentState, t: TournamentState, stayed: list[str], players: Mapping[str, Player], by: User
) -> dict[str, Player]:
    """Enter each team that the new event will take, and give the players of those."""
    names = entrants_by_id(source)
    copied: dict[str, Player] = {}
    for key in stayed:
        team = source.teams[key]
        squad = {each: players[each] for each in team.squad if each in players}
        captain = squad[team.captain].id if team.captain in squad else ""
        with suppress(Refusal):
            teams.enter_team(t.id, names[key].name, list(dict.fromkeys(squad.values())), captain, by=by)
            copied |= squad
    return copied
