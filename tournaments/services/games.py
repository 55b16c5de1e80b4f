"""Making a tournament's games, ending them, and finding their results."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import suppress

from django.db.models import Q
from msgspec.structs import replace

from accounts.models import Player
from accounts.players.services import players_by_id
from games.eventlog.events import TextRef
from games.eventlog.store import Writer
from games.models import Game
from games.services import play
from games.services.creation import NewGame, create_games
from piquet_site.core.errors import Conflict
from piquet_site.core.outbox import Outbox
from tournaments.domain import events as e
from tournaments.domain.matches import Match
from tournaments.domain.state import TournamentState

#: The name under which games ask about their tournament.
CONTEXT = "tournament"
#: By tournament, the games that have changed since it last moved on. A row that names none stands for all.
CHANGED_GAMES = Outbox("tournaments")


def context_of(t: TournamentState) -> str:
    return f"{CONTEXT}:{t.id}"


def find_new_results(t: TournamentState, flagged: Collection[str] | None = None) -> Iterator[e.ResultTakenIn]:
    """Find the results that the tournament has yet to take in, in its open games and in `CHANGED_GAMES`."""
    flagged = CHANGED_GAMES.read(t.id).values() if flagged is None else flagged
    matches = [match for match in t.unsettled if match.open_game]
    matches += t.matches if "" in flagged else filter(None, map(t.match_of_game, flagged))
    known = {game.id: game.closing_sequence for match in matches for game in match.games}
    if not known:
        return
    closings = Game.objects.filter(id__in=known).order_by().values_list("id", "closing_sequence")
    changed = [game_id for game_id, sequence in closings if known[game_id] != sequence]
    for game in Game.objects.filter(id__in=changed).order_by("played_at", "id") if changed else ():
        yield e.ResultTakenIn(game.id, game.outcome, game.closing_sequence, game.closing_hash)


def make_games(
    writer: Writer[TournamentState], matches: Sequence[Match], appear_within: int | None = None
) -> None:
    """Give each of these matches its next game, with any other time to appear than the usual."""
    if not matches:
        return
    t = writer.state
    players = players_by_id(player for match in matches for player in match.players)
    games = [plan_game(t, match, players, appear_within) for match in matches]
    create_games(games)
    writer.append(
        *(e.GameMade(*match.key, game.id) for match, game in zip(matches, games, strict=True)), actor=""
    )


def plan_game(
    t: TournamentState, match: Match, players: dict[str, Player], appear_within: int | None = None
) -> NewGame:
    plan, arranged = t.plan, match.arranged
    clock = None if match.paper else arranged.clock if arranged else plan.terms.clock
    return NewGame(
        players=(players[match.players[0]], players[match.players[1]]),
        terms=replace(plan.terms, clock=clock),
        context=context_of(t),
        rated=plan.rated,
        paper=match.paper,
        first_dealer=len(match.counted) % 2 if plan.terms.rules.dealer == "alternate" else None,
        appear_within=appear_within or (arranged.appear_within if arranged else plan.appear_within),
        board_set="" if match.paper else t.rounds[match.round - 1].board_set,
        seed=plan.seed and f"{plan.seed}-{match.round}-{match.table}-{len(match.games)}",
    )


def call_off_games(matches: Iterable[Match], *, actor: str, reason: TextRef | None = None) -> None:
    """Annul the matches' open games and, given a reason, those that have a result too."""
    for match in matches:
        for game in match.games:
            if game.outcome is None or reason:
                play.call_off(game.id, actor=actor, reason=reason)


def call_time_on(matches: Iterable[Match], *, actor: str) -> None:
    """Have online games finish the deal in hand, and call off a match's later game that has not begun."""
    open_games = {match.open_game.id: match for match in matches if match.open_game and not match.paper}
    for game in Game.objects.filter(id__in=open_games):
        if game.started_at:
            play.call_time(game.id, actor=actor)
        elif open_games[game.id].counted:
            play.call_off(game.id, actor=actor)


def have_begun(matches: Iterable[Match]) -> bool:
    """Whether any has a result or has started: on paper, by a report or a line on the score pad."""
    games = [game for match in matches for game in match.games]
    if any(game.outcome and game.outcome.ending != "annulled" for game in games):
        return True
    return Game.objects.filter(
        id__in=[game.id for game in games if not game.outcome], started_at__isnull=False
    ).exists()


def find_open_game(match: Match) -> Game | None:
    return Game.objects.get(id=match.open_game.id) if match.open_game else None


def is_held(match: Match) -> bool:
    """Whether a duplicate match is over, and lacks its result only because other tables still play."""
    game = find_open_game(match)
    return game is not None and game.status == Game.Status.HELD


def resign_game(match: Match, player_id: str) -> None:
    """Resign the match's game if it is under way online. Calling it off would spare a losing player's rating."""
    game = find_open_game(match)
    if game and game.started_at and not game.paper:
        with suppress(Conflict):  # It has just ended.
            play.resign(game.id, player_id)


def needs_ruling(match: Match) -> bool:
    """Whether overriding the match counts as a ruling: cards were dealt online, or a result is disputed."""
    ruled_on = Q(disputed=True) | Q(paper=False, started_at__isnull=False)
    return Game.objects.filter(ruled_on, id__in=[game.id for game in match.games]).exists()
