"""What players and directors do in a dispute."""

from dataclasses import dataclass

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.models import User
from games import engine
from games.domain import events as e
from games.domain import hearings
from games.domain.decisions import Decision
from games.domain.disputes import Case
from games.domain.play import GAME
from games.domain.state import GameState
from games.eventlog import store
from games.eventlog.events import TextRef, Value
from games.eventlog.texts import keep_text, read_text
from games.labels.disputes import describe_decision, describe_position
from piquet_site.core.actions import require_unchanged
from piquet_site.core.digests import digest
from piquet_site.core.errors import Conflict, Forbidden, Refusal
from piquet_site.core.transactions import writing

from . import contexts, dispute_access
from .names import names_of
from .play import append_and_advance, check_clock, own_seat

LONGEST_TEXT = 2000


@dataclass(frozen=True)
class Proposal:
    """A ruling as a director proposes it."""

    decision: Decision
    reason: str
    dispute: int | None = None
    final: bool = True
    #: How many rulings the director knows of. Only the API sends it.
    rulings_seen: int | None = None
    #: The `digest_game` that the director saw.
    seen: str = ""


class Preview(Value, frozen=True):
    text: str
    before: str
    after: str
    consequences: list[str]


def digest_game(game: GameState) -> str:
    """Hash what a ruling depends on: the result, the reports, each dispute's stage, the rulings and the deal.

    Moves and notes are left out, or nobody could rule on a game while it is being played.
    """
    stages = [case.stage for case in game.disputes.cases]
    return digest(game.verdict, game.sheet.reports, stages, len(game.disputes.rulings), game.cards.number)


def digest_director(case: Case) -> str:
    return digest(case.director)


def raise_dispute(
    game_id: str,
    player_id: str,
    reason: str,
    *,
    sequence: int | None = None,
    deal: int | None = None,
    pause: bool = True,
) -> GameState:
    """Flag a move, a deal or the game. Play stops too, unless the player has already had a pause."""
    with store.write(GAME, game_id, actor=player_id) as writer:
        check_clock(writer)
        game, seat = writer.state, own_seat(writer.state, player_id)
        for case in game.disputes.open_cases:
            if (case.seat, case.sequence, case.deal) == (seat, sequence, deal) and _says(case.reason, reason):
                return game  # It was sent twice.
        seconds = int(hearings.PAUSE.total_seconds()) if pause and hearings.may_pause(game, seat) else 0
        raised = e.DisputeRaised(seat, _keep_text(reason, player_id), sequence, deal, seconds)
        append_and_advance(writer, raised)
    return writer.state


def add_note(game_id: str, player_id: str, dispute: int, text: str) -> GameState:
    """Add a note, unless the latest is the same note from the same person."""
    with store.write(GAME, game_id, actor=player_id) as writer:
        check_clock(writer)
        if player_id not in writer.state.setup.players:
            director = User.objects.filter(player_id=player_id).first()
            if director is None:
                raise Forbidden("not-your-game", _("You are not playing in this game."))
            dispute_access.require_director_of(writer.state, director, dispute)
        case = writer.state.disputes.case(dispute)
        last = case.notes[-1] if case and case.notes else None
        if not (last and last.by == player_id and _says(last.text, text)):
            append_and_advance(writer, e.DisputeNoted(dispute, _keep_text(text, player_id)))
    return writer.state


def withdraw_dispute(game_id: str, player_id: str, dispute: int) -> GameState:
    with store.write(GAME, game_id, actor=player_id) as writer:
        check_clock(writer)
        own_seat(writer.state, player_id)
        append_and_advance(writer, e.DisputeWithdrawn(dispute))
    return writer.state


