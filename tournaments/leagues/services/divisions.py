"""Reading and changing the match behind a fixture, which belongs to its division."""

from collections.abc import Iterator
from contextlib import contextmanager

from games.domain.play import GAME
from games.engine import Seat
from games.eventlog import store
from games.eventlog.events import TextRef
from games.models import Game
from piquet_site.core.transactions import writing
from tournaments.domain.events import ForfeitLifted, MatchPutOff
from tournaments.domain.evolve import TOURNAMENT
from tournaments.domain.ladder import list_sides, was_missed
from tournaments.domain.matches import Match
from tournaments.domain.state import TournamentState
from tournaments.leagues.domain.fixtures import Fixture
from tournaments.services import games
from tournaments.services.advance import TournamentWriter, call_off_match, forfeit_match, take_in_results
from tournaments.services.entrants import find_logins
from tournaments.services.rounds import find_match
from tournaments.services.writing import direct


def load_match(fixture: Fixture) -> tuple[TournamentState, Match | None]:
    """Load a fixture's division and match. The match is None while its round is taken back."""
    t = store.load(TOURNAMENT, fixture.division)
    return t, t.match_at(fixture.round, fixture.table)


def find_unreachable(fixture: Fixture) -> list[Seat]:
    """Find the seats whose players cannot sign in, and so see no offer: they have no login, or are suspended."""
    logins = find_logins(fixture.players)
    return [seat for seat, player in enumerate(fixture.players) if player not in logins]


def has_play(match: Match | None) -> bool:
    """Whether cards have been dealt online, or a paper table has written anything down."""
    if match and any(outcome.has_score for outcome in match.counted):
        return True
    game = match.open_game if match else None
    return game is not None and Game.objects.filter(id=game.id, started_at__isnull=False).exists()


def put_off(fixture: Fixture, *, lifting: TextRef | None = None) -> bool:
    """Have the match wait to be arranged again, unless it has play. Say whether it does.

    `lifting` is the reason to lift a forfeit, which otherwise stands.
    """
    with _lock_match(fixture) as (writer, match):
        if has_play(match):
            return False
        if match.forfeit and lifting:
            writer.append(ForfeitLifted(*match.key, lifting))
        if match.arranged or match.sealed:
            games.call_off_games([match], actor="")
            take_in_results(writer)
            writer.append(MatchPutOff(*match.key))
    return True


def forfeit_unplayed(fixture: Fixture, winner: Seat | None) -> bool:
    """Settle the match unless it has a result or play. Say whether it did."""
    with _lock_match(fixture) as (writer, match):
        if writer.state.result_of(match) or has_play(match):
            return False
        forfeit_match(writer, match, winner)
    return True


def forfeit_missed(fixture: Fixture) -> None:
    """Make a forfeit of an absence that stands."""
    with _lock_match(fixture) as (writer, match):
        if was_missed(match):
            forfeit_match(writer, match, match.counted[0].winner)


def end_unplayed(ladder_id: str, key: tuple[int, int]) -> TournamentState:
    """End a challenge that has no result or play, and give the ladder as it then stands.

    It goes to the challenger if only the other player has left. Else it is called off.
    """
    with direct(ladder_id, None) as writer:
        t = writer.state
        if (match := t.match_at(*key)) and not (t.result_of(match) or has_play(match)):
            challenger, opponent = list_sides(t, match)
            if match.how != "recorded" and t.withdrawn & {challenger, opponent} == {opponent}:
                forfeit_match(writer, match, 0 if match.players[0] == challenger else 1)
            else:
                call_off_match(writer, match)
    return writer.state


@contextmanager
def _lock_match(fixture: Fixture) -> Iterator[tuple[TournamentWriter, Match]]:
    """Lock the division and the match's open game, so that nobody begins between the check and the change."""
    with direct(fixture.division, None) as writer:
        game = find_match(writer.state, fixture.round, fixture.table).open_game
        with writing(lock=GAME.stream(game.id) if game else ""):
            take_in_results(writer)
            yield writer, find_match(writer.state, fixture.round, fixture.table)
