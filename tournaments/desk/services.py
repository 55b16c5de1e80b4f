"""Desk operations that call several of the tournament's services in one transaction."""

from collections.abc import Iterable

from accounts.models import Player, User
from accounts.players.services import computer_players, players_by_id
from piquet_site.core.transactions import writing
from tournaments.domain.plan import Plan
from tournaments.domain.state import TournamentState
from tournaments.services import entries, organising

MOST_COMPUTERS = 64


def create_with_directors(
    title: str, plan: Plan, directors: Iterable[Player], *, by: User
) -> TournamentState:
    with writing():
        t = organising.create_tournament(title, plan, by=by)
        organising.name_directors(t.id, [player.id for player in directors], by=by)
    return t


def change_settings(
    t: TournamentState, title: str, plan: Plan, directors: Iterable[Player] | None, *, by: User
) -> None:
    """Change the plan, and the title and the directors if they are given."""
    with writing():
        organising.change_plan(t.id, plan, by=by, title=title)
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
    known = players_by_id(entry.player for entry in source.entries.values() if entry.status == "in")
    mains = {each: known[each].merged_into or known[each] for each in source.entries if each in known}
    players = {
        each: player
        for each, player in mains.items()
        if player.is_active and not (player.bot and t.plan.venue != "online")
    }
    with writing():
        entries.admit(t.id, list(players.values()), by=by, over_limit=False)
        for player_id, player in players.items():
            was = source.entries[player_id].seating
            if was.spare or was.online or was.table:
                entries.change_seating(
                    t.id, player.id, by=by, spare=was.spare, online=was.online, table=was.table
                )
        for pair in sorted(source.apart):
            if len({players[each] for each in pair if each in players}) == 2:
                entries.keep_apart(t.id, players[pair[0]].id, players[pair[1]].id, by=by)
    return [player for each, player in mains.items() if each not in players]
