"""What the players of a paper game do from their phones. The desk uses `games.services.play.enter_result`."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from accounts.models import User
from games import labels, records
from games.domain import events as e
from games.domain.paper_sheet import Totals
from games.domain.plausibility import question_totals
from games.domain.play import GAME
from games.domain.state import GameState
from games.engine import Rules
from games.eventlog import store
from games.eventlog.models import Text
from games.eventlog.texts import keep_text
from piquet_site.core.actions import require_unchanged
from piquet_site.core.digests import digest
from piquet_site.core.errors import Conflict, Refusal, translate

from . import contexts, dispute_access
from .names import names_of
from .play import append_and_advance, own_seat

LONGEST_RECORD = 100_000


class DoubtfulTotals(Refusal):
    """Totals that the rules make unlikely. The same request with `insist` goes through."""


def report_result(game_id: str, player_id: str, totals: Totals, *, insist: bool = False) -> GameState:
    """Report the totals. Matching the opponent's report confirms it; contradicting it opens a dispute."""
    with store.write(GAME, game_id, actor=player_id) as writer:
        game = writer.state
        seat = own_seat(game, player_id)
        if totals == game.sheet.reports[seat] or _is_the_result(game, totals):
            return game
        if totals == game.sheet.reports[1 - seat]:
            append_and_advance(writer, e.ResultConfirmed(seat, totals))
        else:
            append_and_advance(writer, e.ResultReported(seat, totals))
            doubt = question_totals(game.cards.rules, totals, time_called=time_was_called(game))
            if doubt and not insist:
                raise DoubtfulTotals("doubtful-totals", translate(doubt), doubt=doubt.code)
    return writer.state


def confirm_result(game_id: str, player_id: str, totals: Totals) -> GameState:
    """Agree with the opponent's report. `totals` are those that the player was shown."""
    with store.write(GAME, game_id, actor=player_id) as writer:
        seat = own_seat(writer.state, player_id)
        if not _is_the_result(writer.state, totals):
            append_and_advance(writer, e.ResultConfirmed(seat, totals))
    return writer.state


def note_deal(
    game_id: str, player_id: str, deal: int, points: Totals | None, *, seen: Sequence[Totals] | None = None
) -> GameState:
    """Write a deal on the player's own pad, or with None strike it out. Sending it again changes nothing.

    `seen` is the pad as the player saw it. A line that has been written since is not overwritten.
    """
    with store.write(GAME, game_id, actor=player_id) as writer:
        seat = own_seat(writer.state, player_id)
        written = _find_line(writer.state.sheet.pads[seat], deal)
        if written == points:
            return writer.state
        if written and seen is not None:
            message = _("Deal %(deal)s was written on another page meanwhile, and stays: %(points)s.")
            message %= {"deal": deal, "points": labels.describe_totals(written, names_of(writer.state))}
            require_unchanged(digest(_find_line(seen, deal)), digest(written), message)
        append_and_advance(writer, e.DealNoted(seat, deal, points))
    return writer.state


def attach_record(game_id: str, player_id: str, record: str, *, seen: str = "") -> GameState:
    """Keep a typed record with the game, from a player or a director. It does not change the result."""
    with store.write(GAME, game_id, actor=player_id) as writer:
        require_player_or_director(writer.state, player_id)
        _check_record(record, writer.state.cards.rules)
        if record != read_record(writer.state):
            stale = _(
                "Another record has been attached meanwhile: see above. Send yours again to replace it."
            )
            require_unchanged(seen, digest_record(writer.state), stale)
            append_and_advance(writer, e.RecordAttached(keep_text(record, author=player_id)))
    return writer.state


def read_record(game: GameState) -> str:
    """Read the typed record, or "" if none is attached or it has been erased."""
    text = game.sheet.record and Text.objects.filter(id=game.sheet.record.id).first()
    return text.body if text else ""


def digest_record(game: GameState) -> str:
    return digest(game.sheet.record)


def time_was_called(game: GameState) -> bool:
    context, key = contexts.find(game.setup.context)
    return context.time_was_called(key, game.id)


def require_player_or_director(game: GameState, player_id: str) -> None:
    if player_id not in game.setup.players:
        dispute_access.require_director(game, User.objects.filter(player_id=player_id).first())
    if not game.setup.paper:
        raise Conflict("online-game", _("This game is played online."))


def begin_record(game: GameState, names: tuple[str, str]) -> str:
    """Write the lines of a new record that come above its first deal."""
    return records.write_record(game.cards.rules, [], names).partition("Stop:")[0] + "\nDeal: 1\n"


def _find_line(pad: Sequence[Totals], deal: int) -> Totals | None:
    return dict(enumerate(pad, 1)).get(deal)


def _is_the_result(game: GameState, totals: Totals) -> bool:
    return game.outcome is not None and (game.outcome.ending, game.outcome.totals) == ("entered", totals)


def _check_record(text: str, rules: Rules) -> None:
    if len(text) > LONGEST_RECORD:
        raise Refusal("too-long", _("A record may have %(most)s characters.") % {"most": LONGEST_RECORD})
    try:
        sheet = records.score_record(text)
    except records.RecordError as error:
        raise Refusal(error.rule, labels.describe_fault(error)) from error
    if sheet.view.rules != rules:
        house = " ".join(f"{name}={value}" for name, value in rules.house.items())
        text = (
            _("The record must have this game's rules: “%(rules)s”, “%(house)s”.")
            if house
            else _("The record must have this game's rules: “%(rules)s”.")
        )
        raise Refusal("other-rules", text % {"rules": f"Rules: {rules.name}", "house": f"House: {house}"})
