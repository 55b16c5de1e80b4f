"""Offering a game, and answering the offer."""

from contextlib import AbstractContextManager
from datetime import timedelta

import msgspec
from django.db.models import Q, QuerySet
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Player
from accounts.notices import services as notices
from accounts.players.models import bell_topic
from accounts.players.services import computer_players, require_member
from accounts.talk import remarks
from accounts.talk.silences import find_blocked, find_silenced
from games.domain import events
from games.domain.play import GAME
from games.domain.terms import Terms
from games.eventlog import store
from games.models import Challenge, Game
from games.notices import challenges
from piquet_site.core import live
from piquet_site.core.errors import Conflict, Forbidden, NotFound, Refusal
from piquet_site.core.names import clean_name
from piquet_site.core.transactions import writing

from . import contexts
from .creation import NewGame, create_games
from .play import append_and_advance, check_clock, own_seat

Status, Audience = Challenge.Status, Challenge.Audience
MOST_OPEN = 20
MOST_A_MINUTE = 30
#: Announced when the open challenges change, and never by a move.
LOBBY_TOPIC = "lobby"
USUAL_COMPUTER = "club"


def list_other_members(*player_ids: str) -> QuerySet[Player]:
    """List the members who can sign in, apart from these."""
    return Player.objects.active().filter(user__is_active=True).exclude(id__in=player_ids)


def find_computer(bot: str) -> Player:
    return computer_players(bot)[0]


def find_challenge(challenge_id: str, player_id: str) -> Challenge:
    """Find one of the player's own challenges, or one that named nobody."""
    readable = Q(challenger_id=player_id) | Q(opponent_id=player_id) | ~Q(audience=Audience.MEMBER)
    if (
        found := Challenge.objects.select_related("challenger", "opponent", "remark")
        .filter(readable, id=challenge_id)
        .first()
    ):
        return found
    raise NotFound("not-found", _("You have no such challenge."))


def list_challenges(player_id: str) -> QuerySet[Challenge]:
    """List the challenges between the player and somebody named."""
    found = Challenge.objects.of(player_id).exclude(opponent=None)
    return found.exclude(status=Status.OPEN, challenger__in=find_blocked(player_id))


def read_note(offer: Challenge, player_id: str) -> str:
    """Give a challenge's note, unless its reader has muted the author."""
    return "" if offer.note and offer.challenger_id in find_silenced(player_id) else offer.note


def find_rematch(game_id: str, player_id: str) -> Challenge | None:
    """Find the rematch of a game that is on offer or under way."""
    standing = Challenge.objects.of(player_id).filter(status__in=[Status.OPEN, Status.ACCEPTED])
    return standing.filter(rematch_of=game_id).first()


def challenge(
    challenger: Player,
    opponent: Player,
    terms: Terms,
    *,
    rated: bool = False,
    rematch_of: str = "",
    note: str = "",
) -> Challenge:
    """Offer a game, in place of any earlier offer to that opponent. A computer player accepts at once."""
    if not (opponent.bot or list_other_members(challenger.id).filter(id=opponent.id).exists()):
        raise Refusal("cannot-be-challenged", _("Choose another member who can sign in, or the computer."))
    offer = {
        "stored_terms": msgspec.to_builtins(terms),
        "rated": rated and not opponent.bot,
        "rematch_of": rematch_of,
    }
    note = "" if opponent.bot else clean_name(note)
    with lock_challenges():
        _require_unblocked(challenger.id, opponent.id)
        sent = Challenge.objects.filter(challenger=challenger, opponent=opponent)
        not_begun = Game.objects.filter(first=challenger, status=Game.Status.WAITING).values("id")
        alike = sent.filter(Q(status=Status.OPEN) | Q(game_id__in=not_begun), **offer)
        if repeated := _find_with_note(alike, note):
            return repeated
        made = Challenge(challenger=challenger, opponent=opponent, **offer)
        if opponent.bot:
            made.save()
            return _create_game(made, opponent)
        _post(made, note, in_place_of=sent.open())
        news = challenges.Challenged(challenger.id, terms)
        notices.notify({opponent.id: news}, key=_notice_key(made), url=made.get_absolute_url())
    return made


def offer_game(
    challenger: Player, audience: str, terms: Terms, *, rated: bool = False, note: str = ""
) -> Challenge:
    """Offer a game in the lobby or by a link, in place of any earlier such offer on the same terms."""
    offer = {"audience": audience, "stored_terms": msgspec.to_builtins(terms), "rated": rated}
    with lock_challenges():
        alike = Challenge.objects.open().filter(challenger=challenger, **offer)
        made, note = Challenge(challenger=challenger, **offer), clean_name(note)
        return _find_with_note(alike, note) or _post(made, note, in_place_of=alike)


def rematch(game_id: str, player: Player) -> Challenge:
    """Offer the same game again, or accept if the opponent has offered it already."""
    game = store.load(GAME, game_id)
    seat, setup = own_seat(game, player.id), game.setup
    if game.status != "closed" or setup.context != contexts.CASUAL or setup.paper:
        raise Conflict("no-rematch", _("A rematch follows a casual game that has ended."))
    with lock_challenges():
        if offer := find_rematch(game_id, player.id):
            return accept(offer.id, player.id) if offer.opponent_id == player.id else offer
        opponent = Player.objects.get(id=setup.players[1 - seat])
        return challenge(player, opponent, setup.terms, rated=setup.rated, rematch_of=game_id)


