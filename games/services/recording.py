"""Recording a game that was played with real cards, outside any event; and taking such a game out again."""

from collections.abc import Iterable
from datetime import UTC, date, datetime, time, timedelta

from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.club.models import current_club
from accounts.models import Player
from accounts.players.services import records_of, require_member
from games.domain import events as e
from games.domain.paper_sheet import Totals
from games.domain.plausibility import question_totals
from games.domain.play import GAME
from games.domain.terms import Terms
from games.eventlog import store
from games.models import Game
from piquet_site.core.errors import Conflict, Forbidden, Refusal, translate
from piquet_site.core.transactions import writing

from . import contexts
from .creation import NewGame, create_games
from .paper import DoubtfulTotals
from .play import append_and_advance, own_seat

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
    played_at: datetime | None = None,
    rated: bool = True,
    insist: bool = False,
) -> str:
    """Record a game and give its id. With no totals it is still being played, and is scored on the pad.

    A player's totals wait for the opponent to confirm them. An organiser's count at once, unless she played.
    """
    terms, now = terms or Terms(), timezone.now()
    seat = next((seat for seat, player in enumerate(players) if player.id == by.id), None)
    _check_players(players, seat, may_enter=as_organiser and totals is not None)
    _check_time(played_at or now, now)
    played_at = min(played_at or now, now).astimezone(UTC)
    with writing(lock="record:" + ":".join(sorted(player.id for player in players))):
        if totals and not insist:
            _question(players, totals, terms, played_at)
        if seat is None:
            game = NewGame(players, terms, contexts.CASUAL, rated, True, totals=totals, played_at=played_at)
            create_games([game], actor=by.id)
            return game.id
        _require_room(by)
        game = NewGame(players, terms, contexts.CASUAL, rated, True)
        create_games([game], actor=by.id)
        with store.write(GAME, game.id, actor=by.id) as writer:
            append_and_advance(writer, e.GameDated(played_at))
            if totals:
                append_and_advance(writer, e.ResultReported(seat, totals))
    return game.id


def find_time_of(day: date) -> datetime:
    """Give a time to a game of which only the day is known: now if that is today, else noon at the club."""
    now, zone = timezone.now(), current_club().zone
    return now if day == timezone.localdate(now) else datetime.combine(day, time(12), zone)


def withdraw_record(game_id: str, player_id: str) -> None:
    """Take back a record that the opponent has not answered, or a pad that came to nothing."""
    with store.write(GAME, game_id, actor=player_id) as writer:
        game = writer.state
        seat = own_seat(game, player_id)
        if game.removed:
            return
        if game.setup.context != contexts.CASUAL or not game.setup.paper:
            raise Conflict(
                "not-recorded", _("Only a game that was recorded outside any event can be taken back.")
            )
        if game.outcome or game.sheet.reports[1 - seat] or game.disputes.open_cases:
            raise Conflict(
                "answered", _("This game can no longer be taken back. If it is wrong, dispute it.")
            )
        append_and_advance(writer, e.GameRemoved())


def remove_games(game_ids: Iterable[str], *, actor: str = "") -> None:
    """Take paper games out of the lists and ratings, as if they had never been entered. The log keeps them."""
    for game_id in game_ids:
        with store.write(GAME, game_id, actor=actor) as writer:
            if not writer.state.removed:
                append_and_advance(writer, e.GameRemoved())


def find_same_game(players: tuple[Player, Player], totals: Totals, played_at: datetime) -> Game | None:
    """Find a game of these two people on the same day at the club, with these totals, confirmed or not."""
    zone = current_club().zone
    first, second = map(records_of, players)
    start = datetime.combine(played_at.astimezone(zone).date(), time(), zone)
    that_day = Game.objects.filter(played_at__gte=start, played_at__lt=start + timedelta(days=1))
    for game in that_day.of(*first).of(*second).exclude(ending="annulled"):
        known = game.outcome.totals if game.outcome else (game.reported_first, game.reported_second)
        if known == (totals if game.first_id in first else totals[::-1]):
            return game
    return None


def _check_players(players: tuple[Player, Player], seat: int | None, *, may_enter: bool) -> None:
    if seat is None and not may_enter:
        raise Forbidden("not-your-game", _("Only an organiser can record the result of other people's game."))
    if players[0] == players[1]:
        raise Refusal("same-player", _("Choose two different players."))
    for player in players:
        require_member(player)
        if player.bot:
            raise Refusal("computer", _("A computer player cannot hold real cards."))


def _check_time(played_at: datetime, now: datetime) -> None:
    if played_at > now + _CLOCK_SLACK:
        raise Refusal("in-the-future", _("That date has not come yet."))
    if played_at.year < FIRST_YEAR:
        raise Refusal("too-early", _("Give a date in %(year)s or later.") % {"year": FIRST_YEAR})


def _question(players: tuple[Player, Player], totals: Totals, terms: Terms, played_at: datetime) -> None:
    doubt = question_totals(terms.rules, totals)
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
    waiting = Game.objects.of(player.id).unfinished().filter(paper=True, context=contexts.CASUAL)
    if waiting.count() >= MOST_WAITING:
        text = _("You have %(most)s recorded games that are not confirmed. Settle some of them first.")
        raise Conflict("too-many-records", text % {"most": MOST_WAITING})
