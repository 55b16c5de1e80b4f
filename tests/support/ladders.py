"""Ladders, made through the real services."""

from accounts.players.services import players_by_id
from tournaments.ladders import services
from tournaments.leagues.domain.fixtures import name_fixture
from tournaments.services import results

from .background import run_sweeps
from .leagues import league_of
from .tournaments import new_tournament, tournament_of

WON, LOST = (104, 61), (61, 104)


class Ladder:
    """A ladder whose players are named by their names. They start in the order given."""

    def __init__(self, players, **plan):
        self.id = new_tournament(players, "Club Ladder", format="ladder", **plan)
        self.ids = {player.name: player.id for player in players_by_id(self.t.entries).values()}

    @property
    def t(self):
        return tournament_of(self.id)

    @property
    def order(self):
        order = self.t.rungs.order
        players = players_by_id(order)
        return " ".join(players[each].name for each in order)

    def challenge(self, challenger, opponent, by=None):
        return services.challenge(self.id, self.ids[challenger], self.ids[opponent], by=by)

    def enter(self, match, totals, reason=""):
        results.enter_result(self.id, *match.key, totals, by=None, reason=reason)
        run_sweeps()

    def play(self, challenger, opponent, totals=WON):
        self.enter(match := self.challenge(challenger, opponent), totals)
        return match

    def fixture(self, match):
        return league_of(self.id).fixtures[name_fixture(self.id, *match.key)]
