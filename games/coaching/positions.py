"""Reading a decision from the log, and marking an answer to it."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from games import engine
from games.domain.review.findings import PlayedDeal, Turn
from games.domain.review.puzzles import find_loss
from games.services.review import load_deals
from piquet_site.core.errors import NotFound, Refusal, translate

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
    # The samples are seeded, so the same cards always lose the same.
    earlier = puzzle.answers.filter(cards=list(chosen)).first()
    loss = earlier.loss if earlier else find_loss(engine.view(turn.before, seat), puzzle.solution, chosen)
    return Answer(puzzle=puzzle, player_id=player_id, weekly=weekly, cards=list(chosen), loss=loss)
