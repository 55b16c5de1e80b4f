"""Counting a recorded game as a challenge."""

from datetime import datetime, timedelta

from django.utils.translation import gettext as _

from accounts.models import User
from games.domain.events import GameCounted
from games.domain.paper import is_recorded
from games.domain.play import GAME
from games.domain.state import GameState
from games.eventlog import store
from games.services.play import append_and_advance
from piquet_site.core.errors import Conflict, Forbidden, NotFound, Refusal
from tournaments.domain import events as e
from tournaments.domain import ladder
from tournaments.domain.evolve import TOURNAMENT
from tournaments.domain.matches import Match
from tournaments.domain.state import TournamentState
from tournaments.formats import LADDER_FORMATS
from tournaments.leagues.domain.events import Settled
from tournaments.leagues.domain.fixtures import name_fixture
from tournaments.leagues.services.divisions import has_play
from tournaments.models import Tournament
from tournaments.presenters.ladder import link_challenge
from tournaments.services.advance import (
    bring_up_to_date,
    call_off_match,
    move_on,
    seat_match,
    take_in_results,
)
from tournaments.services.games import context_of
from tournaments.services.writing import may_direct

from .services import follow, is_taking_challenges, lock_challenges, require_may_challenge


def list_ladders(player_id: str | None = None) -> list[Tournament]:
    """List the ladders that are not over: all of them, or those that a player is on."""
    found = Tournament.objects.filter(format__in=LADDER_FORMATS, status__in=["open", "running"])
    return list(found.filter(entries__player=player_id, entries__status="in") if player_id else found)


def name_ladders(player_id: str | None) -> dict[str, str]:
    return {row.slug: str(row) for row in list_ladders(player_id)}


def count_new_game(slug: str, game_id: str, player_id: str) -> None:
    """Count a game as it is recorded. The opponent agrees by confirming it, unless an organiser recorded it."""
    if not (row := Tournament.objects.filter(slug=slug).first()):
        raise NotFound("no-such-ladder", _("There is no such ladder."))
    _count(row.id, game_id, player_id)


def count_game(ladder_id: str, game_id: str, *, by: User) -> None:
    """Count a confirmed game afterwards. The winner of a rung cannot do that alone."""
    t, game = store.load(TOURNAMENT, ladder_id), store.load(GAME, game_id)
    if t.match_of_game(game_id):
        return
    if refusal := _refuse_game(t, game) or _refuse_person(t, game, by):
        raise refusal
    _count(ladder_id, game_id, by.player_id)


def list_ladders_for(game: GameState, user: User, now: datetime) -> list[Tournament]:
    """List the ladders on which this person could count this game."""
    found = []
    for row in list_ladders(game.setup.players[0]) if is_recorded(game) and game.outcome else ():
        t = store.load(TOURNAMENT, row.id)
        if not (_refuse_game(t, game) or _refuse_person(t, game, user) or _is_too_old(t, game, now)):
            challenger, opponent = _list_sides(t, game)
            if is_taking_challenges(t) and opponent in t.rungs.list_in_reach(challenger, t.plan.reach):
                found.append(row)
    return found


def _count(ladder_id: str, game_id: str, actor: str) -> None:
    with lock_challenges(ladder_id, actor) as league:
        with store.write(TOURNAMENT, ladder_id, actor=actor) as writer:
            bring_up_to_date(writer)
            with store.write(GAME, game_id, actor=actor) as game_writer:
                t, game = writer.state, game_writer.state
                if t.match_of_game(game_id):
                    return
                if refusal := _refuse_game(t, game):
                    raise refusal
                if _is_too_old(t, game, writer.now):
                    text = _(
                        "A game counts only if played in the last %d days, and since the pair's last challenge."
                    )
                    raise Conflict("too-old", text % t.plan.challenge_days)
                challenger, opponent = _list_sides(t, game)
                if theirs := _find_own_challenge(t, game):
                    challenger, opponent = ladder.list_sides(t, theirs)
                    call_off_match(writer, theirs)
                    league.append(Settled(name_fixture(t.id, *theirs.key)))
                else:
                    require_may_challenge(writer, challenger, opponent)
                append_and_advance(game_writer, GameCounted(context_of(t)))
            match = seat_match(writer, game.setup.players, "recorded")
            writer.append(
                ladder.Challenged(match.round, challenger),
                e.MatchBegun(*match.key, True, None, None),
                e.GameMade(*match.key, game_id),
            )
            take_in_results(writer)
            move_on(writer)
        follow(league, writer.state)


def _find_own_challenge(t: TournamentState, game: GameState) -> Match | None:
    """Find the two players' open challenge, which this game then settles."""
    match = ladder.find_open_challenge(t, game.setup.players[0])
    if match is None or set(match.players) != set(game.setup.players):
        return None
    # A record that nobody has confirmed must not end a challenge, nor may a game from before it.
    is_since = game.played_at and game.played_at >= t.rounds[match.round - 1].published_at
    if has_play(match) or not (game.outcome and is_since):
        text = _("These two players have an open challenge. Report its result on its own page.")
        raise Conflict("has-challenge", text, url=link_challenge(t, match))
    return match


def _refuse_game(t: TournamentState, game: GameState) -> Refusal | None:
    if not is_recorded(game) or (game.outcome and not game.outcome.has_score):
        return Conflict("not-recorded", _("Only a recorded game that belongs to no event can be counted."))
    if not set(game.setup.players) <= set(t.rungs.order):
        return Conflict("not-on-ladder", _("Both players must be on the ladder."))
    if game.cards.rules != t.plan.terms.rules or t.plan.games > 1:
        return Conflict("other-rules", _("That game is not a whole match by this ladder's rules."))
    return None


def _refuse_person(t: TournamentState, game: GameState, by: User) -> Refusal | None:
    if not game.outcome:
        return Conflict("not-confirmed", _("The game's result must be confirmed first."))
    challenger, opponent = _list_sides(t, game)
    if by.player_id == opponent or (may_direct(t, by) and by.player_id != challenger):
        return None
    return Forbidden("not-yours", _("Only the higher player, or a director, can count a game afterwards."))


def _is_too_old(t: TournamentState, game: GameState, now: datetime) -> bool:
    """Whether it is older than a challenge may take, or than the two players' last result on the ladder."""
    met = [step.at for step in t.rungs.steps if {step.player, step.opponent} == set(game.setup.players)]
    return (game.played_at or now) < max([now - timedelta(days=t.plan.challenge_days), *met])


def _list_sides(t: TournamentState, game: GameState) -> tuple[str, str]:
    """Give the lower player, who is the challenger, then the higher."""
    higher, lower = sorted(game.setup.players, key=t.rungs.order.index)
    return lower, higher