def accept(challenge_id: str, player_id: str) -> Challenge:
    """Take a challenge. Of two who take the same one, the second is refused."""
    with lock_challenges():
        offer = find_challenge(challenge_id, player_id)
        if player_id == offer.challenger_id:
            raise Forbidden("not-yours", _("That is for the other player to do."))
        if offer.opponent_id not in (None, player_id):
            raise Conflict("challenge-taken", _("Somebody else has taken that challenge."))
        _require_open(offer, Status.ACCEPTED)
        if offer.status == Status.OPEN:
            taker = Player.objects.get(id=player_id)
            require_member(offer.challenger)
            require_member(taker)
            _require_unblocked(player_id, offer.challenger_id)
            _create_game(offer, taker)
            _tell_challenger(offer, challenges.Accepted(player_id), offer.get_absolute_url())
    return offer


def decline(challenge_id: str, player_id: str) -> Challenge:
    with lock_challenges():
        offer = find_challenge(challenge_id, player_id)
        _require_open_to(offer, player_id, offer.opponent_id, Status.DECLINED)
        _close(offer, Status.DECLINED)
        _tell_challenger(offer, challenges.Declined(player_id), reverse("play"))
    return offer


def withdraw(challenge_id: str, player_id: str) -> Challenge:
    with lock_challenges():
        offer = find_challenge(challenge_id, player_id)
        _require_open_to(offer, player_id, offer.challenger_id, Status.WITHDRAWN)
        return _close(offer, Status.WITHDRAWN)


def withdraw_all(player_id: str) -> None:
    """End every open challenge to or from somebody who is leaving the club."""
    with lock_challenges():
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


def lock_challenges() -> AbstractContextManager[None]:
    return writing(lock="challenges")


def _require_open_to(
    offer: Challenge, player_id: str, allowed_id: str | None, becoming: Challenge.Status
) -> None:
    if player_id != allowed_id:
        raise Forbidden("not-yours", _("That is for the other player to do."))
    _require_open(offer, becoming)


def _require_open(offer: Challenge, becoming: Challenge.Status) -> None:
    if offer.status not in (Status.OPEN, becoming):
        raise Conflict("challenge-closed", _("That challenge is no longer open."))


def _require_unblocked(player_id: str, other_id: str) -> None:
    if other_id in find_blocked(player_id):
        raise Forbidden("cannot-play", _("You cannot play this member outside an event."))


def _find_with_note(offers: QuerySet[Challenge], note: str) -> Challenge | None:
    return next((offer for offer in offers if offer.note == note), None)


def _post(offer: Challenge, note: str, *, in_place_of: QuerySet[Challenge]) -> Challenge:
    for earlier in in_place_of:
        _close(earlier, Status.WITHDRAWN)
    sent, now = Challenge.objects.filter(challenger=offer.challenger), timezone.now()
    if sent.open().count() >= MOST_OPEN:
        raise Conflict("too-many-challenges", _("You have too many challenges open. Withdraw one first."))
    lately = sent.filter(created_at__range=(now - timedelta(minutes=1), now))
    if lately.count() >= MOST_A_MINUTE:
        raise Conflict("too-fast", _("You are sending challenges too fast. Wait a minute."))
    if note:
        offer.remark = remarks.say(offer.topic, offer.challenger_id, offer.opponent_id or "", text=note)
    offer.save()
    _announce(offer)
    return offer


def _withdraw_quick_offers(*player_ids: str) -> None:
    """Withdraw what these players, now at a table, have offered in the lobby or by a link and could not play too."""
    for offer in Challenge.objects.open().filter(challenger__in=player_ids, opponent=None):
        if offer.terms.is_quick:
            _close(offer, Status.WITHDRAWN)


def _create_game(offer: Challenge, opponent: Player) -> Challenge:
    game = NewGame((offer.challenger, opponent), offer.terms, contexts.CASUAL, rated=offer.rated)
    create_games([game], actor=opponent.id)
    offer.opponent, offer.game_id = opponent, game.id
    _close(offer, Status.ACCEPTED)
    if offer.terms.is_quick:
        _withdraw_quick_offers(offer.challenger_id, opponent.id)
    return offer


def _close(offer: Challenge, status: Challenge.Status) -> Challenge:
    offer.status = status
    if offer.remark_id and status != Status.ACCEPTED:
        remarks.erase_remarks(id=offer.remark_id)
        offer.remark = None
    offer.save(update_fields=["status", "opponent", "game_id", "remark"])
    if offer.opponent_id:
        notices.retract([offer.opponent_id], key=_notice_key(offer))
    _announce(offer)
    return offer


def _tell_challenger(offer: Challenge, news: challenges.AboutOpponent, url: str) -> None:
    notices.notify({offer.challenger_id: news}, key=f"{_notice_key(offer)}:answer", url=url)


def _announce(offer: Challenge) -> None:
    players = [each for each in (offer.challenger_id, offer.opponent_id) if each]
    topics = [offer.topic, *map(live.player_topic, players), *map(bell_topic, players)]
    if offer.rematch_of:
        topics.append(GAME.stream(offer.rematch_of))
    if offer.audience == Audience.LOBBY:
        topics.append(LOBBY_TOPIC)
    live.announce(*topics)


def _notice_key(offer: Challenge) -> str:
    return f"challenge:{offer.id}"
