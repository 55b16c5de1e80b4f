"""Offering a game, and answering the offer."""

from contextlib import AbstractContextManager

import msgspec
from django.db.models import Q, QuerySet
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.models import Player
from accounts.notices import services as notices
from accounts.players.services import computer_players, require_member
from games.domain import events
from games.domain.play import GAME
from games.domain.terms import Terms
from games.eventlog import store
from games.models import Challenge, Game
from games.notices import challenges
from piquet_site.core import live
from piquet_site.core.errors import Conflict, Forbidden, NotFound, Refusal
from piquet_site.core.transactions import writing

from . import contexts
from .creation import NewGame, create_games
from .play import append_and_advance, check_clock, own_seat

Status = Challenge.Status
MOST_OPEN = 20
USUAL_COMPUTER = "club"


def list_other_members(*player_ids: str) -> QuerySet[Player]:
    """List the members who can sign in, apart from these."""
    return Player.objects.active().filter(user__is_active=True).exclude(id__in=player_ids)


def find_computer(bot: str) -> Player:
    return computer_players(bot)[0]


def find_challenge(challenge_id: str, player_id: str) -> Challenge:
    if found := Challenge.objects.of(player_id).filter(id=challenge_id).first():
        return found
    raise NotFound("not-found", _("You have no such challenge."))


def find_rematch(game_id: str, player_id: str) -> Challenge | None:
    """Find the rematch of a game that is on offer or under way."""
    standing = Challenge.objects.of(player_id).filter(status__in=[Status.OPEN, Status.ACCEPTED])
    return standing.filter(rematch_of=game_id).first()


def challenge(
    challenger: Player, opponent: Player, terms: Terms, *, rated: bool = False, rematch_of: str = ""
) -> Challenge:
    """Offer a game, in place of any earlier offer to that opponent. A computer player accepts at once."""
    if not (opponent.bot or list_other_members(challenger.id).filter(id=opponent.id).exists()):
        raise Refusal("cannot-be-challenged", _("Choose another member who can sign in, or the computer."))
    offer = {
        "stored_terms": msgspec.to_builtins(terms),
        "rated": rated and not opponent.bot,
        "rematch_of": rematch_of,
    }
    with _lock_challenges():
        sent = Challenge.objects.filter(challenger=challenger)
        not_begun = Game.objects.filter(first=challenger, status=Game.Status.WAITING).values("id")
        standing = sent.filter(Q(status=Status.OPEN) | Q(game_id__in=not_begun), opponent=opponent)
        if repeated := standing.filter(**offer).first():
            return repeated
        for earlier in sent.open().filter(opponent=opponent):
            _close(earlier, Status.WITHDRAWN)
        if sent.open().count() >= MOST_OPEN and not opponent.bot:
            raise Conflict("too-many-challenges", _("You have too many challenges open. Withdraw one first."))
        made = Challenge.objects.create(challenger=challenger, opponent=opponent, **offer)
        if opponent.bot:
            return _create_game(made)
        news = challenges.Challenged(challenger.id, terms)
        notices.notify({opponent.id: news}, key=_notice_key(made), url=made.get_absolute_url())
        _announce(made)
    return made


def rematch(game_id: str, player: Player) -> Challenge:
    """Offer the same game again, or accept if the opponent has offered it already."""
    game = store.load(GAME, game_id)
    seat, setup = own_seat(game, player.id), game.setup
    if game.status != "closed" or setup.context != contexts.CASUAL or setup.paper:
        raise Conflict("no-rematch", _("A rematch follows a casual game that has ended."))
    with _lock_challenges():
        if offer := find_rematch(game_id, player.id):
            return accept(offer.id, player.id) if offer.opponent_id == player.id else offer
        opponent = Player.objects.get(id=setup.players[1 - seat])
        return challenge(player, opponent, setup.terms, rated=setup.rated, rematch_of=game_id)


def accept(challenge_id: str, player_id: str) -> Challenge:
    with _lock_challenges():
        offer = find_challenge(challenge_id, player_id)
        _require_open_to(offer, player_id, offer.opponent_id, Status.ACCEPTED)
        if offer.status == Status.OPEN:
            require_member(offer.challenger)
            _create_game(offer)
            _tell_challenger(offer, challenges.Accepted(player_id), offer.get_absolute_url())
    return offer


def decline(challenge_id: str, player_id: str) -> Challenge:
    with _lock_challenges():
        offer = find_challenge(challenge_id, player_id)
        _require_open_to(offer, player_id, offer.opponent_id, Status.DECLINED)
        _close(offer, Status.DECLINED)
        _tell_challenger(offer, challenges.Declined(player_id), reverse("play"))
    return offer


def withdraw(challenge_id: str, player_id: str) -> Challenge:
    with _lock_challenges():
        offer = find_challenge(challenge_id, player_id)
        _require_open_to(offer, player_id, offer.challenger_id, Status.WITHDRAWN)
        return _close(offer, Status.WITHDRAWN)


def withdraw_all(player_id: str) -> None:
    """End every open challenge to or from somebody who is leaving the club."""
    with _lock_challenges():
        for offer in Challenge.objects.of(player_id).open():
            _close(offer, Status.WITHDRAWN)


def leave_table(game_id: str, player_id: str) -> None:
    """Call off a casual game before its first deal, so that nobody is held by an opponent who does not come."""
    with store.write(GAME, game_id, actor=player_id) as writer:
        check_clock(writer)
        game = writer.state
        seat = own_seat(game, player_id)
        if game.outcome and game.outcome.ending == "annulled":
            return
        if game.status != "waiting" or game.started_at or game.setup.context != contexts.CASUAL:
            raise Conflict("cannot-call-off", _("Only a casual game that has not begun can be called off."))
        append_and_advance(writer, events.CalledOff())
        notices.notify(
            {game.setup.players[1 - seat]: challenges.CalledOff(player_id)},
            key=f"called-off:{game_id}",
            url=Game(id=game_id).get_absolute_url(),
        )


def _lock_challenges() -> AbstractContextManager[None]:
    return writing(lock="challenges")


def _require_open_to(offer: Challenge, player_id: str, allowed_id: str, becoming: Challenge.Status) -> None:
    if player_id != allowed_id:
        raise Forbidden("not-yours", _("That is for the other player to do."))
    if offer.status not in (Status.OPEN, becoming):
        raise Conflict("challenge-closed", _("That challenge is no longer open."))


def _create_game(offer: Challenge) -> Challenge:
    game = NewGame((offer.challenger, offer.opponent), offer.terms, contexts.CASUAL, rated=offer.rated)
    create_games([game], actor=offer.opponent_id)
    offer.game_id = game.id
    return _close(offer, Status.ACCEPTED)


def _close(offer: Challenge, status: Challenge.Status) -> Challenge:
    offer.status = status
    offer.save(update_fields=["status", "game_id"])
    notices.retract([offer.opponent_id], key=_notice_key(offer))
    _announce(offer)
    return offer


def _tell_challenger(offer: Challenge, news: challenges.AboutOpponent, url: str) -> None:
    notices.notify({offer.challenger_id: news}, key=f"{_notice_key(offer)}:answer", url=url)


def _announce(offer: Challenge) -> None:
    table = [GAME.stream(offer.rematch_of)] if offer.rematch_of else []
    live.announce(live.player_topic(offer.challenger_id), live.player_topic(offer.opponent_id), *table)


def _notice_key(offer: Challenge) -> str:
    return f"challenge:{offer.id}"
