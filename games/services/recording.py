"""Recording a game that was played with real cards, outside any event."""

from datetime import UTC, date, datetime, time, timedelta

from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.club.models import current_club
from accounts.models import Player, User
from accounts.players.models import Status
from accounts.players.services import records_of, require_member
from games.domain import events as e
from games.domain.outcome import win_only
from games.domain.paper import is_recorded
from games.domain.paper_sheet import Totals
from games.domain.plausibility import question_totals
from games.domain.play import GAME
from games.domain.state import GameState
from games.domain.terms import Terms
from games.eventlog import store
from games.models import Game, GameQuerySet
from piquet_site.core.actions import require_unchanged
from piquet_site.core.digests import digest
from piquet_site.core.errors import Conflict, Forbidden, Refusal, translate
from piquet_site.core.transactions import writing

from . import contexts
from .creation import NewGame, create_games
from .dispute_access import is_director, require_director_of, runs_event
from .paper import DoubtfulTotals
from .play import append_and_advance, own_seat
from .usual_terms import usual_terms

FIRST_YEAR = 1900
#: So many of one player's records may wait for an answer, each with its notice to the opponent.
MOST_WAITING = 50
# A phone's clock may be a little ahead of the server's.
_CLOCK_SLACK = timedelta(minutes=5)


class RecordedAlready(Conflict):
    """These players have this result on this day already. The same request with `insist` goes through."""


def record_game(
    players: tuple[Player, Player],
    totals: Totals | None,
    *,
    by: Player,
    as_organiser: bool = False,
    terms: Terms | None = None,
    played_at: datetime | date | None = None,
    rated: bool = True,
    ladder: str = "",
    insist: bool = False,
) -> str:
    """Record a game and give its id. With no totals it is still being played, and is scored on the pad.

    A player's totals wait for the opponent to confirm them. An organiser's count at once, unless she played.
    """
    terms, now = terms or usual_terms(), timezone.now()
    seat = next((seat for seat, player in enumerate(players) if player.id == by.id), None)
    _check_players(players, seat, may_enter=as_organiser and totals is not None)
    played_at = _find_time(played_at or now, now)
    with writing(lock="record:" + ":".join(sorted(player.id for player in players))):
        if totals and not insist:
            _question(players, totals, terms, played_at)
        if seat is not None:
            _require_room(by)
        game = NewGame(players, terms, contexts.CASUAL, rated=rated, paper=True)
        create_games([game], actor=by.id)
        with store.write(GAME, game.id, actor=by.id) as writer:
            append_and_advance(writer, e.GameDated(played_at))
            if totals:
                append_and_advance(
                    writer, e.ResultEntered(totals) if seat is None else e.ResultReported(seat, totals)
                )
        if ladder:
            # No other writer knows of this game yet, so it can be locked before the ladder.
            contexts.find_ladders().count_new_game(ladder, game.id, by.id)
    return game.id


def accept_report(game_id: str, user: User, totals: Totals) -> None:
    """Confirm a player's report in the opponent's place, as a director. `totals` are those that she was shown."""
    with store.write(GAME, game_id, actor=user.player_id) as writer:
        game = writer.state
        require_director_of(game, user, None)
        if game.outcome and game.outcome.totals == totals:
            return
        if game.sheet.reporter is None or game.sheet.reports[game.sheet.reporter] != totals:
            raise Conflict("report-changed", _("Those totals are no longer waiting to be confirmed."))
        append_and_advance(writer, e.ResultEntered(totals))


def withdraw_record(game_id: str, player_id: str) -> None:
    """Take back a record that the opponent has not answered, or a pad that came to nothing."""
    with store.write(GAME, game_id, actor=player_id) as writer:
        own_seat(writer.state, player_id)
        if not writer.state.removed:
            append_and_advance(writer, e.GameRemoved())


def correct_date(game_id: str, user: User, day: date, seen: str = "") -> None:
    """Move a recorded game to another day, as an organiser. The ratings are worked out again."""
    with store.write(GAME, game_id, actor=user.player_id) as writer:
        game = writer.state
        if not _runs_undisputed(game, user):
            require_director_of(game, user, None)
        if not (is_recorded(game) and game.played_at):
            raise Conflict("not-recorded", _("Only a game that belongs to no event has a date of its own."))
        club = current_club()
        if day == club.day_of(game.played_at):
            return
        require_unchanged(seen, digest_date(game), _("Look at the game's date again."))
        if day > club.day_of(game.created_at):
            raise Refusal("bad-date", _("A game cannot have been played after the day it was recorded."))
        append_and_advance(writer, e.GameDated(_find_time(day, game.created_at)))


