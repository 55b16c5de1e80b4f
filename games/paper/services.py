"""What the players of a paper game do from their phones. The desk uses `games.play.services.enter_result`."""

from django.utils.translation import gettext as _

from accounts.models import User
from games import records
from games.disputes import access
from games.engine import Rules
from games.eventlog.texts import keep_text
from games.play.flow import append_checked, write_game
from games.play.services import own_seat
from games.play.state import GameState
from piquet_base.errors import Conflict, Refusal, translate

from . import events as e
from .doubts import question_totals
from .sheet import Totals

LONGEST_RECORD = 100_000


class DoubtfulTotals(Refusal):
    """The same request with `insist` goes through."""


def report_result(game_id: str, player_id: str, totals: Totals, *, insist: bool = False) -> GameState:
    """Say how the game ended. Matching the opponent's report confirms it; contradicting it opens a dispute."""
    with write_game(game_id, actor=player_id) as writer:
        game = writer.state
        seat = own_seat(game, player_id)
        if totals == game.sheet.reports[seat] or _stands(game, totals):
            return game
        if totals == game.sheet.reports[1 - seat]:
            append_checked(writer, e.ResultConfirmed(seat, totals))
        else:
            append_checked(writer, e.ResultReported(seat, totals))
            if not insist and (doubt := question_totals(game.cards.rules, totals)):
                raise DoubtfulTotals("doubtful-totals", translate(doubt), doubt=doubt.code)
    return writer.state


def confirm_result(game_id: str, player_id: str, totals: Totals) -> GameState:
    """Agree with the opponent's report. `totals` are those that the player was shown."""
    with write_game(game_id, actor=player_id) as writer:
        seat = own_seat(writer.state, player_id)
        if not _stands(writer.state, totals):
            append_checked(writer, e.ResultConfirmed(seat, totals))
    return writer.state


def note_deal(game_id: str, player_id: str, deal: int, points: Totals | None) -> GameState:
    """Write a deal on the player's own pad, or with None strike it out. Sending it again changes nothing."""
    with write_game(game_id, actor=player_id) as writer:
        seat = own_seat(writer.state, player_id)
        if dict(enumerate(writer.state.sheet.pads[seat], 1)).get(deal) != points:
            append_checked(writer, e.DealNoted(seat, deal, points))
    return writer.state


def attach_record(game_id: str, player_id: str, text: str) -> GameState:
    """Keep a typed record with the game, from a player or a director. It does not change the result."""
    with write_game(game_id, actor=player_id) as writer:
        require_party(writer.state, player_id)
        _check_record(text, writer.state.cards.rules)
        append_checked(writer, e.RecordAttached(keep_text(text, author=player_id)))
    return writer.state


def require_party(game: GameState, player_id: str) -> None:
    """A player or a director of a paper game."""
    if player_id not in game.setup.players:
        access.require_director(game, User.objects.filter(player_id=player_id).first())
    if not game.setup.paper:
        raise Conflict("online-game", _("This game is played online."))


def begin_record(game: GameState, names: tuple[str, str]) -> str:
    """The lines above the first deal."""
    return records.write_record(game.cards.rules, [], names).partition("Stop:")[0] + "\nDeal: 1\n"


def _stands(game: GameState, totals: Totals) -> bool:
    return game.outcome is not None and (game.outcome.ending, game.outcome.totals) == ("entered", totals)


def _check_record(text: str, rules: Rules) -> None:
    if len(text) > LONGEST_RECORD:
        raise Refusal("too-long", _("A record may have %(most)s characters.") % {"most": LONGEST_RECORD})
    try:
        sheet = records.score_record(text)
    except records.RecordError as error:
        message = _("Line %(line)s: %(problem)s") % {"line": error.line, "problem": translate(error)}
        raise Refusal(error.rule, message) from error
    if sheet.view.rules != rules:
        house = " ".join(f"{name}={value}" for name, value in rules.house.items())
        lines = f"“Rules: {rules.name}”" + (f", “House: {house}”" if house else "")
        raise Refusal(
            "other-rules", _("The record must have this game's rules: %(lines)s.") % {"lines": lines}
        )
