"""Reading a decision from the log, and marking an answer to it."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from games import engine
from games.domain.review.findings import PlayedDeal, Turn
from games.domain.review.puzzles import weigh_discard
from games.services.review import load_deals
from piquet_site.core import thinking
from piquet_site.core.errors import Conflict, NotFound, Refusal, translate

from .models import Answer, Puzzle


def find_decision(game_id: str, sequence: int) -> tuple[PlayedDeal, Turn]:
    """Find a discard or a card that stands. The caller checks that the game's cards may be seen."""
    for deal in load_deals(game_id):
        for turn in deal.turns:
            if turn.sequence == sequence and isinstance(turn.move, engine.Exchange | engine.Play):
                return deal, turn
    raise NotFound("no-such-decision", _("This game has no such discard or card."))


def view_of(puzzle: Puzzle) -> engine.View:
    """The position as its player knew it."""
    _deal, turn = find_decision(puzzle.game_id, puzzle.sequence)
    return engine.view(turn.before, turn.move.seat)


def mark(puzzle: Puzzle, player_id: str, cards: Sequence[str], *, weekly: bool) -> Answer:
    """Make an unsaved answer, or refuse what the rules would. A discard can take a moment, so hold no lock."""
    _deal, turn = find_decision(puzzle.game_id, puzzle.sequence)
    seat = turn.move.seat
    if puzzle.trick and len(cards) != 1:
        raise Refusal("one-card", _("Choose one card."))
    try:
        engine.apply(
            turn.before, engine.Play(seat, cards[0]) if puzzle.trick else engine.Exchange(seat, tuple(cards))
        )
    except engine.IllegalMove as error:
        raise Refusal(error.rule, translate(error)) from error
    chosen = engine.sort_cards(cards)
    loss = _find_loss(puzzle, engine.view(turn.before, seat), chosen)
    return Answer(puzzle=puzzle, player_id=player_id, weekly=weekly, cards=list(chosen), loss=loss)


def require_same(standing: Answer, cards: Sequence[str]) -> None:
    """Refuse any answer but the one that stands."""
    if sorted(standing.cards) != sorted(cards):
        raise Conflict("answered", _("You have answered this already, and that answer stands."))


def _find_loss(puzzle: Puzzle, view: engine.View, cards: engine.Cards) -> float:
    options = puzzle.solution.options
    if known := next((option for option in options if option.cards == cards), None):
        return known.loss
    # The samples are seeded, so the same cards always lose the same.
    if earlier := puzzle.answers.filter(cards=list(cards)).first():
        return earlier.loss
    # In another process, since this one also makes the moves.
    return thinking.children.compute(weigh_discard, view, cards, options[0].cards)