def may_correct_date(game: GameState, user: User | None) -> bool:
    has_date = is_recorded(game) and game.played_at is not None and not game.removed
    return has_date and (_runs_undisputed(game, user) or (runs_event(game, user) and is_director(game, user)))


def digest_date(game: GameState) -> str:
    return digest(str(game.played_at))


def find_same_game(players: tuple[Player, Player], totals: Totals, played_at: datetime) -> Game | None:
    """Find a game of these two people on the same day at the club, with these totals, confirmed or not."""
    club = current_club()
    first, second = map(records_of, players)
    start = datetime.combine(club.day_of(played_at), time(), club.zone)
    that_day = Game.objects.filter(played_at__gte=start, played_at__lt=start + timedelta(days=1))
    for game in that_day.of(*first).of(*second).exclude(ending="annulled"):
        known = game.outcome.totals if game.outcome else (game.reported_first, game.reported_second)
        if known == (totals if game.first_id in first else totals[::-1]):
            return game
    return None


def list_unconfirmed() -> GameQuerySet:
    """List the recorded games that have no result yet."""
    return Game.objects.unfinished().filter(paper=True, context=contexts.CASUAL).with_players()


def _runs_undisputed(game: GameState, user: User | None) -> bool:
    """Until a game is disputed, an organiser may date it even if she played, as she may enter its result."""
    return runs_event(game, user) and not (game.disputes.cases or game.disputes.rulings)


def _check_players(players: tuple[Player, Player], seat: int | None, *, may_enter: bool) -> None:
    if seat is None and not may_enter:
        raise Forbidden("not-your-game", _("Only an organiser can record the result of other people's game."))
    if players[0] == players[1]:
        raise Refusal("same-player", _("Choose two different players."))
    for index, player in enumerate(players):
        # A suspension is not announced. A suspended opponent cannot confirm, so an organiser decides.
        if may_enter or index == seat or player.status != Status.SUSPENDED:
            require_member(player)
        if player.bot:
            raise Refusal("computer", _("A computer player cannot hold real cards."))


def _find_time(given: datetime | date, now: datetime) -> datetime:
    """Check when a game was played. If only its day is known, take now for today, and else noon at the club."""
    if given.year < FIRST_YEAR:
        raise Refusal("bad-date", _("Give a date in %(year)s or later.") % {"year": FIRST_YEAR})
    if isinstance(given, datetime):
        is_to_come = given > now + _CLOCK_SLACK
    else:
        club = current_club()
        is_to_come, is_today = given > club.day_of(now), given == club.day_of(now)
        given = now if is_today else datetime.combine(given, time(12), club.zone)
    if is_to_come:
        raise Refusal("bad-date", _("That date has not come yet."))
    return min(given, now).astimezone(UTC)


def _question(players: tuple[Player, Player], totals: Totals, terms: Terms, played_at: datetime) -> None:
    doubt = None if totals == win_only(None) else question_totals(terms.rules, totals)
    if same := find_same_game(players, totals, played_at):
        sentences = [
            _("These two players have a game with that result on that day already.")
            if same.outcome
            else _("That game has been recorded already, and is waiting to be confirmed."),
            *([translate(doubt)] if doubt else []),
        ]
        raise RecordedAlready("recorded-already", " ".join(sentences), game=same.id)
    if doubt:
        raise DoubtfulTotals("doubtful-totals", translate(doubt), doubt=doubt.code)


def _require_room(player: Player) -> None:
    waiting = list_unconfirmed().of(player.id).values_list("first_id", "reported_seat")
    # Those that wait for this player's own answer are not counted, or others could use up the room.
    if sum(seat is None or (first == player.id) == (seat == 0) for first, seat in waiting) >= MOST_WAITING:
        text = _("You have %(most)s recorded games that are not confirmed. Settle some of them first.")
        raise Conflict("too-many-records", text % {"most": MOST_WAITING})