def name_director(game_id: str, user: User, dispute: int, director: str, *, seen: str = "") -> GameState:
    """Hand one dispute to the member with this id. An organiser may do so in her own game, where she cannot rule."""
    with store.write(GAME, game_id, actor=user.player_id) as writer:
        check_clock(writer)
        if not dispute_access.runs_event(writer.state, user):
            raise Forbidden("organisers-only", _("Only an organiser may do this."))
        if not (director.isalnum() and User.objects.filter(player_id=director, is_active=True).exists()):
            raise Refusal("no-login", _("A director must be a member who can sign in."))
        if (case := writer.state.disputes.case(dispute)) and case.is_open:
            if case.director == director:
                return writer.state
            require_unchanged(
                seen, digest_director(case), _("Another director has been named since you looked.")
            )
        append_and_advance(writer, e.DirectorNamed(dispute, director))
    return writer.state


def inspect_cards(game_id: str, user: User, dispute: int) -> GameState:
    """Show a director a running game's cards, up to the present event. The players see that it happened."""
    with store.write(GAME, game_id, actor=user.player_id) as writer:
        check_clock(writer)
        dispute_access.require_director_of(writer.state, user, dispute)
        if refusal := dispute_access.refuse_look(writer.state, user):
            raise refusal
        look, last = e.CardsInspected(dispute), writer.head
        if not (last and (last.event, last.actor) == (look, user.player_id)):
            append_and_advance(writer, look)
    return writer.state


def give_ruling(game_id: str, user: User, proposal: Proposal) -> GameState:
    with store.write(GAME, game_id, actor=user.player_id) as writer:
        check_clock(writer)
        dispute_access.require_director_of(writer.state, user, proposal.dispute)
        if proposal.rulings_seen not in (None, len(writer.state.disputes.rulings)):
            raise Conflict("ruled-meanwhile", _("A ruling has been made since you looked. Check it first."))
        stale = _("The game has changed since you looked. Check how it stands now.")
        require_unchanged(proposal.seen, digest_game(writer.state), stale)
        reason = _keep_text(proposal.reason, user.player_id)
        append_and_advance(writer, e.Ruled(proposal.decision, reason, proposal.dispute, proposal.final))
    return writer.state


def preview_ruling(game_id: str, user: User, proposal: Proposal) -> Preview:
    """Find what a ruling would change, by making it and rolling it back."""
    with writing():
        contested = [case.number for case in store.load(GAME, game_id).disputes.open_cases]
        game = give_ruling(game_id, user, proposal)
        ruling, names = game.disputes.rulings[-1], names_of(game)
        context, key = contexts.find(game.setup.context)
        before = describe_position(ruling.before, names, paper=game.setup.paper)
        after = describe_position(ruling.after, names, paper=game.setup.paper)
        consequences = []
        if not ruling.before.verdict and engine.view(ruling.before.cards, None).points_hidden:
            # A preview leaves no trace, so it must not be a way to learn them.
            after = _("Some of younger's points are still hidden, so the outcome cannot be shown beforehand.")
        elif ruling.before.verdict != game.verdict:
            consequences = context.consequences(key, game_id)
        if ruling.before.verdict and not (game.verdict or game.setup.paper or game.setup.board_set):
            consequences.insert(
                0,
                _(
                    "Its cards are known, so play goes on with a new seed and a fresh deal, once both sit down."
                ),
            )
        consequences += [
            _("This also ends dispute %(number)s, about the totals.") % {"number": number}
            for number in contested
            if number != proposal.dispute and not game.disputes.cases[number - 1].is_open
        ]
        transaction.set_rollback(True)
    return Preview(describe_decision(ruling.decision, names), before, after, consequences)


def _says(kept: TextRef | None, text: str) -> bool:
    return kept is not None and read_text(kept) == text.strip()


def _keep_text(text: str, author: str) -> TextRef:
    text = text.replace("\0", "").strip()
    if not 0 < len(text) <= LONGEST_TEXT:
        raise Refusal("bad-text", _("Say why, in up to %(most)s characters.") % {"most": LONGEST_TEXT})
    return keep_text(text, author=author)
