"""A club with something at every address: for tests and benchmarks that try every route."""

from dataclasses import dataclass

from accounts.announcements.services import announce
from accounts.membership.models import Claim
from accounts.models import Club, Player, User
from accounts.signin.models import Role
from games.coaching import search, weekly
from games.domain.review import puzzles
from games.domain.terms import Terms
from games.models import Dispute
from games.services import recording
from games.services.challenges import challenge
from games.services.disputes import raise_dispute
from games.services.review import load_deals
from tournaments.desk.imports.actions import ImportResults
from tournaments.desk.imports.uploads import Upload
from tournaments.files import imports
from tournaments.services import festivals, organising, prizes, teams

from .drills import play_timidly
from .games import new_game, play_on, sit_down
from .leagues import league_of, new_league, open_next
from .tournaments import games_of, new_team_event, new_tournament, start_next, tournament_of

_LADDER_MARKS = ("/ladder/", "/challenges/{number}", "/rung/", "/order-by-rating/", "/call-off-challenge/")
_TEAM_MARKS = ("/line-up/", "/squad-order/", "/teams/", "/team-matches/")


@dataclass
class Scene:
    #: By role; the visitor is None.
    users: dict[str, User | None]
    #: What goes in a route's parameters: for addresses that hold the key, the first that fits.
    values: dict[str, dict[str, object]]

    def values_for(self, route):
        chosen = {}
        for mark, values in reversed(self.values.items()):
            chosen |= values if mark in route.pattern else {}
        return {name: chosen.get(name, 1) for name in route.parameters}

    def path_of(self, route):
        return route.pattern.format_map(self.values_for(route))


def set_scene():
    """The `player` is in a disputed online game of a tournament, a game on paper, a league and a challenge.

    They are also on a ladder, at a drop-in, and a team's captain.
    """
    Club.objects.update_or_create(id=1, defaults={"name": "Test Club"})
    roles = dict.fromkeys(["member", "player", "director", "rival"], Role.PLAYER)
    roles |= {"organiser": Role.ORGANISER, "owner": Role.OWNER}
    users = {name: User.objects.create_user(name, "a password", role=role) for name, role in roles.items()}
    player, rival = users["player"], users.pop("rival")
    stranger = Player.objects.create(name="No Login")

    cup = new_tournament([player, rival], venue="online", rounds=3, terms=Terms("rubicon"))
    organising.name_directors(cup, [users["director"].player_id], by=users["owner"])
    prizes.set_prizes(cup, [prizes.TypedPrize("Best junior", tag="junior")], by=None)
    sections = [festivals.Wanted(each) for each in (cup, new_tournament(0, "Plate"))]
    festival = festivals.hold_together("Winter Open", sections, by=None)
    start_next(cup)
    (running,) = games_of(cup)
    sit_down(running)
    play_on(running, 3)
    raise_dispute(running, player.player_id, "It stuck.", pause=False)

    ladder, evening, clubs = _set_other_formats(users, rival)
    past = Upload("Old.csv", "round,first,second,score\n1,Ida Ash,Jo Elm,104-61")
    imported = ImportResults(data={}, context={"upload": past}).run("", users["owner"])
    imports.run_steps()

    finished = play_timidly(player, rival)[0]
    turn = load_deals(finished)[0].turns[0]
    (puzzle := search.make_puzzle(finished, player.player_id, turn, puzzles.solve(turn))).save()
    weekly.choose_deal()

    league = new_league([player, rival])
    open_next(league)
    values = {
        "/games/{game_id}/paper": dict.fromkeys(["game_id"], paper := new_game(player, rival, paper=True)),
        **{f"/{word}/": {"game_id": paper} for word in ("report", "confirm", "pad", "typed-record", "date")},
        **{mark: {"slug": ladder.slug, "player_id": player.player_id} for mark in _LADDER_MARKS},
        **{mark: {"slug": evening.slug} for mark in ("/drop-in/", "/you/{name}")},
        **{mark: {"slug": clubs.slug, "team_id": clubs.team_of[player.player_id]} for mark in _TEAM_MARKS},
        "/practice/": {"game_id": finished, "sequence": turn.sequence},
        "/accounts/player/": {"object_id": stranger.id},
        "/games/dispute/": {"object_id": Dispute.objects.get().id},
        "/games/game/": {"object_id": running},
        "/tournaments/tournament/": {"object_id": cup},
        "/tournaments/league/": {"object_id": league, "player_id": rival.player_id},
        "/leagues/": {"slug": league_of(league).slug},
        "/festivals/": {"slug": festival.slug},
        "/api/v1/players/": {"pk": stranger.id},
        "{slug}/players/": {"player_id": rival.player_id},
        "/byes/": {"number": 2},
        "/": {
            "game_id": running,
            "slug": tournament_of(cup).slug,
            "player_id": stranger.id,
            "challenge_id": challenge(rival.player, player.player, Terms()).id,
            "announcement_id": announce(users["owner"], "club", "Words").id,
            "import_id": imported,
            "puzzle_id": puzzle.id,
            "league_id": league,
            "fixture_id": next(iter(league_of(league).fixtures)),
            "claim_id": Claim.objects.create(record=stranger, claimant=rival.player).id,
            "rule_set": "classic",
            "app_label": "games",
            "action": "suspend",
            "name": "pause",
            "kind": "standings",
            "subject": "results",
            "extension": "csv",
        },
    }
    return Scene({"visitor": None, **users}, values)


def _set_other_formats(users, rival):
    player = users["player"]
    ladder = new_tournament([rival, player], "Ladder", format="ladder")
    evening = new_tournament([player, rival], "Drop-in", format="drop-in")
    clubs = new_team_event(1, boards=2, format="round-robin")
    teams.enter_team(clubs, "Ours", [player.player, rival.player], player.player_id, by=None)
    start_next(clubs)
    recording.record_game((player.player, rival.player), (104, 61), by=player.player, ladder="ladder")
    for event in (ladder, evening, clubs):
        organising.name_directors(event, [users["director"].player_id], by=users["owner"])
    return map(tournament_of, (ladder, evening, clubs))
